package org.rankline.trace.index.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.rankline.trace.Awaited;
import org.rankline.trace.Communicator;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.model.Limits;

/**
 * The bytes of the values that describe a run. Exported CLOG2 files hold them too, so they must not
 * change, and nor must the order of the enums' constants.
 */
public final class RunValues {
  private RunValues() {}

  public static PackedBytes add(PackedBytes out, Track track) {
    out.addText(track.name()).addText(track.host()).add(track.kind().ordinal());
    return out.addText(track.cores());
  }

  public static PackedBytes add(PackedBytes out, RunFacts facts) {
    out.addText(facts.command()).addText(facts.mpi()).add(facts.started().isPresent() ? 1 : 0);
    facts.started().ifPresent(time -> out.add(time.getEpochSecond()).add(time.getNano()));
    return out.add(facts.complete() ? 1 : 0);
  }

  public static PackedBytes add(PackedBytes out, Ending ending) {
    out.add(ending.kind().ordinal()).add(ending.code()).add(ending.origin().ordinal());
    return out.addOptional(ending.time());
  }

  public static PackedBytes add(PackedBytes out, OpenCall call) {
    out.addText(call.call()).add(call.since()).addOptional(call.lastPoll());
    out.add(call.awaited().size());
    for (Awaited awaited : call.awaited()) {
      out.add(awaited.kind().ordinal()).add(awaited.communicator()).add(awaited.peer());
      out.add(awaited.tag()).add(awaited.request());
    }
    return out.add(call.operations());
  }

  /** Members are runs of equal steps, so that a row or column of a grid takes a few bytes. */
  public static PackedBytes add(PackedBytes out, Communicator communicator) {
    addGroup(out.addText(communicator.name()), communicator.members());
    addGroup(out, communicator.remote());
    return out;
  }

  public static Communicator communicator(long number, PackedBytes.Reader in) {
    return new Communicator(number, in.text(), group(in), group(in));
  }

  private static void addGroup(PackedBytes out, int[] members) {
    out.add(members.length);
    for (int from = 0, to; from < members.length; from = to) {
      int step = from + 1 < members.length ? members[from + 1] - members[from] : 0;
      to = from + 1;
      while (to < members.length && members[to] - members[to - 1] == step) {
        to++;
      }
      out.add(to - from).add(members[from]).add(step);
    }
  }

  private static int[] group(PackedBytes.Reader in) {
    int[] members = new int[Objects.checkIndex((int) in.number(), Limits.MEMBERS + 1)];
    for (int at = 0; at < members.length; ) {
      int end = at + (int) in.number();
      int member = (int) in.number();
      for (int step = (int) in.number(); at < end; member += step) {
        members[at++] = member;
      }
    }
    return members;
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
