package org.rankline.trace.recorder;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.rankline.trace.recorder.Groups.Seat;

/** Turns the records of one thread of one rank into CLOG2's. */
final class Strand {
  private static final byte[] NO_INFO = {};
  private static final int MOST_LISTED = 2500;
  private static final int MOST_PENDING = 4096;
  private static final int MOST_SHOWN = 4;
  private static final int COMPLETION = 1;

  /** A call that has not returned, and what is known of it so far. */
  private static final class Open {
    final List<Integer> begun = new ArrayList<>();
    final List<Integer> completed = new ArrayList<>();
    final List<String> blocking = new ArrayList<>();
    Legend.Call call;
    Seat seat;
    int root;
    long bytes = -1;
  }

  final int rank;
  final int thread;

  /** Of the record that is next. */
  long time;

  private final Survey survey;
  private final Legend legend;
  private final Clog2Writer out;
  private final LogRecords record;
  private final Deque<Open> open = new ArrayDeque<>();
  private final Map<Integer, String> pending;

  /** The threads of a rank share {@code pending}, its unfinished transfers by request. */
  Strand(
      Survey survey,
      int thread,
      Legend legend,
      Clog2Writer out,
      Map<Integer, String> pending,
      int bufferBytes) {
    this.survey = survey;
    this.thread = thread;
    this.legend = legend;
    this.out = out;
    this.pending = pending;
    rank = survey.log.rank;
    Survey.Extent extent = survey.threads.get(thread);
    record = new LogRecords(survey.log, extent.from, extent.to, bufferBytes);
  }

  /** Moves to the thread's next record, if it has one. */
  boolean next() throws IOException {
    while (record.next()) {
      if (record.thread() == thread && isEvent(record.type())) {
        time = record.time();
        return true;
      }
    }
    return false;
  }

  private static boolean isEvent(int type) {
    return type >= LogRecords.ENTER && type <= LogRecords.COLLECTIVE
        || type == LogRecords.USER_EVENT;
  }

  /** Writes the record, and returns its length. */
  int write() throws IOException {
    switch (record.type()) {
      case LogRecords.ENTER -> enter();
      case LogRecords.LEAVE -> leave(1);
      case LogRecords.IDLE -> leave(record.wide(0));
      case LogRecords.SEND -> {
        if (record.integer(3) == 0 || !survey.cancelled.contains(record.integer(3))) {
          message(true);
        }
        begin("send to ");
      }
      case LogRecords.POST -> begin("receive from ");
      case LogRecords.RECEIVE -> {
        message(false);
        pending.remove(record.integer(3));
        if (!open.isEmpty()) {
          open.peek().blocking.clear();
        }
      }
      case LogRecords.COMPLETE -> {
        pending.remove(record.integer(0));
        if (!open.isEmpty()) {
          open.peek().completed.add(record.integer(0));
        }
      }
      case LogRecords.CANCELLED -> pending.remove(record.integer(0));
      case LogRecords.COLLECTIVE -> collective();
      default -> out.event(survey.seat(record.integer(1)), record.integer(0), record.tail());
    }
    return record.length();
  }

  private void enter() throws IOException {
    Open state = new Open();
    state.call = survey.calls.get(record.call());
    if (state.call == null) {
      throw new IOException(survey.log.path + ": byte " + record.offset() + ": a call has no name");
    }
    state.seat = survey.seat(record.integer(0));
    open.push(state);
    out.event(state.seat, legend.start(state.call), NO_INFO);
  }

  private void leave(long polls) throws IOException {
    Open state = open.poll();
    if (state == null) {
      return;
    }
    int event = legend.start(state.call);
    if (state.bytes >= 0) {
      out.collective(state.seat, event, state.root, state.bytes);
    }
    if (polls > 1 || !state.begun.isEmpty() || !state.completed.isEmpty()) {
      String words =
          list(" request=", state.begun)
              + list(" completed=", state.completed)
              + (polls > 1 ? " polls=" + polls : "");
      out.words(state.seat, words.strip());
    }
    out.event(state.seat, event + 1, NO_INFO);
  }

  private static String list(String word, List<Integer> requests) {
    StringJoiner text = new StringJoiner(",", word, "").setEmptyValue("");
    for (int request : requests.subList(0, Math.min(requests.size(), MOST_LISTED))) {
      text.add(Integer.toUnsignedString(request));
    }
    return text.toString();
  }

  private void message(boolean send) throws IOException {
    out.message(
        survey.seat(record.integer(0)),
        send,
        record.integer(1),
        record.integer(2),
        record.wide(2),
        record.integer(3));
  }

  private void collective() {
    Open state = open.peek();
    if (state != null) {
      state.root = record.integer(1);
      state.bytes = Math.max(0, record.wide(2));
      if (record.integer(3) != 0) {
        state.begun.add(record.integer(3));
        remember(record.integer(3), state.call.name());
      }
    }
  }

  private void begin(String action) {
    Open state = open.peek();
    int request = record.integer(3);
    if (state != null && request != 0) {
      state.begun.add(request);
    }
    if (state != null && survey.log.wasCutShort()) {
      int peer = record.integer(1);
      int tag = record.integer(2);
      String words =
          action
              + (peer < 0
                  ? "any rank"
                  : "rank " + survey.seat(record.integer(0)).remote().worldRank(peer))
              + (tag < 0 ? " with any tag" : " with tag " + tag);
      if (request == 0) {
        state.blocking.add(words);
      } else {
        remember(request, words);
      }
    }
  }

  private void remember(int request, String words) {
    if (survey.log.wasCutShort() && pending.size() < MOST_PENDING) {
      pending.put(request, words);
    }
  }

  /**
   * Marks the call that the thread never returned from. Its state stays open, and since MPE's tools
   * drop such a state, an event names it too.
   *
   * @return such as {@code MPI_Recv (receive from rank 1 with tag 5)}
   */
  Optional<String> finish(Set<Legend.Call> defined) throws IOException {
    Open state = open.peek();
    if (state == null || !survey.log.wasCutShort()) {
      return Optional.empty();
    }
    Collection<String> awaited =
        state.call.family() == COMPLETION ? pending.values() : state.blocking;
    String words =
        awaited.stream().limit(MOST_SHOWN).collect(Collectors.joining("; "))
            + (awaited.size() > MOST_SHOWN ? "; and more" : "");
    if (state.call.family() == COMPLETION && !words.isEmpty()) {
      words = "pending: " + words;
    }
    int event = legend.endedIn(state.call);
    if (defined.add(state.call)) {
      out.defineEvent(event, "Ended in " + state.call.name(), "red", "%s");
    }
    if (state.bytes >= 0) {
      out.collective(state.seat, event, state.root, state.bytes);
    }
    out.words(state.seat, words);
    out.event(state.seat, event, NO_INFO);
    return Optional.of(state.call.name() + (words.isEmpty() ? "" : " (" + words + ")"));
  }
}
