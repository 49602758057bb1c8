package org.rankline.trace.analysis.run;

import java.util.Arrays;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.TimeRange;

/**
 * Goes through a timeline's calls and what lies between them, without gaps and without end. A trace
 * gives idling and time off the core as amounts, which are taken to lie evenly in their stretch.
 */
final class Stretches {
  private static final int CHECK_EVERY = 1 << 14;

  /** Shorter stretches are not searched for time off the core: a context switch takes as long. */
  private static final long SWITCH = 10_000;

  /** How many states are searched for the call before the first stretch. */
  private static final int LOOK_BACK = 64;

  /** When the current stretch ends. */
  long to;

  /** {@link Role#USER} between calls. */
  Role role = Role.USER;

  /** The share of it in which the thread idled between polls. */
  double idle;

  /** The share in which it was ready and had no core. */
  double offCore;

  /** The share of which the trace does not tell whether it was work or polling. */
  double untold;

  private final CallKinds kinds;
  private final Progress progress;
  private final Cursor state;
  private final boolean hasOffCore;
  private final boolean hasPollTimes;

  /** When its rank's pauses end. A recording counts time off the core anew from there. */
  private final long[] resumed;

  private boolean more;
  private boolean polled;
  private long left;

  // What the next call's records say.
  private long idleBefore;
  private long untoldBefore;
  private long loopBefore;
  private long offBefore;
  private long offInside;
  private boolean merged;

  /** Whether the next call is of MPI and no poll, and has no records to be read. */
  private boolean plain;

  /** The first {@link #next} gives a stretch that begins no later than this time. */
  Stretches(Query query, CallKinds kinds, int timeline, long from, Progress progress) {
    this.kinds = kinds;
    this.progress = progress;
    hasOffCore = query.overview().has(Capability.OFF_CORE);
    hasPollTimes = query.overview().has(Capability.POLL_TIMES);
    int process = query.overview().timelines().get(timeline).process();
    resumed =
        hasOffCore && query.overview().details().hasGaps()
            ? query.gaps(process).stream().mapToLong(Gap::to).sorted().toArray()
            : new long[0];
    TimeRange rest = new TimeRange(from, Math.max(from, TimeRange.ALL.to()));
    left = from;
    Cursor earlier = query.cursor(timeline, DrawableKind.STATES, rest);
    long before = earlier.startsBefore(from);
    for (long at = before - 1; at >= Math.max(0, before - LOOK_BACK); at--) {
      earlier.moveTo(at);
      if (isCall(earlier)) {
        left = Math.min(from, earlier.end());
        polled = kinds.polls(earlier.category());
        break;
      }
    }
    to = left;
    state = query.cursor(timeline, DrawableKind.STATES, rest);
    seek();
  }

  private boolean isCall(Cursor cursor) {
    Role its = kinds.roles.of(cursor.category());
    return its.isMpi() || its == Role.TRACER;
  }

  void next() {
    idle = 0;
    offCore = 0;
    untold = 0;
    if (!more) {
      role = Role.USER;
      to = Long.MAX_VALUE;
    } else if (to < state.start()) {
      between();
    } else {
      role = kinds.roles.of(state.category());
      to = state.end();
      offCore = offInsideShare();
      untold = merged ? 1 : 0;
      polled = kinds.polls(state.category());
      left = to;
      seek();
    }
  }

  /** Whether the stretch is wholly an MPI call, or wholly work. */
  boolean isPlain() {
    return role != Role.TRACER && idle == 0 && offCore == 0 && untold == 0;
  }

  /**
   * Passes over the calls that end by this time, and the work before each, for as long as all of
   * that is plain. Returns the time in those calls; call {@link #next} afterwards.
   */
  long skipPlain(long until) {
    long inCalls = 0;
    while (more && plain && state.end() <= until) {
      inCalls += state.end() - Math.max(to, state.start());
      to = state.end();
      left = to;
      polled = false;
      seek();
    }
    return inCalls;
  }

  private void between() {
    role = Role.USER;
    long loop = Math.max(left, state.start() - loopBefore);
    long since = offBefore > 0 ? Math.min(loop, recordedSince()) : left;
    if (to < since) {
      to = since;
      return;
    }
    double offAtWork = share(offBefore, state.start() - since - idleBefore - untoldBefore);
    if (to < loop && loopBefore > 0) {
      offCore = offAtWork;
      to = loop;
      return;
    }
    to = state.start();
    if (loopBefore > 0) {
      idle = share(idleBefore, loopBefore);
      untold = share(untoldBefore, loopBefore);
      offCore = (1 - idle - untold) * offAtWork + untold * offInsideShare();
    } else {
      untold = !hasPollTimes && polled && kinds.polls(state.category()) ? 1 : 0;
      offCore = offAtWork;
    }
  }

  /** The end of the last call, or of a pause between that and the next. */
  private long recordedSince() {
    int found = Arrays.binarySearch(resumed, state.start());
    int last = found >= 0 ? found : -found - 2;
    return last < 0 ? left : Math.max(left, resumed[last]);
  }

  /**
   * A poll's amount also covers the time before it that was no work. A loop that yields its core
   * while it has nothing to do is not starved.
   */
  private double offInsideShare() {
    double share = share(offInside, state.end() - state.start() + idleBefore + untoldBefore);
    return loopBefore == 0
        ? share
        : share * share(loopBefore - idleBefore - untoldBefore, loopBefore);
  }

  private static double share(long part, long whole) {
    return part <= 0 ? 0 : Math.min(1, (double) part / Math.max(1, whole));
  }

  private void seek() {
    for (more = state.next(); more; more = state.next()) {
      if (state.position() % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      if ((state.end() > to || state.start() >= to) && isCall(state)) {
        read();
        return;
      }
    }
  }

  private void read() {
    idleBefore = 0;
    untoldBefore = 0;
    loopBefore = 0;
    offBefore = 0;
    offInside = 0;
    merged = false;
    boolean tells = kinds.polls(state.category()) || hasOffCore && state.end() - left >= SWITCH;
    plain = !tells && kinds.roles.of(state.category()) != Role.TRACER;
    if (tells) {
      readRecords();
    }
  }

  private void readRecords() {
    for (CallRecords record = state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.BETWEEN_POLLS) {
        idleBefore = record.idle();
        untoldBefore = record.untold();
        loopBefore = idleBefore + untoldBefore + record.work();
      } else if (record.type() == CallRecords.Type.OFF_CORE) {
        offBefore = record.offCoreBefore();
        offInside = record.offCoreInside();
      } else if (record.type() == CallRecords.Type.POLLS) {
        merged = !hasPollTimes && record.count() > 1;
      }
    }
  }
}
