package org.rankline.trace.export.records;

import org.rankline.trace.index.store.CallRecords;

/**
 * A copy of one of a state's {@link CallRecords}.
 *
 * @param communicator or window
 * @param peer or root, or target
 * @param detail a tag, a count, or 1 for an exclusive lock
 */
public record CallRecord(
    CallRecords.Type type, long communicator, int peer, long detail, long bytes, long request) {
  static CallRecord of(CallRecords at) {
    return new CallRecord(
        at.type(), at.communicator(), at.peer(), at.count(), at.bytes(), at.request());
  }

  /** Whether it takes a place in the order of receives, for a request. */
  public boolean posts() {
    return request != 0 && (type == CallRecords.Type.POST || type == CallRecords.Type.PROBED);
  }

  /** Whether it begins a collective whose communicator is known. */
  public boolean isCollective() {
    return type == CallRecords.Type.COLLECTIVE && communicator != CallRecords.UNKNOWN;
  }
}
