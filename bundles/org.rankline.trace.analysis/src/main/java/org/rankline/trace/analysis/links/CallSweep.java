package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;

/** Walks through a timeline's states, and ties each message end to the call that holds it. */
final class CallSweep {
  private final Links links;
  private final int timeline;
  private final RankState rank;
  private final List<Category> categories;

  /**
   * Whether every collective takes a number on its communicator, and not only those that have a
   * pattern. Counts of the collectives in a gap are of all.
   */
  private final boolean countsAll;

  private final ProgramOrder order;
  private final Cursor state;
  private long nextSend;
  private long nextReceive;

  /** The end of the last call that counted; one that begins before is inside it. */
  private long busyUntil = Long.MIN_VALUE;

  private long[] regionEnds = new long[8];
  private int[] regions = new int[8];
  private int depth;

  // The current call.
  private Role role;
  private long row;

  /** The position of the last state that took a number as a collective. */
  private long numbered = -1;

  CallSweep(Links links, Query query, int timeline, RankState rank) {
    this.links = links;
    this.timeline = timeline;
    this.rank = rank;
    categories = query.overview().categories();
    countsAll = query.overview().details().hasGaps();
    order = new ProgramOrder(query, timeline);
    state = order.state;
    nextSend = links.sends.first(timeline);
    nextReceive = links.receives.first(timeline);
  }

  /** Moves to the next state, if there is one. */
  boolean next() {
    return order.next();
  }

  long start() {
    return state.start();
  }

  /** Deals with the current state. */
  void visit() {
    role = links.roles.of(state.category());
    links.lifetimes.see(timeline, role, state.start(), state.end());
    if (role == Role.USER) {
      openRegion();
    } else if ((role.isCollective() || role.isPointToPoint()) && state.start() >= busyUntil) {
      busyUntil = state.end();
      row = role == Role.TEST ? Messages.TESTED : Messages.UNKNOWN;
      if (role.isCollective()) {
        collective();
      } else {
        pointToPoint();
      }
    }
    if (countsAll && !(role.isCollective() && numbered == state.position())) {
      for (CallRecords record = state.records(); record.next(); ) {
        if (record.type() == CallRecords.Type.COLLECTIVE) {
          rank.nextCollective(record.communicator(), record.count());
        }
      }
    }
  }

  private void openRegion() {
    closeRegions(state.start());
    if (depth == regions.length) {
      regions = Arrays.copyOf(regions, 2 * depth);
      regionEnds = Arrays.copyOf(regionEnds, 2 * depth);
    }
    regions[depth] = state.category();
    regionEnds[depth++] = state.end();
  }

  private void closeRegions(long time) {
    while (depth > 0 && regionEnds[depth - 1] <= time) {
      depth--;
    }
  }

  /** The current call's row, made when it is first wanted. */
  private long row() {
    if (row == Messages.UNKNOWN) {
      closeRegions(state.start());
      int region = depth == 0 ? -1 : regions[depth - 1];
      row = links.calls.add(timeline, state.start(), state.end(), state.category(), region);
    }
    return row;
  }

  private void collective() {
    long root = Calls.NO_ROOT;
    long bytes = categories.get(state.category()).info().size(state.infoBytes());
    long skipped = 0;
    for (CallRecords record = state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.COLLECTIVE) {
        root = record.peer();
        bytes = record.bytes();
        skipped = record.count();
        break;
      }
    }
    long communicator = state.number();
    Calls calls = links.calls;
    calls.set(row(), Calls.COMMUNICATOR, communicator);
    calls.set(row, Calls.INSTANCE, rank.nextCollective(communicator, skipped));
    calls.setCollective(timeline, row, root, bytes == 0);
    numbered = state.position();
    // The oldest MPE also logs the messages that a collective is made of.
    MessageEnds sends = links.sends;
    for (; nextSend < sends.end(timeline) && sends.time(nextSend) < state.end(); nextSend++) {
      if (sends.time(nextSend) >= state.start()) {
        links.inner.increment();
      }
    }
  }

  private void pointToPoint() {
    if (role == Role.BEGIN_RECEIVE || role == Role.START) {
      for (CallRecords record = state.records(); record.next(); ) {
        if (record.type() == CallRecords.Type.POST) {
          rank.receives.put(record.request(), new RankState.Post(timeline, state.start()));
        }
      }
    }
    if (role.sends()) {
      nextSend = take(links.sends, nextSend);
    }
    if (role.receives()) {
      nextReceive = take(links.receives, nextReceive);
    }
    if (role.completes() && !rank.sends.isEmpty()) {
      for (CallRecords record = state.records(); record.next(); ) {
        if (record.type() == CallRecords.Type.COMPLETE) {
          completeSend(record.request());
        }
      }
    }
  }

  /**
   * Takes the ends that lie in the call. One at the instant at which it ends may be the next
   * call's: it is if this call has all that it can hold, or had its sends earlier.
   */
  private long take(MessageEnds ends, long next) {
    boolean sending = ends == links.sends;
    boolean full = false;
    for (; next < ends.end(timeline); next++) {
      long time = ends.time(next);
      if (time > state.end() || time == state.end() && full) {
        break;
      }
      if (time >= state.start()) {
        full = !role.takesMany() || sending && time < state.end();
        if (sending) {
          send(ends.message(next), ends.request(next));
        } else {
          receive(ends.message(next), ends.request(next));
        }
      }
    }
    return next;
  }

  private void send(long message, long request) {
    links.messages.setBegun(message, state.start());
    if (role == Role.SEND || role == Role.EXCHANGE) {
      links.messages.setCompletingCall(message, row());
    } else if (request != 0) {
      rank.sends.put(request, message);
    }
  }

  private void receive(long message, long request) {
    links.messages.setReceivingCall(message, row());
    if (!role.completes()) {
      links.messages.setPosted(message, timeline, state.start());
    } else if (request != 0) {
      RankState.Post post = rank.receives.remove(request);
      if (post != null) {
        links.messages.setPosted(message, post.timeline(), post.enter());
      }
    }
  }

  private void completeSend(long request) {
    Long message = rank.sends.remove(request);
    if (message != null) {
      links.messages.setCompletingCall(message, row());
    }
  }
}
