package org.rankline.trace.index.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.model.RunDetails;

/** The bytes of {@link RunDetails} in the overview file. */
final class RunDetailsCodec {
  private RunDetailsCodec() {}

  static byte[] encode(RunDetails details) {
    PackedBytes out = new PackedBytes().add(details.capabilities().size());
    details.capabilities().stream().sorted().forEach(each -> out.add(each.ordinal()));
    out.add(details.tracks().size());
    for (Track track : details.tracks()) {
      out.addText(track.name()).addText(track.host()).add(track.kind().ordinal());
      out.addText(track.cores());
    }
    RunFacts facts = details.facts();
    out.addText(facts.command()).addText(facts.mpi()).add(facts.started().isPresent() ? 1 : 0);
    facts.started().ifPresent(time -> out.add(time.getEpochSecond()).add(time.getNano()));
    out.add(facts.complete() ? 1 : 0).add(details.endings().size());
    details
        .endings()
        .forEach((process, end) -> out.add(process).add(end.kind().ordinal()).add(end.code()));
    out.add(details.hasGaps() ? 1 : 0).add(details.stopped().isPresent() ? 1 : 0);
    details.stopped().ifPresent(out::add);
    out.add(details.untimedCalls());
    return Arrays.copyOf(out.array(), out.length());
  }

  static RunDetails decode(byte[] bytes) {
    PackedBytes.Reader in = new PackedBytes.Reader(bytes);
    Set<Capability> capabilities = EnumSet.noneOf(Capability.class);
    for (long left = in.number(); left > 0; left--) {
      capabilities.add(Capability.values()[(int) in.number()]);
    }
    List<Track> tracks = new ArrayList<>();
    Track.Kind[] kinds = Track.Kind.values();
    for (long left = in.number(); left > 0; left--) {
      Track track = new Track(in.text(), in.text(), kinds[(int) in.number()], in.text());
      tracks.add(track.equals(Track.UNNAMED) ? Track.UNNAMED : track);
    }
    RunFacts facts = new RunFacts(in.text(), in.text(), instant(in), in.number() != 0);
    SortedMap<Integer, Ending> endings = new TreeMap<>();
    for (long left = in.number(); left > 0; left--) {
      endings.put(
          (int) in.number(),
          new Ending(Ending.Kind.values()[(int) in.number()], (int) in.number()));
    }
    return new RunDetails(
        Collections.unmodifiableSet(capabilities),
        List.copyOf(tracks),
        facts,
        Collections.unmodifiableSortedMap(endings),
        in.number() != 0,
        in.number() == 0 ? OptionalLong.empty() : OptionalLong.of(in.number()),
        in.number());
  }

  private static Optional<Instant> instant(PackedBytes.Reader in) {
    return in.number() == 0
        ? Optional.empty()
        : Optional.of(Instant.ofEpochSecond(in.number(), in.number()));
  }
}
