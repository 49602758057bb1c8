package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.formats.common.Pairing;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Puts what Rankline's recorder adds to a file into the info of its states and arrows. */
final class Notes {
  private record Route(long from, long to, int tag) {}

  private record Half(boolean send, int timeline, long time, long bytes, int request) {}

  private final TraceSink sink;
  private final Pairing pairing;
  private final int messages;
  private final Map<Route, Deque<Half>> waiting = new LinkedHashMap<>();
  private final ByteBuffer text = ByteBuffer.allocate(Limits.TEXT).position(Character.BYTES);
  private final ByteBuffer requests = ByteBuffer.allocate(2 * Long.BYTES);
  private final byte[] piece = new byte[RecorderNotes.TEXT_BYTES];
  private int waitingCount;
  private boolean afterCollective;

  // Of the next message or collective.
  private int request;
  private long bytes = -1;

  Notes(TraceSink sink, Pairing pairing) {
    this.sink = sink;
    this.pairing = pairing;
    messages = pairing.describeMessages(new InfoFormat("sendRequest=%l recvRequest=%l"));
  }

  void note(Records record) {
    if (record.integer(8) == RecorderNotes.TRANSFER) {
      request = record.integer(12);
      bytes =
          (long) record.integer(16) << Integer.SIZE | Integer.toUnsignedLong(record.integer(20));
    } else if (record.integer(8) == RecorderNotes.TEXT) {
      if (afterCollective) {
        append(new byte[] {' '});
        afterCollective = false;
      }
      record.bytes(12, piece);
      append(piece);
    }
  }

  void collective(Records record) {
    int root = record.integer(4);
    String words = (root < 0 ? "" : "root=" + root + " ") + "bytes=" + size(record.integer(8));
    append(words.getBytes(StandardCharsets.US_ASCII));
    afterCollective = true;
  }

  private void append(byte[] ascii) {
    for (int i = 0; i < ascii.length && ascii[i] != 0 && text.hasRemaining(); i++) {
      text.put(ascii[i]);
    }
  }

  private long size(int recorded) {
    long size = bytes < 0 ? Math.max(0, recorded) : Math.min(bytes, TraceSink.MAX_NUMBER);
    bytes = -1;
    return size;
  }

  /** The value of an event: its number with the text that came before it, if any did. */
  long value(long number, long otherwise) throws IOException {
    int length = text.position();
    if (length == Character.BYTES) {
      return otherwise;
    }
    text.putChar(0, (char) (length - Character.BYTES)).position(Character.BYTES);
    afterCollective = false;
    return sink.withInfo(number, text.array(), length);
  }

  /** Pairs as {@link Pairing} does, but keeps the request of each half. */
  void message(boolean send, int timeline, long time, long from, long to, int tag, int size)
      throws IOException {
    Half half = new Half(send, timeline, time, size(size), request);
    request = 0;
    Route route = new Route(from, to, tag);
    Deque<Half> queue = waiting.computeIfAbsent(route, key -> new ArrayDeque<>(1));
    if (queue.isEmpty() || queue.peek().send() == send) {
      queue.add(half);
      if (++waitingCount > Limits.PENDING) {
        throw new Limits.Exceeded(Limits.PENDING, "messages that wait for their other half");
      }
      return;
    }
    waitingCount--;
    Half sent = send ? half : queue.remove();
    Half received = send ? queue.remove() : half;
    if (queue.isEmpty()) {
      waiting.remove(route);
    }
    requests
        .clear()
        .putLong(Integer.toUnsignedLong(sent.request()))
        .putLong(Integer.toUnsignedLong(received.request()));
    long value = sink.withInfo(sent.bytes(), requests.array(), requests.capacity());
    sink.arrow(
        sent.timeline(), sent.time(), received.timeline(), received.time(), messages, tag, value);
  }

  /** Hands the halves that are left to the pairing, which reports them. */
  void finish() throws IOException {
    for (Map.Entry<Route, Deque<Half>> entry : waiting.entrySet()) {
      Route route = entry.getKey();
      for (Half half : entry.getValue()) {
        if (half.send()) {
          pairing.send(
              half.timeline(), half.time(), route.from(), route.to(), route.tag(), half.bytes());
        } else {
          pairing.receive(
              half.timeline(), half.time(), route.from(), route.to(), route.tag(), half.bytes());
        }
      }
    }
  }
}
