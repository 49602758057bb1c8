package org.rankline.trace.analysis.run;

import java.util.Arrays;
import org.rankline.core.Progress;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;

/** Goes through a thread's time in pieces, each of which it spends in one way throughout. */
final class ThreadTime {
  // The ways to spend time. All but the last two add up to the whole.
  static final int USEFUL = 0;
  static final int WAITING = 1;
  static final int MPI = 2;
  static final int TRACER = 3;
  static final int OFF_CORE = 4;
  static final int IDLE = 5;
  static final int UNTOLD = 6;

  /** What samples moved from one way to another. */
  static final int SAMPLED = 7;

  static final int WAYS = 8;

  /** What all threads of a measurement have in common. */
  record Setting(
      Query query, CallKinds kinds, Waits waits, Threads threads, Run run, Progress progress) {}

  final int timeline;

  /** The share of the current piece that goes each way. */
  final double[] shares = new double[WAYS];

  /** When the current piece ends. */
  long to;

  private final Waits waits;
  private final Threads threads;
  private final Stretches stretch;
  private final boolean works;
  private final long initialized;

  /** From here on it is in Finalize or in a call that never returns. */
  private final long stuck;

  /** From here on it does no work: its rank is dead, or the run hangs. */
  private final long over;

  private final long lastWait;
  private final long lastIdle;
  private long wait;
  private long waitEnter;
  private long waitUntil;
  private long idle;

  /** Until then the thread is at work, and only its calls change how it spends its time. */
  private long plainUntil;

  /** Begins with the piece from this time on. */
  ThreadTime(Setting setting, int timeline, long from) {
    this.timeline = timeline;
    Query query = setting.query();
    waits = setting.waits();
    threads = setting.threads();
    stretch = new Stretches(query, setting.kinds(), timeline, from, setting.progress());
    works = threads.works(timeline);
    initialized = waits.lifetimes.initialized(timeline);
    long finalizing = waits.lifetimes.finalizing(timeline);
    stuck =
        finalizing == Lifetimes.NEVER
            ? RunEnd.lastCall(query, setting.kinds().roles, timeline)
            : finalizing;
    Ending ending = query.overview().ending(query.overview().timelines().get(timeline).process());
    over = Math.min(setting.run().progressed(), ending.time().orElse(Long.MAX_VALUE));
    lastWait = waits.end(timeline);
    takeWait(waits.firstEndingAfter(timeline, from));
    idle = threads.firstEndingAfter(timeline, from);
    lastIdle = threads.end(timeline);
    moveTo(from);
  }

  /** Makes the piece that begins at this time the current one. Times must not go back. */
  void moveTo(long now) {
    while (stretch.to <= now) {
      stretch.next();
    }
    to = Long.MAX_VALUE;
    Arrays.fill(shares, 0);
    while (waitUntil <= now) {
      takeWait(wait + 1);
    }
    boolean waiting = isIn(now, waitEnter, waitUntil);
    // MPE has no states for Init and Finalize, so all time outside them counts as theirs.
    boolean called = !isIn(now, initialized, stuck) || stretch.role.isMpi();
    boolean atWork = false;
    if (stretch.role == Role.TRACER) {
      shares[TRACER] = 1;
    } else if (called) {
      shares[OFF_CORE] = waiting || !stretch.role.isMpi() ? 0 : stretch.offCore;
      shares[MPI] = 1 - shares[OFF_CORE];
      shares[UNTOLD] = stretch.role.isMpi() ? stretch.untold : 0;
    } else if (!works || !isIn(now, Long.MIN_VALUE, over) || idles(now)) {
      shares[IDLE] = 1;
    } else {
      atWork = true;
      shares[IDLE] = stretch.idle;
      shares[OFF_CORE] = stretch.offCore;
      shares[USEFUL] = Math.max(0, 1 - stretch.idle - stretch.offCore);
      shares[UNTOLD] = stretch.untold;
    }
    if (waiting && !waits.isBound(wait)) {
      // A core that is lost over the work between polls is no part of the wait.
      shares[WAITING] = shares[MPI] + shares[IDLE];
      shares[MPI] = 0;
      shares[IDLE] = 0;
    }
    plainUntil = waiting || !atWork ? now : to;
    to = Math.min(to, stretch.to);
  }

  /**
   * Adds the pieces after the current one for as long as each is just a call or just work, as
   * nearly all are, and ends by the limit. Returns the time that it came to.
   */
  long addPlain(long limit, double[] sums) {
    long until = Math.min(limit, plainUntil);
    long now = to;
    long inCalls = 0;
    long useful = 0;
    while (now < until) {
      long skipped = stretch.skipPlain(until);
      inCalls += skipped;
      useful += stretch.to - now - skipped;
      now = stretch.to;
      stretch.next();
      if (stretch.to > until || !stretch.isPlain()) {
        break;
      }
      inCalls += stretch.role == Role.USER ? 0 : stretch.to - now;
      useful += stretch.role == Role.USER ? stretch.to - now : 0;
      now = stretch.to;
    }
    sums[MPI] += inCalls;
    sums[USEFUL] += useful;
    return now;
  }

  /** Whether the rank can still do work at this time. */
  boolean isRunning(long time) {
    return time >= initialized && time < over;
  }

  private void takeWait(long number) {
    wait = number;
    waitEnter = number < lastWait ? waits.enter(number) : Long.MAX_VALUE;
    waitUntil = number < lastWait ? waits.until(number) : Long.MAX_VALUE;
  }

  private boolean idles(long now) {
    for (; idle < lastIdle; idle++) {
      Threads.Idle next = threads.get(idle);
      if (next.until() > now) {
        return isIn(now, next.from(), next.until());
      }
    }
    return false;
  }

  /** Whether the piece begins in this time. It is cut where that changes. */
  private boolean isIn(long now, long from, long until) {
    if (now < until) {
      to = Math.min(to, now < from ? from : until);
    }
    return now >= from && now < until;
  }
}
