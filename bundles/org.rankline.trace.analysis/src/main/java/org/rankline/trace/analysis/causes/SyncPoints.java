package org.rankline.trace.analysis.causes;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;

/**
 * Finds when two timelines last synchronised: one waited for the other, or both for the same entry
 * into a collective. Nothing is compared across a pause, so its end counts too.
 */
final class SyncPoints implements Closeable {
  /** So many waits are looked at one by one. */
  private static final int NEAR = 12;

  private final Waits waits;
  private final long origin;
  private final int timelines;
  private final long count;
  private final long[][] resumed;

  /**
   * For each wait, one more than the number of its timeline's last collective wait up to it, or 0.
   * Then, once they are needed, the numbers of all waits by their cause, ascending.
   */
  private final ScratchLongs words;

  /** Where each cause's waits begin; empty until they are sorted. */
  private long[] byCause = {};

  SyncPoints(Query query, Waits waits) throws IOException {
    this.waits = waits;
    Overview overview = query.overview();
    origin = overview.start();
    timelines = overview.timelines().size();
    count = waits.first(timelines);
    resumed = new long[timelines][];
    Arrays.setAll(
        resumed,
        timeline ->
            query.gaps(overview.timelines().get(timeline).process()).stream()
                .mapToLong(Gap::to)
                .sorted()
                .toArray());
    words = query.scratch(2 * count);
    for (int timeline = 0; timeline < timelines; timeline++) {
      long latest = 0;
      for (long at = waits.first(timeline), end = waits.end(timeline); at < end; at++) {
        latest = waits.pattern(at).isCollective() ? at + 1 : latest;
        if (latest != 0) {
          words.set(at, latest);
        }
      }
    }
  }

  /**
   * When the victim and the cause of a wait last synchronised before it.
   *
   * @param causeEnd the number after the cause's last wait before then
   */
  long before(int victim, long wait, int cause, long causeEnd) {
    long enter = waits.enter(wait);
    long since = Math.max(origin, Math.max(resumed(victim, enter), resumed(cause, enter)));
    since = lastWaitFor(victim, wait, cause, lastCollective(victim, wait, cause, causeEnd, since));
    return Math.min(enter, lastWaitFor(cause, causeEnd, victim, since));
  }

  private long resumed(int timeline, long time) {
    int found = Arrays.binarySearch(resumed[timeline], time);
    return found >= 0 ? time : found == -1 ? origin : resumed[timeline][-found - 2];
  }

  private long collectiveBefore(int timeline, long end) {
    return end > waits.first(timeline) ? words.get(end - 1) - 1 : -1;
  }

  private long lastCollective(int one, long oneEnd, int other, long otherEnd, long since) {
    long ones = collectiveBefore(one, oneEnd);
    long others = collectiveBefore(other, otherEnd);
    for (int step = 0; step < 2 * NEAR && ones >= 0 && others >= 0; step++) {
      long oneTime = waits.awaited(ones);
      long otherTime = waits.awaited(others);
      if (oneTime == otherTime && waits.cause(ones) == waits.cause(others)) {
        return Math.max(since, oneTime);
      } else if (Math.min(oneTime, otherTime) <= since) {
        break;
      } else if (oneTime > otherTime) {
        ones = collectiveBefore(one, ones);
      } else {
        others = collectiveBefore(other, others);
      }
    }
    return since;
  }

  /** When the timeline's last wait for the cause before this number ended, if later than since. */
  private long lastWaitFor(int timeline, long end, int cause, long since) {
    long first = waits.first(timeline);
    for (long at = end - 1; at >= end - NEAR; at--) {
      if (at < first || waits.until(at) <= since) {
        return since;
      }
      if (waits.cause(at) == cause) {
        return waits.until(at);
      }
    }
    if (byCause.length == 0) {
      sortByCause();
    }
    long low = byCause[cause];
    for (long high = byCause[cause + 1]; low < high; ) {
      long middle = low + high >>> 1;
      if (words.get(middle) < end) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    long found = low > byCause[cause] ? words.get(low - 1) : -1;
    return found >= first ? Math.max(since, waits.until(found)) : since;
  }

  private void sortByCause() {
    byCause = new long[timelines + 1];
    byCause[0] = count;
    for (long at = 0; at < count; at++) {
      byCause[waits.cause(at) + 1]++;
    }
    Arrays.parallelPrefix(byCause, Long::sum);
    long[] next = byCause.clone();
    for (long at = 0; at < count; at++) {
      words.set(next[waits.cause(at)]++, at);
    }
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
