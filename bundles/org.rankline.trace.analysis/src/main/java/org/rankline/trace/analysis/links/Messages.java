package org.rankline.trace.analysis.links;

import java.io.IOException;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;

/** For each message, by sender, the four calls that carry it, as far as the trace tells them. */
public final class Messages extends TimelineRows {
  /** In place of a time or a row that the trace does not tell. */
  static final long UNKNOWN = Long.MIN_VALUE;

  private static final int SENDER = 0;
  private static final int BEGUN = 1;
  private static final int POSTED = 2;
  private static final int POSTER = 3;
  private static final int RECEIVING_CALL = 4;
  private static final int COMPLETING_CALL = 5;

  Messages(Query query) throws IOException {
    super(query, COMPLETING_CALL + 1, timeline -> query.count(timeline, DrawableKind.ARROWS));
  }

  long add(int sender) {
    return append(sender);
  }

  /** The timeline that began it. */
  int sender(long message) {
    return (int) get(message, SENDER);
  }

  // A word that was never set is 0, and reads as UNKNOWN.

  /** When the call that began the send, or gave up its last partition, was entered. */
  long begun(long message) {
    return get(message, BEGUN) ^ UNKNOWN;
  }

  void setBegun(long message, int timeline, long time) {
    set(message, SENDER, timeline);
    set(message, BEGUN, time ^ UNKNOWN);
  }

  /** When the call that posted the receive was entered. */
  long posted(long message) {
    return get(message, POSTED) ^ UNKNOWN;
  }

  int poster(long message) {
    return (int) get(message, POSTER);
  }

  void setPosted(long message, int timeline, long time) {
    set(message, POSTED, time ^ UNKNOWN);
    set(message, POSTER, timeline);
  }

  /** The row in {@link Calls} of the call that completed the receive. */
  long receivingCall(long message) {
    return get(message, RECEIVING_CALL) ^ UNKNOWN;
  }

  void setReceivingCall(long message, long row) {
    set(message, RECEIVING_CALL, row ^ UNKNOWN);
  }

  /** The same for the call that completed the send. */
  long completingCall(long message) {
    return get(message, COMPLETING_CALL) ^ UNKNOWN;
  }

  void setCompletingCall(long message, long row) {
    set(message, COMPLETING_CALL, row ^ UNKNOWN);
  }
}
