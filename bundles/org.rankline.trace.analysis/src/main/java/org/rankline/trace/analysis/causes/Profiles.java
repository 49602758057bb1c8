package org.rankline.trace.analysis.causes;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Tells the time by activity in any interval of a timeline, at a cost that does not grow with the
 * interval. It keeps each timeline's stretches on disk, with running sums at every so many.
 */
final class Profiles implements Closeable {
  private static final int LEAST_STRIDE = 32;
  private static final int BATCH = 256;

  /** Tells how timelines spent their time, as {@link Activities} does. */
  interface Source {
    int count();

    long mostStretches(int timeline);

    void scan(int timeline, TimeRange range, Activities.Visitor visitor);
  }

  private final long origin;
  private final int activityBits;

  /** Times lose so many bits, which only a trace of days with very many activities needs. */
  private final int coarseness;

  /** For each stretch its start and activity; after a timeline's last, its end. */
  private final ScratchLongs stretches;

  private final ScratchLongs sums;
  private final long[] first;
  private final long[] last;

  /** Where the timeline was last looked at. */
  private final long[] near;

  /** The activities that a timeline's sums are for; none until they are needed. */
  private final int[][] summed;

  private final ActivityTimes running;

  /** The stretches at the end of an interval. */
  private final long[] latest = new long[LEAST_STRIDE];

  /** For intervals within this range. */
  Profiles(Query query, Source activities, TimeRange all) throws IOException {
    Overview overview = query.overview();
    int timelines = overview.timelines().size();
    origin = all.from();
    activityBits = Integer.SIZE - Integer.numberOfLeadingZeros(activities.count());
    coarseness = Math.max(0, activityBits + 1 - Long.numberOfLeadingZeros(all.length()));
    first = new long[timelines + 1];
    Arrays.setAll(first, i -> i == 0 ? 0 : first[i - 1] + activities.mostStretches(i - 1) + 1);
    last = new long[timelines];
    near = new long[timelines];
    summed = new int[timelines][0];
    running = new ActivityTimes(activities.count());
    stretches = query.scratch(first[timelines]);
    try {
      Parallel.forEach(timelines, timeline -> store(activities, timeline, all));
      sums = query.scratch(first[timelines]);
    } catch (IOException | RuntimeException e) {
      stretches.close();
      throw e;
    }
  }

  private void store(Source activities, int timeline, TimeRange all) {
    Store store = new Store(first[timeline]);
    activities.scan(timeline, all, store);
    store.add(all.length() >> coarseness << activityBits);
    store.flush();
    last[timeline] = store.next - 1;
    near[timeline] = last[timeline];
  }

  /** Appends a timeline's stretches, and joins those of one activity. */
  private final class Store implements Activities.Visitor {
    private final long[] batch = new long[BATCH];
    private int size;
    private long next;
    private int former = -1;

    Store(long first) {
      next = first;
    }

    @Override
    public void spent(long from, long to, int activity) {
      if (activity != former) {
        add(from - origin >> coarseness << activityBits | activity);
        former = activity;
      }
    }

    void add(long word) {
      batch[size++] = word;
      if (size == BATCH) {
        flush();
      }
    }

    void flush() {
      stretches.write(next, batch, size);
      next += size;
      size = 0;
    }
  }

  long start(long stretch) {
    return startIn(stretches.get(stretch));
  }

  int activity(long stretch) {
    return activityIn(stretches.get(stretch));
  }

  private long startIn(long word) {
    return origin + (word >> activityBits << coarseness);
  }

  private int activityIn(long word) {
    return (int) (word & (1L << activityBits) - 1);
  }

  /** The timeline's stretch that holds this time. */
  long stretchAt(int timeline, long time) {
    near[timeline] = find(timeline, near[timeline], time);
    return near[timeline];
  }

  /** The stretch after this one; after the last, one of no length. */
  long after(int timeline, long stretch) {
    return Math.min(last[timeline], stretch + 1);
  }

  /** The stretch before this one, if there is one. */
  long before(int timeline, long stretch) {
    return Math.max(first[timeline], stretch - 1);
  }

  /** Adds how the timeline spent the interval. */
  void add(int timeline, long from, long to, ActivityTimes into) {
    long at = find(timeline, near[timeline], to);
    near[timeline] = at;
    int count = (int) Math.min(LEAST_STRIDE, at + 1 - first[timeline]);
    long before = at - count;
    stretches.read(before + 1, latest, count);
    long now = to;
    for (int i = count - 1; i >= 0 && now > from; i--) {
      long start = Math.max(from, startIn(latest[i]));
      into.add(activityIn(latest[i]), now - start);
      now = start;
    }
    if (now > from && before >= first[timeline]) {
      addSince(timeline, before + 1, 1, into);
      long begins = find(timeline, before, from);
      addSince(timeline, begins, -1, into);
      into.add(activity(begins), start(begins) - from);
    }
  }

  /** The last stretch that starts at or before the time, in steps that double from a guess. */
  private long find(int timeline, long guess, long time) {
    long low = guess;
    long high = guess + 1;
    for (long step = 1; low > first[timeline] && start(low) > time; step *= 2) {
      high = low;
      low = Math.max(first[timeline], low - step);
    }
    for (long step = 1; high <= last[timeline] && start(high) <= time; step *= 2) {
      low = high;
      high = Math.min(last[timeline] + 1, high + step);
    }
    while (high - low > 1) {
      long middle = low + high >>> 1;
      if (start(middle) <= time) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Adds, or takes away, all from the timeline's start until this stretch. */
  private void addSince(int timeline, long stretch, int sign, ActivityTimes into) {
    if (summed[timeline].length == 0) {
      sum(timeline);
    }
    int[] own = summed[timeline];
    int stride = Math.max(LEAST_STRIDE, own.length);
    long strides = (stretch - first[timeline]) / stride;
    for (int i = 0; strides > 0 && i < own.length; i++) {
      into.add(own[i], sign * sums.get(first[timeline] + (strides - 1) * own.length + i));
    }
    for (long at = first[timeline] + strides * stride; at < stretch; at++) {
      into.add(activity(at), sign * (start(at + 1) - start(at)));
    }
  }

  private void sum(int timeline) {
    running.clear();
    for (long at = first[timeline]; at < last[timeline]; at++) {
      running.add(activity(at), 0);
    }
    int[] own = IntStream.range(0, running.size()).map(running::activity).toArray();
    int stride = Math.max(LEAST_STRIDE, own.length);
    long word = first[timeline];
    for (long at = first[timeline]; at + stride <= last[timeline]; ) {
      for (long end = at + stride; at < end; at++) {
        running.add(activity(at), start(at + 1) - start(at));
      }
      for (int activity : own) {
        sums.set(word++, running.of(activity));
      }
    }
    summed[timeline] = own;
  }

  @Override
  public void close() throws IOException {
    try {
      stretches.close();
    } finally {
      sums.close();
    }
  }
}
