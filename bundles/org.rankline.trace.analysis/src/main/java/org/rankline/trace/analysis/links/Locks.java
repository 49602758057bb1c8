package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.read.ThreadStream;

/**
 * Finds the unlock that each call of a locked epoch waited for. Libraries take the lock in
 * different calls, so it is whichever call lasted until a conflicting lock was given up.
 */
final class Locks implements Closeable {
  private static final int ALL = ThreadStream.NO_PEER;

  // The words of a request and of a release.
  private static final int TIMELINE_AND_TARGET = 0;
  private static final int WINDOW = 1;
  private static final int EXCLUSIVE = 2;
  private static final int CALL = 3;
  private static final int ENTER = 3;
  private static final int LEAVE = 4;
  private static final int READY = 5;

  /** So many releases in a row that do not conflict end a search. */
  private static final int MOST_TRIES = 256;

  /** Holders that add no more than one part in so many to a wait only passed the lock on. */
  private static final int PASSING = 32;

  private final Query query;
  private final Links links;
  private final GrowingRows requests;
  private final GrowingRows releases;

  Locks(Query query, Links links) {
    this.query = query;
    this.links = links;
    requests = new GrowingRows(query, CALL + 1);
    releases = new GrowingRows(query, READY + 1);
  }

  /** The call may block until the rank has this lock. */
  void request(CurrentCall call, long window, int target, boolean exclusive) {
    requests.add(GrowingRows.pair(call.timeline, target), window, exclusive ? 1 : 0, call.row());
  }

  /** The call gives up a lock, and the epoch's call before it ended at {@code ready}. */
  void release(CurrentCall call, long window, int target, boolean exclusive, long ready) {
    long who = GrowingRows.pair(call.timeline, target);
    releases.add(who, window, exclusive ? 1 : 0, call.state.start(), call.state.end(), ready);
  }

  void match(Progress progress) throws IOException {
    if (releases.size() == 0) {
      return;
    }
    // After the ranks' buckets come those of the unlocks of all targets, and of the exclusive ones.
    int all = links.ranks.count();
    try (MessageEnds sorted =
        MessageEnds.sorted(
            query,
            all + 2,
            2 * releases.size(),
            entry -> bucket(entry / 2, entry % 2 == 1),
            entry -> releases.get(entry / 2, ENTER),
            progress)) {
      for (long request = 0; request < requests.size(); request++) {
        if (request % Links.CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        int target = requests.low(request, TIMELINE_AND_TARGET);
        charge(request, sorted, target == ALL ? all + 1 : links.ranks.find(target));
        if (requests.get(request, EXCLUSIVE) != 0) {
          charge(request, sorted, all);
        }
      }
    }
  }

  private int bucket(long release, boolean asExclusive) {
    int target = releases.low(release, TIMELINE_AND_TARGET);
    if (asExclusive) {
      return releases.get(release, EXCLUSIVE) == 0 ? -1 : links.ranks.count() + 1;
    }
    return target == ALL ? links.ranks.count() : links.ranks.find(target);
  }

  private void charge(long request, MessageEnds sorted, int bucket) {
    if (bucket < 0) {
      return;
    }
    long call = requests.get(request, CALL);
    long enter = links.calls.enter(call);
    long last = sorted.firstAfter(bucket, links.calls.leave(call)) - 1;
    long earliest = Math.max(sorted.first(bucket), last - MOST_TRIES);
    for (; last >= earliest && sorted.time(last) > enter; last--) {
      if (blocks(sorted.message(last) / 2, request)) {
        long release = holder(request, sorted, bucket, last);
        int holder = releases.high(release, TIMELINE_AND_TARGET);
        links.calls.waits(
            call, WaitPattern.LOCK_CONTENTION, releases.get(release, ENTER), holder, false);
        return;
      }
    }
  }

  /** The release that ended nearly all of the wait, given the last that the call outlasted. */
  private long holder(long request, MessageEnds sorted, int bucket, long last) {
    long waited = sorted.time(last) - links.calls.enter(requests.get(request, CALL));
    long first = sorted.firstAfter(bucket, sorted.time(last) - waited / PASSING - 1);
    for (long at = first; at < Math.min(last, first + MOST_TRIES); at++) {
      if (blocks(sorted.message(at) / 2, request)) {
        return sorted.message(at) / 2;
      }
    }
    return sorted.message(last) / 2;
  }

  private boolean blocks(long release, long request) {
    return releases.get(release, WINDOW) == requests.get(request, WINDOW)
        && (releases.get(release, EXCLUSIVE) | requests.get(request, EXCLUSIVE)) != 0
        && links.process(releases.high(release, TIMELINE_AND_TARGET))
            != links.process(requests.high(request, TIMELINE_AND_TARGET))
        && isAhead(release, requests.get(request, CALL));
  }

  /** Whether the other rank had the lock first, and was not itself waiting for this one. */
  private boolean isAhead(long release, long call) {
    long enter = links.calls.enter(call);
    long leave = links.calls.leave(call);
    long unlocked = releases.get(release, ENTER);
    if (links.roles.of(links.calls.category(call)) == Role.UNLOCK
        && releases.get(release, READY) > enter) {
      return Release.isEvident(enter, unlocked, leave, 0);
    }
    return releases.get(release, LEAVE) <= leave || Release.isPrompt(enter, unlocked, leave);
  }

  @Override
  public void close() throws IOException {
    try (releases) {
      requests.close();
    }
  }
}
