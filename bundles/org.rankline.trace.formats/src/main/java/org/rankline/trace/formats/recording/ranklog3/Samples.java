package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Counter;
import org.rankline.trace.formats.recording.run.Clocks;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.RankClock;
import org.rankline.trace.formats.recording.run.RankStreams;

/** Gives the samples and the counters that lie among a rank's definitions to its streams. */
final class Samples {
  private static final int SAMPLE = 40;
  private static final int COUNTER = 41;
  private static final long MICROSECOND = 1000;
  private static final long LONGEST_DELAY = 20_000_000;
  private static final Counter CPU = new Counter("CPU use", "%");
  private static final Counter MEMORY = new Counter("Resident memory", "B");

  private final RankStreams streams;
  private final RankClock clock;
  private final Pauses pauses;
  private final Map<Integer, Long> ends = new HashMap<>();
  private long counted = -1;
  private long cpu;

  Samples(RankStreams streams, RankClock clock, Pauses pauses) {
    this.streams = streams;
    this.clock = clock;
    this.pauses = pauses;
  }

  void read(Pieces definitions) throws IOException {
    Definitions.each(
        definitions,
        (type, in) -> {
          if (type == SAMPLE) {
            samples(in);
          } else if (type == COUNTER) {
            counters(in);
          }
        });
  }

  private void samples(Operands in) throws IOException {
    int thread = in.count();
    long time = clock.started;
    for (int left = in.count(); left > 0; left--) {
      time = after(time, in);
      long weight = (in.upTo(Clocks.LATEST / MICROSECOND) >> 1) * MICROSECOND;
      int context = in.count();
      give(thread, time, weight, context);
    }
  }

  /**
   * A weight may reach back over the sample before it, as when a thread computes briefly between
   * sleeps. The trace's samples cannot overlap, so this one moves later and keeps its weight.
   */
  private void give(int thread, long time, long weight, int context) throws IOException {
    long kept = Math.min(Math.min(weight, time - clock.started), pauses.recordedBefore(time));
    long free = ends.getOrDefault(thread, clock.started);
    long latest = Math.min(time + LONGEST_DELAY, pauses.recordedUntil(time));
    long end = Math.max(time, Math.min(free + kept, latest));
    if (kept > 0 && end > free) {
      ends.put(thread, end);
      int stack = streams.stacks().stack(context);
      streams.stream(thread).sample(clock.inTrace(end), Math.min(kept, end - free), stack);
      streams.reach(clock.inTrace(time));
    }
  }

  private void counters(Operands in) throws IOException {
    long time = after(clock.started, in);
    long used = in.upTo(Clocks.LATEST / MICROSECOND) * MICROSECOND;
    long resident = in.upTo(Long.MAX_VALUE);
    if (time <= counted) {
      return;
    }
    if (counted >= 0) {
      streams.count(CPU, clock.inTrace(time), 100.0 * Math.max(0, used - cpu) / (time - counted));
    }
    streams.count(MEMORY, clock.inTrace(time), resident);
    counted = time;
    cpu = used;
  }

  private static long after(long time, Operands in) throws DamageException {
    return time + in.upTo((Clocks.LATEST - time) / MICROSECOND) * MICROSECOND;
  }
}
