package org.rankline.trace.analysis.links;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.read.ThreadStream;

/** Follows a rank's epochs on its windows, and notes what each one-sided call may wait for. */
final class WindowSweep {
  private static final int ALL = ThreadStream.NO_PEER;

  /** What the rank has open on a window. */
  private static final class Open {
    final List<Long> posts = new ArrayList<>();
    final List<Long> starts = new ArrayList<>();

    /** By target, whether the lock is exclusive. */
    final Map<Integer, Boolean> locks = new HashMap<>();

    /** The targets whose lock it is sure to hold, since a transfer to them has been completed. */
    final Set<Integer> held = new LinkedHashSet<>();

    /** The targets of the transfers that are not complete, and their bytes. */
    final Set<Integer> pending = new LinkedHashSet<>();

    long bytes;

    /** The end of its last call on the window. */
    long lastEnd;
  }

  private record Transfer(long window, int target, long bytes) {}

  private final Links links;
  private final Map<Long, Open> windows = new Recent<>();
  private final Map<Long, Transfer> requests = new Recent<>();

  WindowSweep(Links links) {
    this.links = links;
  }

  boolean hasOpenRequests() {
    return !requests.isEmpty();
  }

  void visit(CurrentCall call) {
    boolean told = false;
    for (CallRecords record = call.state.records(); record.next(); ) {
      if (record.type() == CallRecords.Type.ONE_SIDED || record.type() == CallRecords.Type.LOCK) {
        told = true;
        Open open = open(record.window());
        visit(call, record, open);
        open.lastEnd = call.state.end();
      }
    }
    if (!told && call.role != Role.WINDOW_TEST && call.role != Role.WINDOW_POST) {
      call.doubt();
    }
  }

  private Open open(long window) {
    return windows.computeIfAbsent(window, key -> new Open());
  }

  private void visit(CurrentCall call, CallRecords record, Open open) {
    long window = record.window();
    int peer = record.peer();
    switch (call.role) {
      case WINDOW_POST -> open.posts.add(links.epochs.post(call, window, peer));
      case WINDOW_START -> open.starts.add(links.epochs.start(call, window, peer));
      case WINDOW_WAIT, WINDOW_TEST -> close(call, open.posts);
      case WINDOW_COMPLETE -> {
        close(call, open.starts);
        flush(call, window, ALL, open);
      }
      case LOCK -> {
        open.locks.put(peer, record.type() == CallRecords.Type.LOCK && record.isExclusive());
        open.held.remove(peer);
        needs(call, new Transfer(window, peer, 0));
      }
      case UNLOCK -> unlock(call, window, peer, open);
      case FLUSH -> flush(call, window, peer, open);
      default -> transfer(call, record, open);
    }
  }

  private void close(CurrentCall call, List<Long> epochs) {
    call.row();
    epochs.forEach(epoch -> links.epochs.end(epoch, call));
    epochs.clear();
  }

  private void transfer(CurrentCall call, CallRecords record, Open open) {
    Transfer transfer = new Transfer(record.window(), record.peer(), record.bytes());
    if (!open.starts.isEmpty()) {
      call.row();
    }
    needs(call, transfer);
    open.pending.add(transfer.target);
    open.bytes += transfer.bytes;
    if (record.request() != 0) {
      requests.put(record.request(), transfer);
    }
  }

  private void unlock(CurrentCall call, long window, int target, Open open) {
    flush(call, window, target, open);
    Boolean exclusive = open.locks.remove(target);
    if (exclusive != null) {
      links.locks.release(call, window, target, exclusive, open.lastEnd);
    }
    if (target == ALL) {
      open.held.clear();
    }
    open.held.remove(target);
  }

  private void flush(CurrentCall call, long window, int target, Open open) {
    for (int one : target == ALL ? List.copyOf(open.pending) : List.of(target)) {
      needs(call, new Transfer(window, one, open.bytes));
      if (open.pending.remove(one) && !links.roles.flushesLocally(call.state.category())) {
        open.held.add(one);
      }
    }
    open.bytes = open.pending.isEmpty() ? 0 : open.bytes;
  }

  /** The call may need the target's lock, and the target's help. */
  private void needs(CurrentCall call, Transfer transfer) {
    Open open = open(transfer.window);
    Boolean exclusive = open.locks.getOrDefault(transfer.target, open.locks.get(ALL));
    if (exclusive != null && !open.held.contains(transfer.target)) {
      links.locks.request(call, transfer.window, transfer.target, exclusive);
    }
    links.targets.add(call, transfer.target, transfer.bytes);
  }

  /** The call ends this request, which may be a transfer's. */
  void complete(CurrentCall call, long request) {
    Transfer transfer = requests.isEmpty() ? null : requests.remove(request);
    if (transfer != null) {
      needs(call, transfer);
    }
  }
}
