package org.rankline.trace.analysis.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
    for (int timeline : timelines) {
      addSamples(setting, timelines, timeline, span);
    }
  }

  /**
   * Calls cannot show that a thread spins in a threading runtime, nor that one without calls works.
   * Each sample of that kind moves its weight from the way in which its instant was counted.
   */
  private void addSamples(ThreadTime.Setting setting, int[] timelines, int timeline, Span span) {
    RankSamples samples = setting.threads().samples;
    if (!samples.standsForRank(timeline)) {
      return;
    }
    List<ThreadTime> threads = new ArrayList<>();
    for (TimeRange part : span.parts()) {
      long end = samples.firstAfter(timeline, part.to());
      for (long at = samples.firstAfter(timeline, part.from()); at < end; at++) {
        boolean helped = samples.isOfSibling(at);
        if (!helped && !setting.waits().stacks.isInTeam(samples.context(at))) {
          continue;
        }
        long time = samples.time(at) - 1;
        for (int i = threads.size(); i < timelines.length; i++) {
          threads.add(new ThreadTime(setting, timelines[i], time));
        }
        threads.forEach(thread -> thread.moveTo(time));
        if (helped) {
          addHelp(Collections.min(threads, BUSIEST), time, samples.weight(at));
        } else {
          addIdling(threads, timeline, samples.weight(at));
        }
      }
    }
  }

  private void addHelp(ThreadTime busiest, long time, long weight) {
    if (busiest.isRunning(time)) {
      for (int way : new int[] {ThreadTime.WAITING, ThreadTime.MPI, ThreadTime.IDLE}) {
        move(way, ThreadTime.USEFUL, busiest.shares[way] * weight);
      }
    }
  }

  private void addIdling(List<ThreadTime> threads, int timeline, long weight) {
    double own = 0;
    double others = 0;
    for (ThreadTime thread : threads) {
      double useful = thread.shares[ThreadTime.USEFUL];
      own = thread.timeline == timeline ? useful : own;
      others = thread.timeline == timeline ? others : Math.max(others, useful);
    }
    move(ThreadTime.USEFUL, ThreadTime.IDLE, Math.max(0, own - others) * weight);
  }

  private void move(int from, int to, double nanos) {
    sums[from] -= nanos;
    sums[to] += nanos;
    sums[ThreadTime.SAMPLED] += nanos;
  }

  void add(RankTime other) {
    Arrays.setAll(sums, way -> sums[way] + other.sums[way]);
  }

  /** By chance, samples may take more from a way than it had. */
  long nanos(int way) {
    return Math.max(0, Math.round(sums[way]));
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
