package org.rankline.trace.analysis.links;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** What one rank's threads share while they are swept: its open requests and collectives. */
final class RankState {
  /** Some tracers never complete a request, so the oldest beyond this many are forgotten. */
  private static final int MOST_OPEN = 100_000;

  /** The call that posted a receive. */
  record Post(int timeline, long enter) {}

  final Map<Long, Post> receives = new Recent<>();

  /** The message of each send. */
  final Map<Long, Long> sends = new Recent<>();

  /** The number of collective calls on each communicator. */
  final Map<Long, Long> collectives = new HashMap<>();

  /** The number of the rank's next collective on the communicator, after so many unrecorded. */
  long nextCollective(long communicator, long skipped) {
    long step = Math.min(skipped, CollectiveGroups.MOST_INSTANCES) + 1;
    return collectives.merge(communicator, step, Long::sum) - 1;
  }

  private static final class Recent<T> extends LinkedHashMap<Long, T> {
    private static final long serialVersionUID = 1L;

    @Override
    protected boolean removeEldestEntry(Map.Entry<Long, T> eldest) {
      return size() > MOST_OPEN;
    }
  }
}
