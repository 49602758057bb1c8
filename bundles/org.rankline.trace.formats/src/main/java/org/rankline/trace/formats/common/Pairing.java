package org.rankline.trace.formats.common;

import java.io.IOException;
import java.util.function.LongToIntFunction;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.read.TraceSink;

/**
 * Makes states and arrows of point records, which it must be given in the order they were logged.
 * An end closes the newest start of its timeline, category and communicator. The n-th send from one
 * address to another with some tag meets the n-th such receive, whichever comes first. An address
 * is any number by which the reader knows a process.
 */
public final class Pairing {
  /** As the value of an end: the state has the value of its start. */
  public static final long VALUE_OF_START = -1;

  // The third word of a message's key is one of these, with its tag.
  private static final int SEND = 1;
  private static final int RECEIVE = 2;

  private final TraceSink sink;
  private final Halves waiting = new Halves();
  private final Starts starts = new Starts(waiting);
  private final int messages;

  /** Defines the category of messages in the sink. */
  public Pairing(TraceSink sink) {
    this.sink = sink;
    messages = sink.newCategory();
    sink.define(messages, new Category("message", Shape.ARROW, 0xFFFFFF));
  }

  /** Gives messages an info format, for a reader that draws some itself; returns their category. */
  public int describeMessages(InfoFormat info) {
    sink.define(messages, new Category("message", Shape.ARROW, 0xFFFFFF, "", info));
    return messages;
  }

  /** Opens a state; its value is the communicator, or what the sink made of that and some info. */
  public void start(int timeline, int category, long communicator, long time, long value) {
    starts.add(timeline, category, communicator, time, value);
  }

  /**
   * Closes a state.
   *
   * @return false if the state ends before it starts; it is then given no length
   */
  public boolean end(int timeline, int category, long communicator, long time, long value)
      throws IOException {
    if (!starts.take(timeline, category, communicator)) {
      long own = value == VALUE_OF_START ? communicator : value;
      sink.loose(Oddity.STRAY_END, timeline, category, time, 0, 0, own);
      return true;
    }
    long start = starts.time;
    long chosen = value == VALUE_OF_START ? starts.value : value;
    sink.state(timeline, category, start, Math.max(start, time), chosen);
    return start <= time;
  }

  /** A send on this timeline. The arrow has its bytes. */
  public void send(int timeline, long time, long from, long to, int tag, long bytes)
      throws IOException {
    int half = waiting.take(from, to, Keys.of(RECEIVE, tag));
    if (half == Halves.NONE) {
      waiting.add(from, to, Keys.of(SEND, tag), false, timeline, time, bytes);
    } else {
      sink.arrow(timeline, time, waiting.timeline(half), waiting.time(half), messages, tag, bytes);
    }
  }

  /** A receive on this timeline. Its bytes matter only if it stays unmatched. */
  public void receive(int timeline, long time, long from, long to, int tag, long bytes)
      throws IOException {
    int half = waiting.take(from, to, Keys.of(SEND, tag));
    if (half == Halves.NONE) {
      waiting.add(from, to, Keys.of(RECEIVE, tag), false, timeline, time, bytes);
    } else {
      long sent = waiting.time(half);
      sink.arrow(waiting.timeline(half), sent, timeline, time, messages, tag, waiting.value(half));
    }
  }

  /** Gives the sink what is left, as loose halves; {@code process} translates an address. */
  public void finish(LongToIntFunction process) throws IOException {
    starts.spill();
    for (int half : waiting.remaining()) {
      int timeline = waiting.timeline(half);
      long time = waiting.time(half);
      long value = waiting.value(half);
      int kind = Keys.high(waiting.keyC(half));
      if (waiting.keyC(half) == Starts.KEY) {
        int category = Keys.low(waiting.keyA(half));
        sink.loose(Oddity.UNFINISHED_STATE, timeline, category, time, 0, 0, value);
      } else {
        Oddity oddity = kind == SEND ? Oddity.UNMATCHED_SEND : Oddity.UNMATCHED_RECEIVE;
        int peer = process.applyAsInt(kind == SEND ? waiting.keyB(half) : waiting.keyA(half));
        sink.loose(oddity, timeline, messages, time, peer, Keys.low(waiting.keyC(half)), value);
      }
    }
  }
}
