package org.rankline.trace.analysis.run;

import java.util.Arrays;
import java.util.Optional;
import org.rankline.trace.Ending;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Where a program's run ends and, if it did not finish, where it last made progress. */
final class RunEnd {
  /** In place of the time at which a timeline got stuck: it did not. */
  static final long NOT_STUCK = Long.MAX_VALUE;

  private int timeline = -1;
  private long time = Lifetimes.NEVER;
  private long progressed = Lifetimes.NEVER;
  private boolean hangs;

  RunEnd(Query query, Lifetimes lifetimes, int[] threads, boolean finalized) {
    Overview overview = query.overview();
    Roles roles = new Roles(overview);
    // In a pause that lasts to the end, Finalize is not recorded.
    boolean seen =
        finalized
            && Arrays.stream(threads).anyMatch(i -> lifetimes.finalizing(i) != Lifetimes.NEVER);
    for (int thread : threads) {
      long end = seen ? lifetimes.finalizing(thread) : lifetimes.last(thread);
      long progress = end;
      if (!finalized) {
        Ending ending = overview.ending(overview.timelines().get(thread).process());
        long stuck = stuckSince(query, roles, thread, ending);
        hangs |= stuck != NOT_STUCK && overview.facts().complete();
        progress = stuck == NOT_STUCK ? lastProgress(lifetimes, thread, ending) : stuck;
        end = Math.max(Math.max(end, progress), ending.time().orElse(end));
      }
      time = Math.max(time, end);
      if (progress > progressed) {
        progressed = progress;
        timeline = thread;
      }
    }
  }

  /** The one that made the last progress, or -1. */
  int timeline() {
    return timeline;
  }

  long time() {
    return time;
  }

  /** Whether a thread was still waiting in MPI when the job ended. */
  boolean hangs() {
    return hangs;
  }

  long progressed() {
    return progressed;
  }

  /** A rank that ends itself has worked until then. */
  private static long lastProgress(Lifetimes lifetimes, int thread, Ending ending) {
    long last = lifetimes.last(thread);
    boolean own =
        ending.origin().isOwn()
            || ending.kind() == Ending.Kind.EXITED
            || ending.kind() == Ending.Kind.ABORTED;
    boolean main = lifetimes.initialized(thread) != Lifetimes.NEVER;
    return own && main ? Math.max(last, ending.time().orElse(last)) : last;
  }

  /** When the timeline began the call, or the idle polling loop, in which the trace ends. */
  private static long stuckSince(Query query, Roles roles, int timeline, Ending ending) {
    Optional<OpenCall> open = query.overview().openCall(timeline);
    if (open.isPresent() && open.get().isPolling()) {
      long since = open.get().since();
      long lastPoll = open.get().lastPoll().orElseThrow();
      // A thread that has been silent for longer than it polled has left the loop.
      boolean left = ending.time().orElse(lastPoll) - lastPoll > lastPoll - since;
      return left || works(query, timeline, since) ? NOT_STUCK : since;
    }
    return lastCall(query, roles, timeline);
  }

  /** Whether the timeline's polls from this time on have mostly work between them. */
  private static boolean works(Query query, int timeline, long since) {
    long balance = 0;
    TimeRange loop = new TimeRange(since, TimeRange.ALL.to());
    for (Cursor state = query.cursor(timeline, DrawableKind.STATES, loop); state.next(); ) {
      for (CallRecords record = state.records(); record.next(); ) {
        if (record.type() == CallRecords.Type.BETWEEN_POLLS) {
          balance += record.work() - record.idle() - (state.end() - state.start());
        }
      }
    }
    return balance > 0;
  }

  /** When the timeline entered an MPI call and began nothing more, or {@link #NOT_STUCK}. */
  static long lastCall(Query query, Roles roles, int timeline) {
    for (Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL); half.next(); ) {
      if (half.oddity() == Oddity.UNFINISHED_STATE
          && roles.of(half.category()).isMpi()
          && query
                  .cursor(timeline, DrawableKind.STATES, TimeRange.ALL)
                  .startsBefore(half.start() + 1)
              == query.count(timeline, DrawableKind.STATES)) {
        return half.start();
      }
    }
    return NOT_STUCK;
  }
}
