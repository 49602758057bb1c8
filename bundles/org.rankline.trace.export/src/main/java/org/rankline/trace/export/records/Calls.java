package org.rankline.trace.export.records;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankline.trace.Capability;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.mpi.MpiCall;

/**
 * Makes the calls of one thread. Of those outside the range it remembers what the others need in
 * order to keep their partners: how many collectives there were, and which receives are posted.
 */
final class Calls {
  /** Shared out among the timelines, since a trace may end none of its requests. */
  private static final int POSTS = 1 << 20;

  private final Excerpt excerpt;
  private final Map<Long, Long> hiddenCollectives = new HashMap<>();
  private final Set<Long> hiddenPosts = new LinkedHashSet<>();

  Calls(Excerpt excerpt) {
    this.excerpt = excerpt;
  }

  /** The state at the cursor. */
  Call make(Cursor state, long end) {
    List<CallRecord> records = new ArrayList<>();
    for (CallRecord record : records(state)) {
      Long hidden = record.isCollective() ? hiddenCollectives.remove(record.communicator()) : null;
      if (hidden != null) {
        records.add(
            new CallRecord(
                record.type(),
                record.communicator(),
                record.peer(),
                record.detail() + hidden,
                record.bytes(),
                record.request()));
      } else if (record.bytes() != CallRecords.UNKNOWN
          || record.type() != CallRecords.Type.COLLECTIVE
          || excerpt.overview().has(Capability.COMMUNICATORS)) {
        records.add(record);
      }
    }
    return new Call(
        state.category(),
        state.start(),
        end,
        state.communicator(),
        state.site(),
        excerpt.mpiCall(state.category()),
        state.infoBytes(),
        records);
  }

  /** Passes over a call outside the range. */
  void hide(List<CallRecord> records, long start) {
    boolean before = start < excerpt.range.to();
    for (CallRecord record : records) {
      if (record.isCollective()) {
        hiddenCollectives.merge(record.communicator(), 1 + record.detail(), Long::sum);
      } else if (record.posts()) {
        hiddenPosts.add(record.request());
        if (hiddenPosts.size() > Math.max(64, POSTS / excerpt.overview().timelines().size())) {
          hiddenPosts.remove(hiddenPosts.iterator().next());
        }
      } else if (record.type() == CallRecords.Type.CANCEL
          || record.type() == CallRecords.Type.RECEIVE && before) {
        hiddenPosts.remove(record.request());
      }
    }
  }

  /** Writes the posts of hidden calls, which must come before any later post or receive. */
  void writeHiddenPosts(RecordWriter out) throws IOException {
    if (!hiddenPosts.isEmpty()) {
      for (long request : hiddenPosts) {
        out.post(request);
      }
      hiddenPosts.clear();
    }
  }

  /** A collective that the trace has only as a state gets a record with no root and no size. */
  List<CallRecord> records(Cursor state) {
    List<CallRecord> records = new ArrayList<>();
    for (CallRecords at = state.records(); at.next(); ) {
      records.add(CallRecord.of(at));
    }
    MpiCall call = excerpt.mpiCall(state.category());
    if (records.isEmpty()
        && !excerpt.overview().has(Capability.ROOTS)
        && call != null
        && call.family() == MpiCall.Family.COLLECTIVE
        && call.mode() == MpiCall.Mode.BLOCKING
        && call.role() != MpiCall.Role.LOCAL) {
      records.add(
          new CallRecord(
              CallRecords.Type.COLLECTIVE, state.communicator(), -1, 0, CallRecords.UNKNOWN, 0));
    }
    return records;
  }
}
