package org.rankline.trace.analysis.links;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The series in which collectives are counted off. A rank that calls one is a member.
 *
 * <p>A communicator has a main series, and one for each other call. So a tracer that misplaces one
 * kind of call spoils no other.
 */
final class CollectiveGroups {
  static final long WORLD = 0;

  /** Of one series; a pause may hide any number, and each takes room in a sparse file. */
  static final long MOST_INSTANCES = (1L << 32) - 1;

  /** As a series: the regular collectives, or in a trace with gaps all that have a record. */
  static final int MAIN = -1;

  /** As a series or an operation: any persistent collective. */
  static final int PERSISTENT = -2;

  /** As a series: that of {@code MPI_Finalize}. */
  static final int FINALIZE = -3;

  /** A program may make any number of persistent collectives, so those this far apart share one. */
  private static final int PERSISTENT_SERIES = 1024;

  /** The series and operation of the persistent collective that was made as this number. */
  static int persistent(long number) {
    return FINALIZE - 1 - Math.floorMod(number, PERSISTENT_SERIES);
  }

  /**
   * Names a series.
   *
   * @param communicator or the complement of a window's number
   * @param series one of the constants, or an operation
   */
  record Key(long communicator, int series) {}

  /** A series. */
  static final class Group {
    final Key key;
    final int index;
    int members;
    long most;

    /** Whether two members made different calls. */
    boolean mismatched;

    /** Its collectives are analysed up to this one. */
    long sound = MOST_INSTANCES;

    long firstInstance;

    private Group(Key key, int index) {
      this.key = key;
      this.index = index;
    }
  }

  /** A rank's place in a series. */
  static final class Counter {
    final Group group;
    private long count;

    Counter(Group group) {
      this.group = group;
    }

    /** The number of the rank's next collective, after so many unrecorded. */
    long next(long skipped) {
      count += Math.min(skipped, MOST_INSTANCES) + 1;
      return count - 1;
    }
  }

  final List<Group> all = new ArrayList<>();
  private final Map<Key, Group> byKey = new HashMap<>();

  synchronized Counter newCounter(Key key) {
    Group group = byKey.get(key);
    if (group == null) {
      group = new Group(key, all.size());
      byKey.put(key, group);
      all.add(group);
    }
    return new Counter(group);
  }

  /** Adds a rank, given how far it came in each series. */
  synchronized void join(Collection<Counter> counters) {
    for (Counter counter : counters) {
      Group group = counter.group;
      group.members++;
      group.sound = Math.min(group.sound, counter.count);
      group.most = Math.max(group.most, counter.count);
    }
  }

  /** Numbers the instances of all series, and returns how many there are. */
  long number() {
    List<Group> ordered = new ArrayList<>(all);
    ordered.sort(
        Comparator.comparingLong((Group group) -> group.key.communicator)
            .thenComparingInt(group -> group.key.series));
    long instances = 0;
    for (Group group : ordered) {
      group.firstInstance = instances;
      instances += group.sound;
    }
    return instances;
  }
}
