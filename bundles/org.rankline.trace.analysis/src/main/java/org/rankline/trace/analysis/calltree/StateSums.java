package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Running sums of each timeline's time by path of nested states, kept with the index. A range is
 * the difference of two marks, and the few states beyond them.
 *
 * <p>The words are: each mark's sums, as their number and then path, time and calls; each path's
 * parent, category and site; each mark's time and address; each timeline's first mark, and the end
 * of the last; and the addresses of the paths and the marks. A mark has the paths of the one before
 * it first, in the same order.
 */
final class StateSums implements TimeSource {
  private static final String NAME = "state-sums-1";

  private final CallPaths paths;
  private final MappedLongs words;
  private final long pathsAt;
  private final long marksAt;
  private final long firstMarksAt;

  /** By stored path, its number among the call paths, or 0 if it has none yet. */
  private final int[] known;

  StateSums(Query query, CallPaths paths, Progress progress) throws IOException {
    this.paths = paths;
    words = query.derived(NAME, out -> new StateSumsWriter(query, out, progress).write());
    pathsAt = words.get(words.length() - 2);
    marksAt = words.get(words.length() - 1);
    firstMarksAt = words.length() - 3 - query.overview().timelines().size();
    known = new int[(int) ((marksAt - pathsAt) / 3)];
  }

  @Override
  public void read(Query query, int timeline, TimeRange range, long room, Sink sink) {
    StateSweep.Sink states = (path, nanos, calls) -> sink.add(path, nanos, 0, calls);
    long first = firstMarkFrom(timeline, range.from() + 1);
    long last = firstMarkFrom(timeline, range.to()) - 1;
    if (first >= last) {
      StateSweep.over(query, timeline, range, Long.MIN_VALUE, paths::state, states);
      return;
    }
    TimeRange head = new TimeRange(range.from(), time(first));
    TimeRange tail = new TimeRange(time(last), range.to());
    StateSweep.over(query, timeline, head, Long.MIN_VALUE, paths::state, states);
    StateSweep.over(query, timeline, tail, tail.from(), paths::state, states);
    long early = words.get(marksAt + 2 * first + 1);
    long late = words.get(marksAt + 2 * last + 1);
    for (long i = 0; i < words.get(late); i++) {
      boolean both = i < words.get(early);
      long nanos = words.get(late + 3 * i + 2) - (both ? words.get(early + 3 * i + 2) : 0);
      long calls = words.get(late + 3 * i + 3) - (both ? words.get(early + 3 * i + 3) : 0);
      if (nanos > 0 || calls > 0) {
        states.add(callPath((int) words.get(late + 3 * i + 1)), nanos, calls);
      }
    }
  }

  private int callPath(int stored) {
    return PathTable.translate(
        stored,
        known,
        this::parent,
        (above, path) ->
            paths.state(
                above,
                (int) words.get(pathsAt + 3L * path + 1),
                (int) words.get(pathsAt + 3L * path + 2)));
  }

  private int parent(int stored) {
    return (int) words.get(pathsAt + 3L * stored);
  }

  private long time(long mark) {
    return words.get(marksAt + 2 * mark);
  }

  private long firstMarkFrom(int timeline, long time) {
    long low = words.get(firstMarksAt + timeline);
    long high = words.get(firstMarksAt + timeline + 1);
    while (low < high) {
      long middle = low + high >>> 1;
      if (time(middle) < time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
