package org.rankline.trace.analysis.links;

import java.util.Map;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;

/**
 * A rank's probes whose messages it has not received yet. A probe found the message that goes to
 * the first receive which is posted after it, and gets one with the same envelope.
 */
final class Probes {
  private static final long[] NONE = {};

  private record Envelope(long communicator, int peer, int tag) {
    Envelope(CallRecords record) {
      this(record.communicator(), record.peer(), record.tag());
    }
  }

  /** The rows of the first and the last probe that found a message, and the entry of the first. */
  private record Find(long first, long last, long time) {
    Find then(Find later) {
      return new Find(first, later.last, time);
    }
  }

  private final Map<Envelope, Find> unclaimed = new Recent<>();
  private final Map<Long, Find> byRequest = new Recent<>();

  void found(long row, long time, CallRecords record) {
    Envelope envelope = new Envelope(record);
    unclaimed.merge(envelope, new Find(row, row, time), Find::then);
    if (record.request() != 0) {
      byRequest.put(record.request(), unclaimed.remove(envelope));
    }
  }

  /** A receive is posted. With a wildcard, its message is known only when it ends. */
  void posted(CallRecords record) {
    if (!unclaimed.isEmpty() && record.request() != 0) {
      byRequest.computeIfAbsent(record.request(), key -> unclaimed.remove(new Envelope(record)));
    }
  }

  /** The rows of the probes that found what this call receives for a request, or for 0. */
  long[] received(Cursor call, long request, long posted) {
    Find find = byRequest.isEmpty() ? null : byRequest.remove(request);
    if (find == null && !unclaimed.isEmpty()) {
      find = claim(call, request, posted);
    }
    return find == null ? NONE : new long[] {find.first, find.last};
  }

  private Find claim(Cursor call, long request, long posted) {
    for (CallRecords record = call.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.RECEIVE && record.request() == request) {
        Envelope envelope = new Envelope(record);
        Find find = unclaimed.get(envelope);
        return find != null && find.time <= posted ? unclaimed.remove(envelope) : null;
      }
    }
    return null;
  }
}
