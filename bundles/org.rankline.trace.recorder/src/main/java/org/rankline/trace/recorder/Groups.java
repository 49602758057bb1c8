package org.rankline.trace.recorder;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Numbers the communicators of a run: 0 is the world, and each side of an intercommunicator has its
 * own.
 */
final class Groups {
  static final int WORLD = 0;
  static final int SELF = 1;

  /** A communicator's group; with no members listed, it has the world's. */
  record Group(int number, int[] members) {
    int worldRank(int rank) {
      return rank >= 0 && rank < members.length ? members[rank] : rank;
    }
  }

  /** A process's place in a communicator. Its peers are those of {@code remote}. */
  record Seat(Group local, int rank, Group remote) {}

  private record Key(long communicator, int firstMember) {}

  private final Group world = new Group(WORLD, new int[0]);
  private final Map<Key, Group> groups = new HashMap<>();
  private int next;

  /** As in MPE's files, the numbers after the world's go to each process's own MPI_COMM_SELF. */
  Groups(int worldSize) {
    next = 1 + worldSize;
  }

  Seat world(int rank) {
    return new Seat(world, rank, world);
  }

  Seat self(int rank) {
    Group self = new Group(1 + rank, new int[] {rank});
    return new Seat(self, 0, self);
  }

  /** The seat that a communicator record announces. */
  Seat seat(LogRecords record) {
    int room = record.length() / Integer.BYTES - 10;
    int size = Math.max(0, Math.min(room, record.integer(2)));
    int remoteSize = Math.min(room - size, record.integer(3));
    Group local = group(record, 6, size);
    return new Seat(
        local, record.integer(1), remoteSize > 0 ? group(record, 6 + size, remoteSize) : local);
  }

  private Group group(LogRecords record, int from, int size) {
    return groups.computeIfAbsent(
        new Key(record.wide(2), size == 0 ? 0 : record.integer(from)),
        key ->
            new Group(next++, IntStream.range(from, from + size).map(record::integer).toArray()));
  }
}
