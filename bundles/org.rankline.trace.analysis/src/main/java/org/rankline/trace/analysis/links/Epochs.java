package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;

/**
 * Pairs a target's k-th {@code MPI_Win_post} for an origin with that origin's k-th {@code
 * MPI_Win_start} for the target, and gives the calls of both epochs their waits.
 */
final class Epochs implements Closeable {
  private static final int ENTER = 0;
  private static final int WINDOW = 1;
  private static final int TARGET_AND_ORIGIN = 2;

  /** Those of the calls that opened and closed it. */
  private static final int TIMELINES = 3;

  /** The row of the start; {@link Calls#NONE} in the target's epoch. */
  private static final int START = 4;

  /** The row of the wait or the complete, or {@link Calls#NONE}. */
  private static final int CLOSE = 5;

  private record Pair(long window, int origin) {}

  private final Query query;
  private final Links links;
  private final GrowingRows rows;

  Epochs(Query query, Links links) {
    this.query = query;
    this.links = links;
    rows = new GrowingRows(query, CLOSE + 1);
  }

  long post(CurrentCall call, long window, int origin) {
    return add(call, window, GrowingRows.pair(links.process(call.timeline), origin), Calls.NONE);
  }

  long start(CurrentCall call, long window, int target) {
    return add(call, window, GrowingRows.pair(target, links.process(call.timeline)), call.row());
  }

  private long add(CurrentCall call, long window, long processes, long start) {
    long timelines = GrowingRows.pair(call.timeline, call.timeline);
    return rows.add(call.state.start(), window, processes, timelines, start, Calls.NONE);
  }

  void end(long epoch, CurrentCall call) {
    rows.set(epoch, TIMELINES, GrowingRows.pair(rows.high(epoch, TIMELINES), call.timeline));
    rows.set(epoch, CLOSE, call.row());
  }

  void match(Progress progress) throws IOException {
    if (rows.size() == 0) {
      return;
    }
    int ranks = links.ranks.count();
    try (MessageEnds sorted =
        MessageEnds.sorted(
            query,
            ranks,
            rows.size(),
            epoch -> links.ranks.find(rows.high(epoch, TARGET_AND_ORIGIN)),
            epoch -> rows.get(epoch, ENTER),
            progress)) {
      for (int target = 0; target < ranks; target++) {
        progress.checkCancelled();
        Map<Pair, Deque<Long>> unpaired = new HashMap<>();
        for (long at = sorted.first(target); at < sorted.end(target); at++) {
          long epoch = sorted.message(at);
          Pair pair = new Pair(rows.get(epoch, WINDOW), rows.low(epoch, TARGET_AND_ORIGIN));
          meet(epoch, unpaired.computeIfAbsent(pair, key -> new ArrayDeque<>()));
        }
        unpaired.values().forEach(epochs -> epochs.forEach(this::doubt));
      }
    }
  }

  /** The others are earlier, and all of one side. */
  private void meet(long epoch, Deque<Long> others) {
    while (!others.isEmpty() && isPost(others.element()) != isPost(epoch)) {
      long other = others.remove();
      if (!lostItsPartner(other, epoch)) {
        charge(isPost(epoch) ? epoch : other, isPost(epoch) ? other : epoch);
        return;
      }
      doubt(other);
    }
    others.add(epoch);
  }

  /** Whether a pause hid the partner of an epoch that was over before this later one began. */
  private boolean lostItsPartner(long epoch, long later) {
    long close = rows.get(epoch, CLOSE);
    return query.overview().details().hasGaps()
        && (close == Calls.NONE || links.calls.leave(close) < rows.get(later, ENTER));
  }

  private boolean isPost(long epoch) {
    return rows.get(epoch, START) == Calls.NONE;
  }

  private void doubt(long epoch) {
    links.calls.doubt(rows.get(epoch, START));
    links.calls.doubt(rows.get(epoch, CLOSE));
  }

  private void charge(long post, long access) {
    Calls calls = links.calls;
    long posted = rows.get(post, ENTER);
    long blocked = callAt(access, posted);
    if (posted <= calls.leave(blocked) && links.roles.of(calls.category(blocked)).isOneSided()) {
      calls.waits(blocked, WaitPattern.LATE_POST, posted, rows.high(post, TIMELINES), false);
    }
    long wait = rows.get(post, CLOSE);
    long complete = rows.get(access, CLOSE);
    if (complete == Calls.NONE) {
      calls.doubt(wait);
    } else if (wait != Calls.NONE) {
      int origin = rows.low(access, TIMELINES);
      calls.waits(wait, WaitPattern.LATE_COMPLETE, calls.enter(complete), origin, false);
    }
  }

  /** The last call of an origin's epoch that began before this time, or else its first. */
  private long callAt(long access, long time) {
    long low = rows.get(access, START);
    long high = rows.get(access, CLOSE);
    if (high == Calls.NONE || rows.high(access, TIMELINES) != rows.low(access, TIMELINES)) {
      return high != Calls.NONE && links.calls.enter(high) < time ? high : low;
    }
    while (low < high) {
      long middle = low + high + 1 >>> 1;
      if (links.calls.enter(middle) < time) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  @Override
  public void close() throws IOException {
    rows.close();
  }
}
