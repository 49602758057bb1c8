package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.rankline.trace.export.otf2.OpenRequests.Completion;
import org.rankline.trace.export.records.Call;
import org.rankline.trace.export.records.CallRecord;
import org.rankline.trace.export.records.Communicators.Comm;
import org.rankline.trace.export.records.Group;
import org.rankline.trace.formats.otf2.Codes;
import org.rankline.trace.formats.otf2.EventType;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCall.Role;

/** Writes the one-sided calls of one process as OTF2's RMA events. */
final class OneSidedWriter {
  // What a call synchronises.
  private static final int NOTHING = 0;
  private static final int PROCESSES = 1;
  private static final int PROCESSES_AND_MEMORY = 3;
  private static final int SYNC_MEMORY = 0;

  // Kinds of atomic operation.
  private static final int ACCUMULATE = 0;
  private static final int COMPARE_AND_SWAP = 3;
  private static final int FETCH_AND_ACCUMULATE = 7;

  /** Transfers without a request get ids from here on, apart from those with one. */
  private static final long FIRST_ID = 1L << 40;

  private record Epoch(long window, boolean exposure) {}

  private final Otf2Export export;
  private final int process;
  private final OpenRequests requests;

  /** By window and target: the id that the transfers since the last synchronisation share. */
  private final Map<Long, Map<Integer, Long>> pending = new HashMap<>();

  private final Map<Epoch, Group> groups = new HashMap<>();
  private long nextId = FIRST_ID;

  OneSidedWriter(Otf2Export export, int process, OpenRequests requests) {
    this.export = export;
    this.process = process;
    this.requests = requests;
  }

  void enter(Call call, EventFile out) throws IOException {
    Role role = role(call);
    for (CallRecord record : records(call)) {
      if (record.type() == CallRecords.Type.LOCK) {
        int type = record.detail() != 0 ? Codes.EXCLUSIVE_LOCK : Codes.SHARED_LOCK;
        out.write(EventType.RMA_REQUEST_LOCK, target(out, record).number(0).octet(type));
      } else if (role == Role.LAST_MEMBER || role == Role.FREE) {
        out.write(EventType.RMA_COLLECTIVE_BEGIN, out.fields());
      } else if (role == Role.PUT
          || role == Role.GET
          || role == Role.ACCUMULATE
          || role == Role.FETCH) {
        transfer(call, role, record, out);
      }
    }
  }

  void leave(Call call, EventFile out) throws IOException {
    List<CallRecord> records = records(call);
    Role role = role(call);
    if (!records.isEmpty()
        && (role == Role.WINDOW_POST
            || role == Role.WINDOW_START
            || role == Role.WINDOW_COMPLETE
            || role == Role.WINDOW_WAIT)) {
      synchroniseGroup(role, records, out);
      return;
    }
    for (CallRecord record : records) {
      if (role == Role.LAST_MEMBER || role == Role.FREE) {
        endCollective(export.operation(call.category()), record.communicator(), out);
      } else if (role == Role.UNLOCK) {
        complete(record.communicator(), record.peer(), out);
        out.write(EventType.RMA_RELEASE_LOCK, target(out, record).number(0));
      } else if (record.type() != CallRecords.Type.LOCK
          && (role == Role.FLUSH || role == Role.LOCAL)) {
        complete(record.communicator(), record.peer(), out);
        out.write(EventType.RMA_SYNC, target(out, record).octet(SYNC_MEMORY));
      }
    }
  }

