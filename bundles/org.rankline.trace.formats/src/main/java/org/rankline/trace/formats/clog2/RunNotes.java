package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import org.rankline.trace.Awaited;
import org.rankline.trace.Communicator;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Window;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.index.store.RunValues;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Gives a sink the packed {@link RecorderNotes} that describe the run as a whole. */
final class RunNotes {
  private final TraceSink sink;
  private final Roles roles;

  /** The trace's own numbers of communicators, by the file's. */
  private final Map<Integer, Long> numbers = new HashMap<>();

  /** By the trace's own numbers. */
  private final Map<Long, String> names = new HashMap<>();

  RunNotes(TraceSink sink, Roles roles) {
    this.sink = sink;
    this.roles = roles;
  }

  /** Whether the notes describe the communicators, so that the announcements need not. */
  boolean hasCommunicators() {
    return !numbers.isEmpty();
  }

  /** The number that the file's communicator has in the trace. */
  long number(int communicator) {
    Long number = numbers.get(communicator);
    return number == null ? Integer.toUnsignedLong(communicator) : number;
  }

  /** Such as {@code rows} or {@code comm 3}. */
  String label(int communicator) {
    return names.getOrDefault(number(communicator), "comm " + number(communicator));
  }

  /** A damaged note throws one of the exceptions that {@link PackedNotes} names. */
  void take(int kind, PackedBytes.Reader in) throws IOException {
    switch (kind) {
      case RecorderNotes.FACTS -> sink.facts(RunValues.facts(in));
      case RecorderNotes.TIMELINE -> timeline(in);
      case RecorderNotes.ENDING -> ending(PackedNotes.process(in.number()), RunValues.ending(in));
      case RecorderNotes.OPEN_CALL -> openCall(row(in), RunValues.openCall(in));
      case RecorderNotes.JOB_END -> sink.jobEnded(time(in.number()));
      case RecorderNotes.CLOCK -> sink.clock(PackedNotes.process(in.number()), in.number());
      case RecorderNotes.COMMUNICATOR -> communicator(in);
      case RecorderNotes.WINDOW ->
          sink.window(
              new Window(
                  PackedNotes.number(in.number()), in.text(), PackedNotes.number(in.number())));
      case RecorderNotes.PARADIGM -> roles.assign((int) in.number(), in.among(Paradigm.values()));
      default -> {
        // The other kinds are not about the run.
      }
    }
  }

  private int row(PackedBytes.Reader in) {
    int process = PackedNotes.process(in.number());
    return sink.timeline(process, (int) PackedNotes.within(in.number(), 0, Integer.MAX_VALUE));
  }

  private void timeline(PackedBytes.Reader in) {
    int timeline = row(in);
    sink.describe(timeline, RunValues.track(in));
    if (in.number() != 0) {
      sink.list(timeline);
    }
  }

  private void ending(int process, Ending ending) {
    check(ending.time());
    sink.ended(process, ending);
  }

  private void openCall(int timeline, OpenCall call) {
    time(call.since());
    check(call.lastPoll());
    for (Awaited awaited : call.awaited()) {
      PackedNotes.within(awaited.peer(), Awaited.UNKNOWN, Limits.TIMELINES - 1);
      PackedNotes.within(awaited.communicator(), Awaited.UNKNOWN, TraceSink.MAX_NUMBER);
    }
    sink.openCall(timeline, call);
  }

  private void communicator(PackedBytes.Reader in) throws IOException {
    long number = PackedNotes.number(in.number());
    numbers.put((int) in.number(), number);
    numbers.put((int) in.number(), number);
    if (numbers.size() > 2L * Limits.DEFINITIONS) {
      throw new Limits.Exceeded(Limits.DEFINITIONS, "communicators and windows");
    }
    if (in.number() != 0) {
      Communicator described = RunValues.communicator(number, in);
      for (int[] group : new int[][] {described.members(), described.remote()}) {
        Arrays.stream(group)
            .forEach(member -> PackedNotes.within(member, -1, Limits.TIMELINES - 1));
      }
      sink.communicator(described);
      if (!described.name().isBlank()) {
        names.put(number, described.name());
      }
    }
  }

  private static void check(OptionalLong time) {
    time.ifPresent(RunNotes::time);
  }

  private static long time(long time) {
    return PackedNotes.within(time, -Limits.TIME, Limits.TIME);
  }
}
