package org.rankline.trace.index;

import java.util.PriorityQueue;

/** The second half of an external sort: one timeline's records from all runs, in table order. */
final class RunMerge {
  private final LongFile file;
  private final int width;
  private final PriorityQueue<Stretch> heads = new PriorityQueue<>();
  private long count;

  /** What is left of one run's records, with the times of the first. */
  private final class Stretch implements Comparable<Stretch> {
    long at;
    long limit;
    long start;
    long end;

    void enqueue() {
      if (at < limit) {
        start = file.get(at);
        end = file.get(at + 1);
        heads.add(this);
      }
    }

    /** Of two records with equal times, the one in the later run comes first. */
    boolean follows(long record, long otherStart, long otherEnd) {
      return otherStart == start && otherEnd == end
          ? record > at
          : Layout.before(otherStart, otherEnd, start, end);
    }

    @Override
    public int compareTo(Stretch other) {
      return this == other ? 0 : follows(other.at, other.start, other.end) ? 1 : -1;
    }
  }

  RunMerge(Runs runs, int timeline) {
    file = runs.file();
    width = runs.width;
    for (Runs.Run run : runs.runs) {
      if (timeline < run.timelines()) {
        long records = run.offset() + run.timelines() + 1;
        Stretch stretch = new Stretch();
        stretch.at = records + file.get(run.offset() + timeline);
        stretch.limit = records + file.get(run.offset() + timeline + 1);
        count += (stretch.limit - stretch.at) / width;
        stretch.enqueue();
      }
    }
  }

  long count() {
    return count;
  }

  /** Copies as many of the next records as fit, and returns their number of words. */
  int next(long[] target) {
    int room = target.length / width * width;
    int filled = 0;
    while (filled < room && !heads.isEmpty()) {
      Stretch first = heads.poll();
      int words =
          lead(first, (int) Math.min(room - filled, first.limit - first.at) / width) * width;
      file.read(first.at, target, filled, words);
      filled += words;
      first.at += words;
      first.enqueue();
    }
    return filled;
  }

  /** How many of its next records, from 1 to {@code most}, come before those of every other run. */
  private int lead(Stretch first, int most) {
    Stretch second = heads.peek();
    if (second == null) {
      return most;
    }
    int low = 1;
    int high = most;
    // Runs seldom interleave, so the first guess is that all of them do.
    for (int guess = most; low < high; guess = (low + high + 1) >>> 1) {
      long record = first.at + (long) (guess - 1) * width;
      if (second.follows(record, file.get(record), file.get(record + 1))) {
        low = guess;
      } else {
        high = guess - 1;
      }
    }
    return low;
  }
}
