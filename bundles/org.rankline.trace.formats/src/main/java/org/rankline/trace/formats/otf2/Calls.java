package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.Oddity;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** The regions that one location is in, and what its MPI records said about each. */
final class Calls {
  private static final class Call {
    private int category;
    private long start;
    private long communicator;
    private final Text info = new Text();
    private final Text completed = new Text();
  }

  static final byte[] REQUEST = Text.ascii("request=");
  static final byte[] ROOT = Text.ascii("root=");
  static final byte[] BYTES = Text.ascii("bytes=");
  private static final byte[] COMPLETED = Text.ascii("completed=");

  /** How far down the stack a Leave is sought. */
  private static final int SEARCH = 256;

  /** Characters of info on one call, beyond which no more is noted. */
  private static final int MOST_INFO = Limits.TEXT / 2 - 100;

  private final TraceSink sink;
  private final int timeline;
  private Call[] stack = new Call[4];
  private int depth;

  Calls(TraceSink sink, int timeline) {
    this.sink = sink;
    this.timeline = timeline;
  }

  void enter(int category, long time) {
    if (depth == Limits.NESTING) {
      throw new Limits.Exceeded(Limits.NESTING, "regions inside each other");
    }
    if (depth == stack.length) {
      stack = Arrays.copyOf(stack, 2 * depth);
    }
    if (stack[depth] == null) {
      stack[depth] = new Call();
    }
    Call call = stack[depth++];
    call.category = category;
    call.start = time;
    call.communicator = 0;
    call.info.clear();
    call.completed.clear();
  }

  /** Ends the newest call of this category; false if that is before its start. */
  boolean leave(int category, long time) throws IOException {
    for (int at = depth - 1; at >= 0 && at >= depth - SEARCH; at--) {
      Call call = stack[at];
      if (call.category == category) {
        if (at < --depth) {
          System.arraycopy(stack, at + 1, stack, at, depth - at);
          stack[depth] = call;
        }
        sink.state(timeline, category, call.start, Math.max(call.start, time), value(call));
        return call.start <= time;
      }
    }
    sink.loose(Oddity.STRAY_END, timeline, category, time, 0, 0, 0);
    return true;
  }

  /** Says which communicator the innermost call uses. */
  void communicator(long number) {
    if (depth > 0) {
      stack[depth - 1].communicator = number;
    }
  }

  /** Adds a word such as {@code root=3} to the innermost call's info. */
  void note(byte[] key, long value) {
    if (depth > 0 && stack[depth - 1].info.length() < MOST_INFO) {
      stack[depth - 1].info.addWord(key, value);
    }
  }

  /** Says that the innermost call completed this send. */
  void completed(long request) {
    if (depth > 0) {
      Text completed = stack[depth - 1].completed;
      if (completed.length() == 0) {
        completed.addWord(COMPLETED, request);
      } else if (completed.length() < MOST_INFO) {
        completed.addItem(request);
      }
    }
  }

  /** Gives the sink the calls that never ended. */
  void finish() throws IOException {
    for (int at = 0; at < depth; at++) {
      Call call = stack[at];
      sink.loose(Oddity.UNFINISHED_STATE, timeline, call.category, call.start, 0, 0, value(call));
    }
  }

  private long value(Call call) throws IOException {
    Text text = call.info.length() == 0 ? call.completed : call.info;
    if (text.length() == 0) {
      return call.communicator;
    }
    if (text == call.info && call.completed.length() > 0) {
      text.addWords(call.completed);
    }
    return text.store(call.communicator, sink);
  }
}
