package org.rankline.trace.index.match;

import static org.rankline.trace.index.match.KeyedQueues.A;
import static org.rankline.trace.index.match.KeyedQueues.B;
import static org.rankline.trace.index.match.KeyedQueues.C;
import static org.rankline.trace.index.match.KeyedQueues.NONE;
import static org.rankline.trace.index.match.KeyedQueues.REQUEST;
import static org.rankline.trace.index.match.KeyedQueues.TIME;
import static org.rankline.trace.index.match.KeyedQueues.VALUE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.index.store.IndexLayout;

/**
 * Pairs the n-th send of a sender, receiver, communicator and tag with the n-th such receive,
 * whichever comes first. It must be given each process's ends in the order of their posting.
 */
public final class MessageMatcher implements Closeable {
  private static final int HEAP_WORDS = 1 << 22;

  /** Kept in the place of the request of an end of that kind. */
  private static final long POSTED = -1;

  /** Takes the results. The ends are good only during the call. */
  public interface Output {
    void matched(MessageEnd send, MessageEnd receive) throws IOException;

    /** An end whose partner is not in the trace, and is known to lie in a gap or not. */
    void unmatched(MessageEnd end, boolean inGap) throws IOException;

    void warn(String message);
  }

  private final Output output;
  private final KeyedQueues waiting;
  private final MessageEnd other = new MessageEnd();

  /** Keeps its working files in this folder. */
  public MessageMatcher(Path folder, Output output) throws IOException {
    this.output = output;
    waiting = new KeyedQueues(folder, HEAP_WORDS);
  }

  /** Takes a send or a receive, which it may change. */
  void add(MessageEnd end) throws IOException {
    long processes = IndexLayout.pair(end.sender(), end.receiver());
    long wanted = IndexLayout.pair(end.isSend() ? 0 : 1, end.tag);
    int partner = waiting.first(processes, end.communicator, wanted);
    for (; partner != NONE; partner = waiting.first(processes, end.communicator, wanted)) {
      if (meet(end, partner)) {
        return;
      }
    }
    long own = IndexLayout.pair(end.isSend() ? 1 : 0, end.tag);
    int entry = waiting.add(processes, end.communicator, own, end.timeline);
    waiting.set(entry, TIME, end.time);
    waiting.set(entry, VALUE, end.bytes);
    waiting.set(entry, REQUEST, end.kind == MessageEnd.Kind.POSTED ? POSTED : end.request);
  }

  /** Returns whether the end is used up; one that stands for many may not be. */
  private boolean meet(MessageEnd end, int partner) throws IOException {
    load(partner);
    if (end.isRecorded() && other.isRecorded()) {
      waiting.remove(partner);
      output.matched(end.isSend() ? end : other, end.isSend() ? other : end);
      return true;
    }
    boolean shown = end.isRecorded() || other.isRecorded();
    long count = shown ? 1 : Math.min(end.bytes, other.bytes);
    if (shown) {
      MessageEnd hidden = end.isRecorded() ? other : end;
      output.unmatched(end.isRecorded() ? end : other, hidden.kind != MessageEnd.Kind.POSTED);
    }
    if (other.isRecorded() || other.bytes == count) {
      waiting.remove(partner);
    } else {
      waiting.set(partner, VALUE, other.bytes - count);
    }
    if (end.isRecorded()) {
      return true;
    }
    end.bytes -= count;
    return end.bytes == 0;
  }

  private void load(int entry) {
    int sender = (int) (waiting.get(entry, A) >> Integer.SIZE);
    int receiver = (int) waiting.get(entry, A);
    boolean send = waiting.get(entry, C) >> Integer.SIZE != 0;
    other.kind = send ? MessageEnd.Kind.SEND : MessageEnd.Kind.RECEIVE;
    other.on(send ? sender : receiver, waiting.timeline(entry));
    other.peer = send ? receiver : sender;
    other.communicator = waiting.get(entry, B);
    other.tag = (int) waiting.get(entry, C);
    other.time = waiting.get(entry, TIME);
    other.bytes = waiting.get(entry, VALUE);
    other.request = waiting.get(entry, REQUEST);
    if (other.request == POSTED) {
      other.kind = MessageEnd.Kind.POSTED;
    }
  }

  /**
   * Matches the ends that these kept, and reports all that are left as unmatched.
   *
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public void finish(List<PostingOrder> orders, Progress progress) throws IOException {
    List<EndLog> logs = new ArrayList<>();
    OpenWildcards wildcards = new OpenWildcards(output);
    for (PostingOrder order : orders) {
      logs.add(order.finish(wildcards));
    }
    if (wildcards.exist()) {
      EndLog.replay(logs, progress, wildcards::count);
    }
    EndLog.replay(
        logs,
        progress,
        end -> {
          if (wildcards.settle(end)) {
            add(end);
          }
        });
    wildcards.report();
    waiting.forEach(
        entry -> {
          progress.checkCancelled();
          load(entry);
          if (other.isRecorded()) {
            output.unmatched(other, false);
          }
        });
  }

  @Override
  public void close() throws IOException {
    waiting.close();
  }
}
