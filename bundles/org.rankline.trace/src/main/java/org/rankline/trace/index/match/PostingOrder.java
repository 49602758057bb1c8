package org.rankline.trace.index.match;

import static org.rankline.trace.index.match.KeyedQueues.NONE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.read.ThreadStream;

/**
 * Puts the message ends that one thread of a build is given into the order of their posting, which
 * is the order in which MPI matches them. A receive names its sender only when it completes, and a
 * send may yet be cancelled, so the ends wait on disk until all is read. In a trace without
 * requests nothing can change, and they go to the matcher at once.
 */
public final class PostingOrder implements Closeable {
  private static final int HEAP_WORDS = 1 << 18;
  private static final MessageEnd NOTHING = new MessageEnd();

  // The sides of a request; that of MPI_Isendrecv has both.
  private static final int SEND = 0;
  private static final int RECEIVE = 1;

  // The words of an open request.
  private static final int PLACE = KeyedQueues.VALUE;
  private static final int KIND = KeyedQueues.TIME;

  private final @Nullable MessageMatcher direct;
  private final EndLog log;

  /**
   * By process, request and side. A blocking receive has the negative of one more than its
   * timeline.
   */
  private final KeyedQueues open;

  /**
   * Keeps its working files in this folder.
   *
   * @param direct the matcher, if this thread may use it
   */
  public PostingOrder(Path folder, @Nullable MessageMatcher direct) throws IOException {
    this.direct = direct;
    open = new KeyedQueues(folder, HEAP_WORDS);
    log = new EndLog(folder);
  }

  /** A send begins. */
  public void send(MessageEnd end) throws IOException {
    end.kind = MessageEnd.Kind.SEND;
    if (end.request == 0) {
      pass(end);
    } else {
      take(end.process, end.request, SEND);
      begin(end, SEND);
    }
  }

  /**
   * A receive is posted. If it never completes, it still takes the message that it asks for. One
   * that a matched probe has posted keeps its place.
   */
  public void post(MessageEnd end) throws IOException {
    boolean wildcard = end.peer == ThreadStream.ANY || end.tag == ThreadStream.ANY;
    post(end, wildcard ? MessageEnd.Kind.WILDCARD : MessageEnd.Kind.POSTED);
  }

  /** A receive is posted, which takes no message unless it completes. */
  public void postUnknown(MessageEnd end) throws IOException {
    post(end, MessageEnd.Kind.NONE);
  }

  private void post(MessageEnd end, MessageEnd.Kind kind) throws IOException {
    end.unrecorded(1).kind = kind;
    if (open.first(end.process, key(end), RECEIVE) == NONE) {
      begin(end, RECEIVE);
    }
  }

  /** A receive completes. */
  public void receive(MessageEnd end) throws IOException {
    end.kind = MessageEnd.Kind.RECEIVE;
    int posted = log.isEmpty() ? NONE : take(end.process, key(end), RECEIVE);
    if (posted == NONE) {
      pass(end);
    } else {
      log.replace(open.get(posted, PLACE), end);
    }
  }

  /** A receive completes with a message that is not to be paired. */
  public void release(MessageEnd end) throws IOException {
    withdraw(end, RECEIVE);
  }

  /** A send can no longer be cancelled. */
  public void complete(int process, long request) {
    take(process, request, SEND);
  }

  /** The request of this end, or else its thread's blocking receive, moved no message. */
  public void cancel(MessageEnd end) throws IOException {
    withdraw(end, SEND);
    withdraw(end, RECEIVE);
  }

  private void withdraw(MessageEnd end, int side) throws IOException {
    int entry = take(end.process, key(end), side);
    if (entry != NONE) {
      log.replace(open.get(entry, PLACE), NOTHING);
    }
  }

  /** The processes given so far will have no more ends. */
  public void endProcess() {
    log.cut();
  }

  /** Ends the reading, and notes which processes have a wildcard still open. */
  EndLog finish(OpenWildcards wildcards) throws IOException {
    open.forEach(
        entry -> {
          if (open.get(entry, KIND) == MessageEnd.Kind.WILDCARD.ordinal()) {
            wildcards.add((int) open.get(entry, KeyedQueues.A));
          }
        });
    open.close();
    log.finish();
    return log;
  }

  private void pass(MessageEnd end) throws IOException {
    if (direct != null && log.isEmpty()) {
      direct.add(end);
    } else {
      log.append(end);
    }
  }

  private void begin(MessageEnd end, int side) throws IOException {
    int entry = open.add(end.process, key(end), side, end.timeline);
    open.set(entry, KIND, end.kind.ordinal());
    open.set(entry, PLACE, log.append(end));
  }

  private int take(int process, long key, int side) {
    int entry = open.first(process, key, side);
    if (entry != NONE) {
      open.remove(entry);
    }
    return entry;
  }

  private static long key(MessageEnd end) {
    return end.request == 0 ? -1L - end.timeline : end.request;
  }

  @Override
  public void close() throws IOException {
    open.close();
    log.close();
  }
}
