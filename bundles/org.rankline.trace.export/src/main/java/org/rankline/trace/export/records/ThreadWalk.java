package org.rankline.trace.export.records;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.TimeRange;

/** Goes through one timeline an instant at a time, and gives a writer what happens at each. */
final class ThreadWalk {
  static final long DONE = Long.MAX_VALUE;

  // Bounds on the work at one instant, which a coarse clock can fill with any number of records.
  private static final int MOST_STARTS = 1024;
  private static final int MOST_MISSES = 64;

  /** A call that has begun. */
  private static final class Open {
    private final Call call;

    /** Of this call and those around it. */
    private long firstEnd;

    private @Nullable Claims claims;

    Open(Call call) {
      this.call = call;
    }

    boolean claims(MessageEnd end) {
      if (claims == null) {
        claims = new Claims(call);
      }
      return claims.take(end);
    }
  }

  final int timeline;

  /** The next instant. */
  long time;

  private final Excerpt excerpt;
  private final TimeRange range;
  private final RecordWriter out;
  private final Calls calls;
  private final MessageEnds ends;
  private final long endsLimit;
  private final List<Open> open = new ArrayList<>();
  private final Deque<Gap> gaps = new ArrayDeque<>(1);
  private long nextEnd;
  private boolean inGap;

  // Each is at its next record, or null after the last.
  private @Nullable Cursor states;
  private @Nullable Cursor events;
  private @Nullable Cursor loose;

  ThreadWalk(Excerpt excerpt, int timeline, List<Gap> gapsOfProcess, RecordWriter out) {
    this.timeline = timeline;
    this.excerpt = excerpt;
    this.out = out;
    range = excerpt.range;
    ends = excerpt.ends;
    calls = new Calls(excerpt);
    nextEnd = ends.first(timeline);
    endsLimit = ends.first(timeline + 1);
    long to = Math.max(range.to(), nextEnd < endsLimit ? ends.time(endsLimit - 1) + 1 : range.to());
    states =
        advance(
            excerpt.query.cursor(
                timeline, DrawableKind.STATES, new TimeRange(TimeRange.ALL.from(), to)));
    events = advance(excerpt.query.cursor(timeline, DrawableKind.EVENTS, range));
    loose =
        advance(
            excerpt.query.cursor(
                timeline, DrawableKind.LOOSE, new TimeRange(TimeRange.ALL.from(), range.to())));
    gapsOfProcess.stream()
        .filter(gap -> gap.timeline() == timeline && range.meets(gap.from(), gap.to()))
        .forEach(gaps::add);
    time = nextTime();
  }

  /** Writes the records of the instant, and moves to the next one. */
  void step() throws IOException {
    out.at(time);
    while (!open.isEmpty() && innermost().firstEnd <= time) {
      leaveOne();
    }
    if (inGap && gaps.element().to() <= time) {
      out.endGap();
      gaps.remove();
      inGap = false;
    }
    if (start(states) == time || start(loose) == time) {
      begin(starts());
    }
    while (events != null && events.start() == time) {
      out.event(events.category(), events.infoBytes());
      events = advance(events);
    }
    if (start(states) != time && start(loose) != time) {
      writeEnds(open.isEmpty() ? null : innermost(), true);
    }
    if (!inGap && !gaps.isEmpty() && gaps.element().from() <= time) {
      out.beginGap(gaps.element());
      inGap = true;
    }
    time = nextTime();
  }

  private long nextTime() {
    long next = Math.min(start(states), Math.min(start(events), start(loose)));
    next = Math.min(next, open.isEmpty() ? DONE : innermost().firstEnd);
    next = Math.min(next, nextEnd < endsLimit ? ends.time(nextEnd) : DONE);
    return gaps.isEmpty()
        ? next
        : Math.min(next, inGap ? gaps.element().to() : gaps.element().from());
  }

  /** The calls of the range that begin now, longest first. */
  private List<Call> starts() throws IOException {
    List<Call> starts = new ArrayList<>(1);
    while (loose != null && loose.start() == time && starts.size() < MOST_STARTS) {
      if (loose.oddity() == Oddity.UNFINISHED_STATE) {
        starts.add(calls.make(loose, Call.NEVER));
      } else if (loose.oddity() == Oddity.STRAY_END && range.meets(time, time)) {
        out.strayEnd(loose.category(), loose.communicator());
      }
      loose = advance(loose);
    }
    Deque<List<CallRecord>> hidden = new ArrayDeque<>(1);
    while (states != null
        && states.start() == time
        && starts.size() + hidden.size() < MOST_STARTS) {
      if (range.meets(time, states.end())) {
        starts.add(calls.make(states, states.end()));
      } else {
        hidden.push(calls.records(states));
      }
      states = advance(states);
    }
    // Of calls that begin together, the shortest came first.
    hidden.forEach(records -> calls.hide(records, time));
    return starts;
  }

  /** Calls of no length come before an MPI call that begins with them, since none is inside one. */
  private void begin(List<Call> starts) throws IOException {
    int lasting = starts.size();
    while (lasting > 0 && starts.get(lasting - 1).end() == time) {
      lasting--;
    }
    int around = 0;
    while (around < lasting && starts.get(around).mpi() == null) {
      enter(starts.get(around++));
    }
    for (int instant = starts.size() - 1; instant >= lasting; instant--) {
      enter(starts.get(instant));
      leaveOne();
    }
    for (Call call : starts.subList(around, lasting)) {
      enter(call);
    }
  }

  private void enter(Call call) throws IOException {
    calls.writeHiddenPosts(out);
    Open entered = new Open(call);
    entered.firstEnd = Math.min(call.end(), open.isEmpty() ? DONE : innermost().firstEnd);
    open.add(entered);
    out.enter(call);
    writeEnds(entered, false);
  }

  /** Leaves the innermost of the calls that end now. */
  private void leaveOne() throws IOException {
    int depth = open.size() - 1;
    while (open.get(depth).call.end() > time) {
      depth--;
    }
    writeEnds(open.get(depth), false);
    Call call = open.remove(depth).call;
    List<Call> inside = depth == open.size() ? List.of() : new ArrayList<>();
    for (int at = depth; at < open.size(); at++) {
      Open later = open.get(at);
      later.firstEnd = Math.min(later.call.end(), at == 0 ? DONE : open.get(at - 1).firstEnd);
      inside.add(later.call);
      excerpt.selfOverlaps += later.call.category() == call.category() ? 1 : 0;
    }
    out.leave(call, inside);
  }

  /** Writes the message ends of this instant that the call claims, or all of them. */
  private void writeEnds(@Nullable Open claimant, boolean all) throws IOException {
    int misses = 0;
    for (long at = nextEnd; at < endsLimit && ends.time(at) == time && misses < MOST_MISSES; at++) {
      MessageEnd end = ends.get(at);
      if (!ends.isTaken(at) && (claimant != null && claimant.claims(end) || all)) {
        calls.writeHiddenPosts(out);
        out.message(end);
        ends.take(at);
        misses = 0;
      } else if (!all) {
        misses++;
      }
    }
    while (nextEnd < endsLimit && ends.isTaken(nextEnd)) {
      nextEnd++;
    }
  }

  private Open innermost() {
    return open.get(open.size() - 1);
  }

  private static long start(@Nullable Cursor cursor) {
    return cursor == null ? DONE : cursor.start();
  }

  private static @Nullable Cursor advance(Cursor cursor) {
    return cursor.next() ? cursor : null;
  }
}
