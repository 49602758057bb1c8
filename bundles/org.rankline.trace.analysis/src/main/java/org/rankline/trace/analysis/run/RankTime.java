package org.rankline.trace.analysis.run;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.TreeSet;
import org.rankline.trace.model.TimeRange;

/** Adds up a rank's time. Each instant counts as that of the thread which gets most done in it. */
final class RankTime {
  /** A thread that works goes first, then one that waits, and last one that idles. */
  private static final Comparator<ThreadTime> BUSIEST =
      Comparator.<ThreadTime>comparingDouble(thread -> -thread.shares[ThreadTime.USEFUL])
          .thenComparingDouble(thread -> thread.shares[ThreadTime.IDLE])
          .thenComparingDouble(thread -> -thread.shares[ThreadTime.WAITING])
          .thenComparingInt(thread -> thread.timeline);

  private final double[] sums = new double[ThreadTime.WAYS];

  /** Adds the time of these threads of one rank in a span. */
  void measure(ThreadTime.Setting setting, int[] timelines, Span span) {
    if (span.parts().isEmpty()) {
      return;
    }
    List<ThreadTime> threads =
        Arrays.stream(timelines)
            .mapToObj(timeline -> new ThreadTime(setting, timeline, span.parts().get(0).from()))
            .toList();
    for (TimeRange part : span.parts()) {
      if (threads.size() == 1) {
        addOne(threads.get(0), part);
      } else {
        addAll(threads, part);
      }
    }
  }

  void add(RankTime other) {
    Arrays.setAll(sums, way -> sums[way] + other.sums[way]);
  }

  long nanos(int way) {
    return Math.round(sums[way]);
  }

  private void addOne(ThreadTime thread, TimeRange part) {
    for (long now = part.from(); now < part.to(); ) {
      thread.moveTo(now);
      add(thread, Math.min(part.to(), thread.to) - now);
      now = thread.addPlain(part.to(), sums);
    }
  }

  private void addAll(List<ThreadTime> threads, TimeRange part) {
    threads.forEach(thread -> thread.moveTo(part.from()));
    PriorityQueue<ThreadTime> byEnd = new PriorityQueue<>(Comparator.comparingLong(it -> it.to));
    TreeSet<ThreadTime> byWork = new TreeSet<>(BUSIEST);
    byEnd.addAll(threads);
    byWork.addAll(threads);
    long now = part.from();
    while (true) {
      ThreadTime next = byEnd.remove();
      add(byWork.first(), Math.min(part.to(), next.to) - now);
      now = next.to;
      if (now >= part.to()) {
        return;
      }
      byWork.remove(next);
      next.moveTo(now);
      byWork.add(next);
      byEnd.add(next);
    }
  }

  private void add(ThreadTime thread, long nanos) {
    for (int way = 0; way < sums.length; way++) {
      sums[way] += thread.shares[way] * nanos;
    }
  }
}
