package org.rankline.trace.export.records;

import java.util.HashSet;
import java.util.Set;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.mpi.MpiCall;

/**
 * The message ends that belong in a call, which decides for one at the very time that a call ends
 * and the next begins. The call's records tell, or else what such a call does.
 */
final class Claims {
  private final Set<Long> requests = new HashSet<>();
  private long sends;
  private long receives;

  Claims(Call call) {
    for (CallRecord record : call.records()) {
      boolean send = record.type() == CallRecords.Type.SEND;
      if (!send && record.type() != CallRecords.Type.RECEIVE) {
        continue;
      }
      if (record.request() != 0) {
        requests.add(record.request());
      } else if (send) {
        sends++;
      } else {
        receives++;
      }
    }
    if (call.records().isEmpty() && call.mpi() != null) {
      expect(call.mpi());
    }
  }

  private void expect(MpiCall call) {
    switch (call.role()) {
      case SEND -> sends = call.mode() == MpiCall.Mode.PERSISTENT ? 0 : 1;
      case RECEIVE -> receives = call.mode() == MpiCall.Mode.BLOCKING ? 1 : 0;
      case EXCHANGE -> {
        sends = 1;
        receives = 1;
      }
      case START -> sends = Long.MAX_VALUE;
      case WAIT_ALL, WAIT_ANY, WAIT_SOME -> receives = Long.MAX_VALUE;
      default -> {
        // It moves no message.
      }
    }
  }

  /** Whether the end is the call's; it then counts as written. */
  boolean take(MessageEnd end) {
    if (end.request() != 0) {
      return requests.remove(end.request());
    }
    return (end.send() ? sends-- : receives--) > 0;
  }
}
