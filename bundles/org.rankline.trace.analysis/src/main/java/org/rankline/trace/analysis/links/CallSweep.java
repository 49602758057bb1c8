package org.rankline.trace.analysis.links;

import org.rankline.trace.Capability;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;

/** Walks through a timeline's states, and hands each call to the sweep of its kind. */
final class CallSweep {
  /** No more scouts than these share what one call completes. */
  private static final int MOST_SCOUTS = 64;

  private final Links links;
  private final RankState rank;
  private final ProgramOrder order;
  private final Cursor state;
  private final CurrentCall call;
  private final PollingLoop loop;
  private final MessageSweep messages;
  private final CollectiveSweep collectives;
  private final boolean tellsMisses;
  private final boolean tellsProbes;
  private final boolean tellsRequests;

  /** The end of the last call that counted; one that begins before is inside it. */
  private long busyUntil = Long.MIN_VALUE;

  /** The last probe or poll that does not say what it found, and how many such are in a row. */
  private long scout = Calls.NONE;

  private int scouts;
  private long lastEnd = Lifetimes.NEVER;

  CallSweep(Links links, Query query, int timeline, RankState rank) {
    this.links = links;
    this.rank = rank;
    Overview overview = query.overview();
    tellsMisses = overview.has(Capability.POLLS);
    tellsProbes = overview.has(Capability.PROBES);
    tellsRequests = overview.has(Capability.ALL_REQUESTS);
    order = new ProgramOrder(query, timeline);
    state = order.state;
    call = new CurrentCall(links.calls, timeline, state);
    loop = new PollingLoop(links, overview, timeline);
    messages =
        new MessageSweep(
            links, rank, call, tellsRequests && query.count(timeline, DrawableKind.LOOSE) == 0);
    collectives = new CollectiveSweep(links, overview, rank, call);
  }

  /** Moves to the next state, if there is one. */
  boolean next() {
    if (order.next()) {
      return true;
    }
    if (lastEnd != Lifetimes.NEVER) {
      links.lifetimes.see(call.timeline, Role.USER, lastEnd, lastEnd);
    }
    return false;
  }

  long start() {
    return state.start();
  }

  /** Deals with the current state. */
  void visit() {
    int category = state.category();
    Role role = links.roles.of(category);
    // The sweeps of other cores write next to this timeline's life, so it is touched seldom.
    if (lastEnd == Lifetimes.NEVER || role == Role.INIT || role == Role.FINALIZE) {
      links.lifetimes.see(call.timeline, role, state.start(), state.end());
    }
    lastEnd = Math.max(lastEnd, state.end());
    boolean counts = role.compareTo(Role.INIT) > 0 && state.start() >= busyUntil;
    if (counts) {
      enter(role);
      dispatch(role);
      leave(role);
    } else if (role == Role.USER && !links.roles.isIdle(category)) {
      call.openRegion();
    } else if (role == Role.OTHER && !links.roles.isLocal(category) && state.start() >= busyUntil) {
      loop.close();
    }
    if (collectives.countsAll && role.isMpi() && !(counts && CollectiveSweep.begins(role))) {
      collectives.passOver();
    }
  }

  private void enter(Role role) {
    if (role.polls()) {
      loop.add(state, busyUntil);
    } else if (loop.isOpen()) {
      if (!loop.missed() && mayHaveFound(links.roles.of(loop.category()), role)) {
        addScout(call.addRow(loop.start(), loop.end(), loop.category(), loop.end() - 1));
      }
      loop.close();
    }
    call.begin(role, role.polls() ? loop.start() : state.start());
    busyUntil = state.end();
  }

  /** Where polls do not say what they found, whether the call after a loop acts on a find. */
  private boolean mayHaveFound(Role poll, Role next) {
    return poll == Role.PEEK
        ? next.completes()
        : poll == Role.POLL_PROBE
            && !tellsProbes
            && (next == Role.RECEIVE || next == Role.BEGIN_RECEIVE);
  }

  private void dispatch(Role role) {
    if (CollectiveSweep.begins(role)) {
      collectives.visit();
    }
    if (role.isCollective()) {
      messages.passOver();
    } else if (role.isOneSided()) {
      rank.windows.visit(call);
    } else {
      messages.visit();
    }
    if (role.completes() && (rank.hasOpenRequests() || !call.hasRow())) {
      complete(role);
    }
  }

  private void complete(Role role) {
    boolean received = false;
    boolean ended = false;
    for (CallRecords record = state.records(); record.next(); ) {
      received |= record.type() == CallRecords.Type.RECEIVE;
      ended |= record.type() == CallRecords.Type.CANCEL;
      if (record.type() == CallRecords.Type.COMPLETE) {
        ended = true;
        messages.complete(record.request());
        collectives.complete(record.request());
        rank.windows.complete(call, record.request());
      }
    }
    if (!call.hasRow() && (received || role != Role.TEST && !ended && !tellsRequests)) {
      call.doubt();
    } else if (ended) {
      loop.close();
    }
  }

  private void leave(Role role) {
    boolean found = role.polls() && (call.hasRow() || tellsMisses && !loop.missed());
    if (found) {
      loop.close();
    }
    if (!call.hasRow() && (role == Role.PROBE || found && (role == Role.PEEK || role.probes()))) {
      addScout(call.row());
    } else if (scout != Calls.NONE && role.receives() && (found || !role.polls())) {
      if (call.hasRow()) {
        links.calls.setScout(call.row(), scout);
      }
      scout = Calls.NONE;
    }
  }

  private void addScout(long row) {
    links.calls.doubt(row);
    scouts = scout == Calls.NONE || scouts == MOST_SCOUTS ? 1 : scouts + 1;
    if (scouts > 1) {
      links.calls.setScout(row, scout);
    }
    scout = row;
  }
}
