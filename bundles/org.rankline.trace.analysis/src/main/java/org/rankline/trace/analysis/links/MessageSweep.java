package org.rankline.trace.analysis.links;

import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;

/** Ties each of a timeline's message ends to the call that holds it. */
final class MessageSweep {
  private final Links links;
  private final RankState rank;
  private final CurrentCall call;
  private final Cursor state;
  private final int timeline;

  /** Whether all its messages are matched, so that a call without one is with MPI_PROC_NULL. */
  private final boolean complete;

  private long nextSend;
  private long nextReceive;

  MessageSweep(Links links, RankState rank, CurrentCall call, boolean complete) {
    this.complete = complete;
    this.links = links;
    this.rank = rank;
    this.call = call;
    state = call.state;
    timeline = call.timeline;
    nextSend = links.sends.first(timeline);
    nextReceive = links.receives.first(timeline);
  }

  /** The call is a collective. The oldest MPE also logs the messages that one is made of. */
  void passOver() {
    MessageEnds sends = links.sends;
    for (; nextSend < sends.end(timeline) && sends.time(nextSend) < state.end(); nextSend++) {
      if (sends.time(nextSend) >= state.start()) {
        links.inner.increment();
      }
    }
  }

  void visit() {
    Role role = call.role;
    switch (role) {
      case BEGIN_RECEIVE, START, PROBE, POLL_PROBE -> {
        if (state.hasInfo()) {
          readRecords();
        }
      }
      case PREPARE_SEND ->
          rank.partitions.prepare(links.roles.isPartitioned(state.category()), state.number());
      case READY -> {
        for (long message : rank.partitions.messages(state.number())) {
          links.messages.setBegun(message, timeline, state.start());
        }
      }
      case FLUSH_BUFFER -> flushBuffer();
      default -> {}
    }
    if (role.sends()) {
      nextSend = take(links.sends, nextSend);
    }
    if (role.receives()) {
      nextReceive = take(links.receives, nextReceive);
    }
    boolean blocks = role == Role.SEND || role == Role.RECEIVE || role == Role.EXCHANGE;
    if (blocks && !call.hasRow() && !complete && !links.roles.isBuffered(state.category())) {
      call.doubt();
    }
  }

  private void readRecords() {
    for (CallRecords record = state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.POST) {
        rank.receives.put(record.request(), new RankState.Post(timeline, state.start()));
        rank.probes.posted(record);
      } else if (record.type() == CallRecords.Type.PROBED) {
        call.doubt();
        rank.probes.found(call.row(), state.start(), record);
      }
    }
  }

  private void flushBuffer() {
    for (Long message = rank.buffered.poll(); message != null; message = rank.buffered.poll()) {
      links.partners.add(call.row(), message, WaitPattern.LATE_RECEIVER);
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
        full = !call.role.takesMany() || sending && time < state.end();
        long message = ends.message(next);
        if (sending) {
          send(message, links.requests.ofSend(message));
        } else {
          receive(message, links.requests.ofReceive(message));
        }
      }
    }
    return next;
  }

  private void send(long message, long request) {
    links.messages.setBegun(message, timeline, state.start());
    if (call.role == Role.SEND || call.role == Role.EXCHANGE) {
      links.messages.setCompletingCall(message, call.row());
    } else if (request != 0) {
      rank.sends.put(request, message);
    }
    if (links.roles.isBuffered(state.category())) {
      rank.buffer(message);
    } else if (call.role == Role.START) {
      rank.partitions.start(state, request, message);
    }
  }

  private void receive(long message, long request) {
    links.messages.setReceivingCall(message, call.row());
    long posted = state.start();
    if (!call.role.completes()) {
      links.messages.setPosted(message, timeline, posted);
    } else if (!rank.receives.isEmpty()) {
      RankState.Post post = rank.receives.remove(request);
      if (post != null) {
        posted = post.enter();
        links.messages.setPosted(message, post.timeline(), posted);
      }
    }
    for (long probe : rank.probes.received(state, request, posted)) {
      links.partners.add(probe, message, WaitPattern.LATE_SENDER);
    }
  }

  /** The call ends this request, which may be a send's. */
  void complete(long request) {
    Long message = rank.sends.remove(request);
    if (message != null) {
      links.messages.setCompletingCall(message, call.row());
      rank.partitions.complete(message);
    }
  }
}