  private void transfer(Call call, Role role, CallRecord record, EventFile out) throws IOException {
    long window = record.communicator();
    long id = record.request();
    if (id == 0) {
      id =
          pending
              .computeIfAbsent(window, unused -> new LinkedHashMap<>())
              .computeIfAbsent(record.peer(), unused -> nextId++);
    } else {
      requests.begin(
          id,
          new Completion(
              EventType.RMA_COMPLETE_NON_BLOCKING, new Fields().id(export.window(window)), 0));
    }
    long bytes = Math.max(0, record.bytes());
    Fields fields = target(out, record);
    if (role == Role.PUT || role == Role.GET) {
      out.write(
          role == Role.PUT ? EventType.RMA_PUT : EventType.RMA_GET,
          fields.number(bytes).number(id));
      return;
    }
    boolean swaps = call.mpi() != null && call.mpi().name().equals("MPI_Compare_and_swap");
    fields.octet(
        role == Role.ACCUMULATE ? ACCUMULATE : swaps ? COMPARE_AND_SWAP : FETCH_AND_ACCUMULATE);
    out.write(
        EventType.RMA_ATOMIC,
        fields.number(bytes).number(role == Role.FETCH ? bytes : 0).number(id));
  }

  private void endCollective(int operation, long window, EventFile out) throws IOException {
    int id = export.window(window);
    complete(window, -1, out);
    if (operation != Operations.BARRIER) {
      out.write(
          operation == Operations.CREATE
              ? EventType.RMA_WINDOW_CREATE
              : EventType.RMA_WINDOW_DESTROY,
          out.fields().id(id));
    }
    int level = operation == Operations.BARRIER ? PROCESSES_AND_MEMORY : PROCESSES;
    out.write(
        EventType.RMA_COLLECTIVE_END,
        out.fields().octet(operation).id(level).id(id).id(Codes.UNDEFINED).number(0).number(0));
  }

  /** A call that ends an epoch and lists no group has that of the call that began it. */
  private void synchroniseGroup(Role role, List<CallRecord> records, EventFile out)
      throws IOException {
    long window = records.get(0).communicator();
    Epoch epoch = new Epoch(window, role == Role.WINDOW_POST || role == Role.WINDOW_WAIT);
    Group group = export.communicators.group(records.stream().mapToInt(CallRecord::peer).toArray());
    boolean begins = role == Role.WINDOW_POST || role == Role.WINDOW_START;
    if (begins) {
      groups.put(epoch, group);
    } else if (group.size() == 0) {
      group = groups.getOrDefault(epoch, group);
    }
    if (role == Role.WINDOW_COMPLETE) {
      complete(window, -1, out);
    }
    out.write(
        EventType.RMA_GROUP_SYNC,
        out.fields()
            .id(begins ? NOTHING : PROCESSES_AND_MEMORY)
            .id(export.window(window))
            .id(export.group(group)));
  }

  /** Ends the transfers to a target or, if that is negative, to all. */
  private void complete(long window, int target, EventFile out) throws IOException {
    Iterator<Map.Entry<Integer, Long>> each =
        pending.getOrDefault(window, Map.of()).entrySet().iterator();
    while (each.hasNext()) {
      Map.Entry<Integer, Long> transfers = each.next();
      if (target < 0 || transfers.getKey() == target) {
        out.write(
            EventType.RMA_COMPLETE_BLOCKING,
            out.fields().id(export.window(window)).number(transfers.getValue()));
        each.remove();
      }
    }
  }

  /** The fields that most events begin with: the window, and the target's rank in it. */
  private Fields target(EventFile out, CallRecord record) {
    Comm comm =
        export.communicators.get(export.communicators.window(record.communicator()).communicator());
    return out.fields()
        .id(export.window(record.communicator()))
        .id(comm.peers(process).rank(record.peer()));
  }

  private static List<CallRecord> records(Call call) {
    List<CallRecord> found = new ArrayList<>();
    for (CallRecord record : call.records()) {
      if (record.type() == CallRecords.Type.ONE_SIDED || record.type() == CallRecords.Type.LOCK) {
        found.add(record);
      }
    }
    return found;
  }

  private static Role role(Call call) {
    MpiCall mpi = call.mpi();
    return mpi == null ? Role.LOCAL : mpi.role();
  }
}
