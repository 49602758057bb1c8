package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Awaited;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.mpi.MpiCall;

/** What a rank's finished calls have left behind: open requests, locks, epochs and counts. */
final class History {
  /** A request that was freed never ends, so only the newest are kept. */
  private static final int MOST_REQUESTS = 1 << 14;

  /** A rank's part of a window; as the target of a lock, -1 is every rank. */
  record Target(long window, int rank) {}

  /** A collective call, with its position among the rank's on its communicator. */
  record Collective(long communicator, long position, String call, int root, long time) {}

  /** A request that has begun and not ended, and the collective if it is one. */
  record Request(Awaited operation, long since, @Nullable Collective collective) {}

  /** In the order of their posting. */
  final Map<Long, Request> requests = new LinkedHashMap<>();

  /** Whether each is exclusive. */
  final Map<Target, Boolean> locks = new HashMap<>();

  /** How often it has named each rank in MPI_Win_post, in MPI_Win_start, and completed that. */
  final Map<Target, Integer> posts = new HashMap<>();

  final Map<Target, Integer> starts = new HashMap<>();
  final Map<Target, Integer> completes = new HashMap<>();

  /** By window, the group of its latest MPI_Win_post and MPI_Win_start. */
  final Map<Long, List<Integer>> origins = new HashMap<>();

  final Map<Long, List<Integer>> targets = new HashMap<>();

  /** When its last finished call ended, or may have. */
  long lastCall = Long.MIN_VALUE;

  /** The second longest time between two of its calls: the longest is often the start-up. */
  long usualStretch;

  /** How many polls in a row the thread that was read last ends with. */
  long polls;

  /** Until when calls went unrecorded. */
  long gapEnd = Long.MIN_VALUE;

  boolean finalized;

  /** How many of its threads have used MPI. */
  int threads;

  /** By communicator, the last collective that it has begun. */
  final Map<Long, Collective> latest = new HashMap<>();

  /** Requests that one thread ended before the thread that began them was read. */
  private final Set<Long> endedEarly = new HashSet<>();

  private long longestStretch;

  /** How many collectives it has begun on the communicator. */
  long collectives(long communicator) {
    Collective last = latest.get(communicator);
    return last == null ? 0 : last.position() + 1;
  }

  /** Whether no collective on the communicator can be missing from that count. */
  boolean knowsCollectives(long communicator) {
    Collective last = latest.get(communicator);
    return gapEnd == Long.MIN_VALUE || last != null && last.time() >= gapEnd;
  }

  /** Takes the time between two calls of a thread. */
  void stretch(long length) {
    usualStretch = Math.max(usualStretch, Math.min(length, longestStretch));
    longestStretch = Math.max(longestStretch, length);
  }

  /** Counts a collective, after so many that went unrecorded. */
  Collective collective(long communicator, long skipped, String call, int root, long time) {
    long position = collectives(communicator) + skipped;
    Collective begun = new Collective(communicator, position, call, root, time);
    latest.put(communicator, begun);
    return begun;
  }

  /** Takes a record of a finished call. A collective must have been counted. */
  void take(CallRecords record, MpiCall.Role role, long time, boolean threaded) {
    switch (record.type()) {
      case SEND -> begin(Awaited.Kind.SEND, record, time, null);
      case POST -> begin(Awaited.Kind.RECEIVE, record, time, null);
      case COLLECTIVE ->
          begin(Awaited.Kind.COLLECTIVE, record, time, latest.get(record.communicator()));
      case RECEIVE, COMPLETE, CANCEL -> {
        if (record.request() != 0
            && requests.remove(record.request()) == null
            && threaded
            && endedEarly.size() < MOST_REQUESTS) {
          endedEarly.add(record.request());
        }
      }
      case LOCK -> locks.put(new Target(record.window(), record.peer()), record.isExclusive());
      case ONE_SIDED -> synchronize(role, new Target(record.window(), record.peer()));
      default -> {}
    }
  }

  private void begin(
      Awaited.Kind kind, CallRecords record, long time, @Nullable Collective collective) {
    long request = record.request();
    if (request == 0 || !endedEarly.isEmpty() && endedEarly.remove(request)) {
      return;
    }
    long communicator = record.communicator() < 0 ? Awaited.UNKNOWN : record.communicator();
    int tag = kind == Awaited.Kind.COLLECTIVE ? 0 : record.tag();
    Awaited operation = new Awaited(kind, communicator, record.peer(), tag, request);
    requests.put(request, new Request(operation, time, collective));
    if (requests.size() > MOST_REQUESTS) {
      requests.remove(requests.keySet().iterator().next());
    }
  }

  private void synchronize(MpiCall.Role role, Target target) {
    long window = target.window();
    switch (role) {
      case UNLOCK -> locks.remove(target);
      case WINDOW_POST -> join(target, posts, origins);
      case WINDOW_START -> join(target, starts, targets);
      case WINDOW_WAIT -> origins.remove(window);
      case WINDOW_COMPLETE -> {
        for (int rank : targets.getOrDefault(window, List.of())) {
          completes.merge(new Target(window, rank), 1, Integer::sum);
        }
        targets.remove(window);
      }
      default -> {}
    }
  }

  private static void join(
      Target target, Map<Target, Integer> counts, Map<Long, List<Integer>> groups) {
    if (target.rank() >= 0) {
      counts.merge(target, 1, Integer::sum);
      groups.computeIfAbsent(target.window(), key -> new ArrayList<>()).add(target.rank());
    }
  }
}
