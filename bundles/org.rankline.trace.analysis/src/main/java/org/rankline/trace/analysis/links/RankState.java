package org.rankline.trace.analysis.links;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;

/** What one rank's threads share while they are swept: its open requests, probes and epochs. */
final class RankState {
  /** The call that posted a receive. */
  record Post(int timeline, long enter) {}

  final Map<Long, Post> receives = new Recent<>();

  /** The message of each send. */
  final Map<Long, Long> sends = new Recent<>();

  /** The row in {@link Members} of each collective. */
  final Map<Long, Long> collectives = new Recent<>();

  /** The messages that were put in the buffer since it was last flushed. */
  final Deque<Long> buffered = new ArrayDeque<>();

  final Map<CollectiveGroups.Key, CollectiveGroups.Counter> counters = new HashMap<>();

  /** By communicator, the categories of the calls that made persistent collectives on it. */
  final Map<Long, SortedSet<Integer>> prepared = new HashMap<>();

  /** By file, when its split collective began. */
  final Map<Long, Long> splits = new HashMap<>();

  final Probes probes = new Probes();
  final Partitions partitions = new Partitions();
  final WindowSweep windows;

  RankState(Links links) {
    windows = new WindowSweep(links);
  }

  /** Whether any request is open whose end has no arrow. */
  boolean hasOpenRequests() {
    return !sends.isEmpty() || !collectives.isEmpty() || windows.hasOpenRequests();
  }

  void buffer(long message) {
    if (buffered.size() == Recent.MOST) {
      buffered.remove();
    }
    buffered.add(message);
  }
}
