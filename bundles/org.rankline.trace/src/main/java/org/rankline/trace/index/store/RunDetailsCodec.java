package org.rankline.trace.index.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.rankline.trace.Capability;
import org.rankline.trace.Counter;
import org.rankline.trace.Track;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.RunDetails;

/** The bytes of {@link RunDetails} in the overview file. */
final class RunDetailsCodec {
  private RunDetailsCodec() {}

  static byte[] encode(RunDetails details) {
    PackedBytes out = new PackedBytes().add(details.capabilities().size());
    details.capabilities().stream().sorted().forEach(each -> out.add(each.ordinal()));
    out.add(details.tracks().size());
    details.tracks().forEach(track -> RunValues.add(out, track));
    RunValues.add(out, details.facts()).add(details.endings().size());
    details.endings().forEach((process, end) -> RunValues.add(out.add(process), end));
    out.addOptional(details.jobEnd()).add(details.openCalls().size());
    details.openCalls().forEach((timeline, call) -> RunValues.add(out.add(timeline), call));
    out.add(details.clocks().size());
    details.clocks().forEach((process, first) -> out.add(process).add(first));
    out.add(details.hasGaps() ? 1 : 0).addOptional(details.stopped());
    out.add(details.untimedCalls()).add(details.samples()).add(details.contexts());
    out.add(details.counters().size());
    for (CounterTrack track : details.counters()) {
      out.add(track.process()).addText(track.counter().name()).addText(track.counter().unit());
      out.add(track.values()).add(Double.doubleToRawLongBits(track.min()));
      out.add(Double.doubleToRawLongBits(track.max()));
    }
    details.stackDepths().forEach(out::add);
    return Arrays.copyOf(out.array(), out.length());
  }

  static RunDetails decode(byte[] bytes) {
    PackedBytes.Reader in = new PackedBytes.Reader(bytes);
    Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    for (long left = in.number(); left > 0; left--) {
      capabilities.add(Capability.values()[(int) in.number()]);
    }
    List<Track> tracks = new ArrayList<>();
    for (long left = in.number(); left > 0; left--) {
      tracks.add(RunValues.track(in));
    }
    return new RunDetails(
        Collections.unmodifiableSet(capabilities),
        List.copyOf(tracks),
        RunValues.facts(in),
        map(in, RunValues::ending),
        in.optional(),
        map(in, RunValues::openCall),
        map(in, value -> (int) value.number()),
        in.number() != 0,
        in.optional(),
        in.number(),
        in.number(),
        (int) in.number(),
        counters(in),
        tracks.stream().map(track -> (int) in.number()).toList());
  }

  private static List<CounterTrack> counters(PackedBytes.Reader in) {
    List<CounterTrack> counters = new ArrayList<>();
    for (long left = in.number(); left > 0; left--) {
      counters.add(
          new CounterTrack(
              (int) in.number(),
              new Counter(in.text(), in.text()),
              in.number(),
              Double.longBitsToDouble(in.number()),
              Double.longBitsToDouble(in.number())));
    }
    return List.copyOf(counters);
  }

  private static <T> SortedMap<Integer, T> map(
      PackedBytes.Reader in, Function<PackedBytes.Reader, T> value) {
    SortedMap<Integer, T> map = new TreeMap<>();
    for (long left = in.number(); left > 0; left--) {
      map.put((int) in.number(), value.apply(in));
    }
    return Collections.unmodifiableSortedMap(map);
  }
}
