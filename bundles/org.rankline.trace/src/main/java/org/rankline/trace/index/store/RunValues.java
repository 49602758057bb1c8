package org.rankline.trace.index.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.rankline.trace.Awaited;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;

/**
 * The bytes of the values that describe a run. Exported CLOG2 files hold them too, so they must not
 * change, and nor must the order of the enums' constants.
 */
public final class RunValues {
  private RunValues() {}

  public static void add(PackedBytes out, Track track) {
    out.addText(track.name()).addText(track.host()).add(track.kind().ordinal());
    out.addText(track.cores());
  }

  public static void add(PackedBytes out, RunFacts facts) {
    out.addText(facts.command()).addText(facts.mpi()).add(facts.started().isPresent() ? 1 : 0);
    facts.started().ifPresent(time -> out.add(time.getEpochSecond()).add(time.getNano()));
    out.add(facts.complete() ? 1 : 0);
  }

  public static void add(PackedBytes out, Ending ending) {
    out.add(ending.kind().ordinal()).add(ending.code()).add(ending.origin().ordinal());
    out.addOptional(ending.time());
  }

  public static void add(PackedBytes out, OpenCall call) {
    out.addText(call.call()).add(call.since()).addOptional(call.lastPoll());
    out.add(call.awaited().size());
    for (Awaited awaited : call.awaited()) {
      out.add(awaited.kind().ordinal()).add(awaited.communicator()).add(awaited.peer());
      out.add(awaited.tag()).add(awaited.request());
    }
    out.add(call.operations());
  }

  public static Track track(PackedBytes.Reader in) {
    Track track = new Track(in.text(), in.text(), in.among(Track.Kind.values()), in.text());
    return track.equals(Track.UNNAMED) ? Track.UNNAMED : track;
  }

  public static RunFacts facts(PackedBytes.Reader in) {
    return new RunFacts(in.text(), in.text(), instant(in), in.number() != 0);
  }

  private static Optional<Instant> instant(PackedBytes.Reader in) {
    return in.number() == 0
        ? Optional.empty()
        : Optional.of(Instant.ofEpochSecond(in.number(), in.number()));
  }

  public static Ending ending(PackedBytes.Reader in) {
    Ending.Kind kind = in.among(Ending.Kind.values());
    return new Ending(kind, (int) in.number(), in.among(Ending.Origin.values()), in.optional());
  }

  public static OpenCall openCall(PackedBytes.Reader in) {
    String call = in.text();
    long since = in.number();
    OptionalLong lastPoll = in.optional();
    List<Awaited> awaited = new ArrayList<>();
    for (long left = in.number(); left > 0; left--) {
      Awaited.Kind kind = in.among(Awaited.Kind.values());
      awaited.add(
          new Awaited(kind, in.number(), (int) in.number(), (int) in.number(), in.number()));
    }
    return new OpenCall(call, since, lastPoll, awaited, (int) in.number());
  }
}
