package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;

/** Gives calls their waits for the other ends of messages. */
final class Partners implements Closeable {
  private static final int CALL = 0;
  private static final int MESSAGE = 1;
  private static final int PATTERN = 2;

  /** The calls that need a message and hold neither end: probes, and flushes of the buffer. */
  private final GrowingRows others;

  private long sendersKnown;
  private long receiversKnown;

  Partners(Query query) {
    others = new GrowingRows(query, PATTERN + 1);
  }

  /** Notes that a probe found this message, or that a flush of the buffer needs its receive. */
  void add(long call, long message, WaitPattern pattern) {
    others.add(call, message, pattern.ordinal());
  }

  long steps(Messages messages) {
    return messages.room() + others.size();
  }

  void match(Messages messages, Calls calls, StepProgress bar) {
    for (long message = 0; message < messages.room(); message++) {
      bar.step(message);
      long receiving = messages.receivingCall(message);
      if (receiving != Messages.UNKNOWN && lateSender(messages, message, calls, receiving)) {
        sendersKnown++;
      }
      long completing = messages.completingCall(message);
      if (completing != Messages.UNKNOWN && lateReceiver(messages, message, calls, completing)) {
        receiversKnown++;
      }
    }
    for (long row = 0; row < others.size(); row++) {
      bar.step(messages.room() + row);
      long message = others.get(row, MESSAGE);
      long call = others.get(row, CALL);
      long begun = messages.begun(message);
      if (others.get(row, PATTERN) == WaitPattern.LATE_RECEIVER.ordinal()) {
        lateReceiver(messages, message, calls, call);
      } else if (begun != Messages.UNKNOWN) {
        calls.found(call, WaitPattern.LATE_SENDER, begun, messages.sender(message), false);
      }
    }
  }

  /** Returns whether the trace tells. */
  private static boolean lateSender(Messages messages, long message, Calls calls, long call) {
    long begun = messages.begun(message);
    if (begun == Messages.UNKNOWN) {
      calls.doubt(call);
      return false;
    }
    calls.waits(call, WaitPattern.LATE_SENDER, begun, messages.sender(message), false);
    return true;
  }

  private static boolean lateReceiver(Messages messages, long message, Calls calls, long call) {
    long posted = messages.posted(message);
    if (posted == Messages.UNKNOWN) {
      calls.doubt(call);
      return false;
    }
    // A send that had returned by then waited for nothing.
    long needed = posted < calls.leave(call) ? posted : Long.MIN_VALUE;
    calls.waits(call, WaitPattern.LATE_RECEIVER, needed, messages.poster(message), false);
    return true;
  }

  long sendersKnown() {
    return sendersKnown;
  }

  long receiversKnown() {
    return receiversKnown;
  }

  @Override
  public void close() throws IOException {
    others.close();
  }
}
