package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.read.TraceSink;

/** Pairs the n-th send of a sender, receiver, communicator and tag with the n-th such receive. */
final class Messages {
  private static final InfoFormat REQUESTS = new InfoFormat("sendRequest=%l recvRequest=%l");

  /** EZTrace logs no end of MPI_Irecv, so a long run has any number of sends that wait for ever. */
  private static final int MOST_WAITING = 1_000_000;

  private final TraceSink sink;
  private final int category;
  private final ByteBuffer info = ByteBuffer.allocate(2 * Long.BYTES);

  /** The first half of each list, with the list that was left alone the longest first. */
  private final Chains<Half> waiting = new Chains<>();

  private int count;
  private boolean overflowed;

  Messages(TraceSink sink) {
    this.sink = sink;
    category = sink.newCategory();
    sink.define(category, new Category("message", Shape.ARROW, 0xFFFFFF, "", REQUESTS));
  }

  void add(Half half) throws IOException {
    int hash = half.envelopeHash();
    Half first = waiting.chain(hash);
    while (first != null && !first.isLike(half)) {
      first = first.chained;
    }
    if (first != null) {
      waiting.remove(first);
    }
    if (first != null && first.send != half.send) {
      count--;
      if (first.next != null) {
        first.next.last = first.last;
        waiting.add(first.next, hash);
        first.next = null; // A send may live on as a request, and must not hold later ones.
      }
      first.last = null;
      arrow(half.send ? half : first, half.send ? first : half);
      return;
    }
    if (first == null) {
      first = half;
    } else {
      first.last.next = half;
    }
    first.last = half;
    waiting.add(first, hash);
    if (++count > MOST_WAITING) {
      overflowed = true;
      giveUpOldest();
    }
  }

  /** Gives the sink what is left, as loose halves. */
  void finish() throws IOException {
    while (waiting.size() > 0) {
      giveUpOldest();
    }
    if (overflowed) {
      sink.warn(
          String.format(
              Locale.ROOT,
              "more than %,d messages lacked their other half at once; the oldest are shown as"
                  + " unmatched, and later ones may be paired wrongly",
              MOST_WAITING));
    }
  }

  private void arrow(Half send, Half receive) throws IOException {
    long value = send.bytes;
    if (send.request != 0 || receive.request != 0) {
      info.putLong(0, send.request).putLong(Long.BYTES, receive.request);
      value = sink.withInfo(value, info.array(), info.capacity());
    }
    sink.arrow(send.timeline, send.time, receive.timeline, receive.time, category, send.tag, value);
  }

  private void giveUpOldest() throws IOException {
    Half first = waiting.oldest();
    waiting.remove(first);
    for (Half half = first; half != null; half = half.next) {
      Oddity kind = half.send ? Oddity.UNMATCHED_SEND : Oddity.UNMATCHED_RECEIVE;
      int peer = half.send ? half.to : half.from;
      sink.loose(kind, half.timeline, category, half.time, peer, half.tag, half.bytes);
      count--;
    }
  }
}
