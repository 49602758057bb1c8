package org.rankline.trace.analysis.links;

import java.util.HashMap;
import java.util.Map;

/** The communicators on which collectives were called. A rank that calls one is a member. */
final class CollectiveGroups {
  static final long WORLD = 0;

  /** Of one communicator; a pause may hide any number, and each takes room in a sparse file. */
  static final long MOST_INSTANCES = 1L << 32;

  /** A communicator. */
  static final class Group {
    int members;
    long most;

    /** Whether two members made different calls. */
    boolean mismatched;

    /** Its collectives are analysed up to this one. */
    long sound = MOST_INSTANCES;

    long firstInstance;
  }

  final Map<Long, Group> byNumber = new HashMap<>();

  /** The collective calls of all ranks. */
  long calls;

  /** Adds a rank, given how many collectives it called on each communicator. */
  synchronized void join(Map<Long, Long> counts) {
    counts.forEach(
        (number, count) -> {
          Group group = byNumber.computeIfAbsent(number, key -> new Group());
          calls += count;
          group.members++;
          group.sound = Math.min(group.sound, count);
          group.most = Math.max(group.most, count);
        });
  }

  /** Numbers the instances of all communicators, and returns how many there are. */
  long number() {
    long instances = 0;
    for (Group group : byNumber.values()) {
      group.firstInstance = instances;
      instances += group.sound;
    }
    return instances;
  }
}
