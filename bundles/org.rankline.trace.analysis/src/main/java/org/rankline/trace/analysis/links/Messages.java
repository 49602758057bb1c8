package org.rankline.trace.analysis.links;

import java.io.IOException;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;

/** For each message, by sender, the four calls that carry it, as far as the trace tells them. */
public final class Messages extends TimelineRows {
  /** In place of a time or a row that the trace does not tell. */
  static final long UNKNOWN = Long.MIN_VALUE;

  // Each end has a time, and a word with one more than its call's row above its timeline.
  private static final int BEGUN = 0;
  private static final int SENDER = 1;
  private static final int POSTED = 2;
  private static final int RECEIVER = 3;
  private static final int TIMELINE_BITS = 24;
  private static final long TIMELINE = (1L << TIMELINE_BITS) - 1;

  Messages(Query query) throws IOException {
    super(query, RECEIVER + 1, timeline -> query.count(timeline, DrawableKind.ARROWS));
  }

  /** The timeline that began it. */
  int sender(long message) {
    return (int) (get(message, SENDER) & TIMELINE);
  }

  // A word that was never set is 0, and reads as UNKNOWN.

  /** When the call that began the send, or gave up its last partition, was entered. */
  long begun(long message) {
    return get(message, BEGUN) ^ UNKNOWN;
  }

  void setBegun(long message, int timeline, long time) {
    set(message, BEGUN, time ^ UNKNOWN);
    setTimeline(message, SENDER, timeline);
  }

  /** When the call that posted the receive was entered. */
  long posted(long message) {
    return get(message, POSTED) ^ UNKNOWN;
  }

  int poster(long message) {
    return (int) (get(message, RECEIVER) & TIMELINE);
  }

  void setPosted(long message, int timeline, long time) {
    set(message, POSTED, time ^ UNKNOWN);
    setTimeline(message, RECEIVER, timeline);
  }

  /** The row in {@link Calls} of the call that completed the receive. */
  long receivingCall(long message) {
    return call(message, RECEIVER);
  }

  void setReceivingCall(long message, long row) {
    setCall(message, RECEIVER, row);
  }

  /** The same for the call that completed the send. */
  long completingCall(long message) {
    return call(message, SENDER);
  }

  void setCompletingCall(long message, long row) {
    setCall(message, SENDER, row);
  }

  private long call(long message, int end) {
    long stored = get(message, end) >>> TIMELINE_BITS;
    return stored == 0 ? UNKNOWN : stored - 1;
  }

  private void setCall(long message, int end, long row) {
    set(message, end, row + 1 << TIMELINE_BITS | get(message, end) & TIMELINE);
  }

  private void setTimeline(long message, int end, int timeline) {
    set(message, end, get(message, end) & ~TIMELINE | timeline);
  }
}
