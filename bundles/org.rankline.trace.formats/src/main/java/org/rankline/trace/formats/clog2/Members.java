package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankline.trace.Communicator;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Who is in which communicator, as far as the file has announced it. */
final class Members {
  private static final int WORLD = 0;
  private static final int RANKS_IN_A_MASK = 16;
  private static final int MOST_DESCRIBED = 200_000;

  /** Intercommunicators are numbered from here, beyond the numbers that a file can have. */
  private static final long FIRST_PAIR = 1L << Integer.SIZE;

  private static final class Group {
    private int announced;
    private int highest;
  }

  private final NumberMap worldRanks = new NumberMap();
  private final NumberMap masks = new NumberMap();
  private final Map<Integer, Group> groups = new HashMap<>();
  private final Map<Long, Long> intercommunicators = new HashMap<>();

  /** Notes a member of a communicator. One that keeps its world rank needs only a bit. */
  void announce(int communicator, int rank, int worldRank) {
    if (communicator <= WORLD || rank < 0 || worldRank < 0) {
      return;
    }
    if (rank != worldRank) {
      worldRanks.putIfAbsent(Keys.of(communicator, rank), worldRank);
    }
    if (!isAnnounced(communicator, rank)) {
      long key = Keys.of(communicator, rank / RANKS_IN_A_MASK);
      masks.put(key, Math.max(0, masks.get(key)) | 1 << rank % RANKS_IN_A_MASK);
      if (groups.size() < MOST_DESCRIBED || groups.containsKey(communicator)) {
        Group group = groups.computeIfAbsent(communicator, number -> new Group());
        group.announced++;
        group.highest = Math.max(group.highest, rank);
      }
    }
    if (Math.max(worldRanks.size(), masks.size()) > Limits.MEMBERS) {
      throw new Limits.Exceeded(Limits.MEMBERS, "members of communicators");
    }
  }

  /** Whether the member's world rank is known, and not only taken to be its rank. */
  boolean isAnnounced(int communicator, int rank) {
    if (communicator <= WORLD) {
      return true;
    }
    int mask = rank < 0 ? 0 : masks.get(Keys.of(communicator, rank / RANKS_IN_A_MASK));
    return mask > 0 && (mask & 1 << rank % RANKS_IN_A_MASK) != 0;
  }

  int worldRank(int communicator, int rank) {
    if (communicator == WORLD) {
      return rank;
    }
    int known = worldRanks.get(Keys.of(communicator, rank));
    return known == NumberMap.ABSENT ? rank : known;
  }

  /** The number of the communicator of a message between these groups, alike on both sides. */
  long number(int own, int other) {
    if (own == other) {
      return Integer.toUnsignedLong(own);
    }
    if (intercommunicators.size() == Limits.COMMUNICATORS) {
      throw new Limits.Exceeded(Limits.COMMUNICATORS, "intercommunicators");
    }
    long pair = Keys.of(Math.min(own, other), Math.max(own, other));
    return intercommunicators.computeIfAbsent(pair, key -> FIRST_PAIR + intercommunicators.size());
  }

  /** Gives the sink the communicators whose members are all known. */
  void describe(TraceSink sink) throws IOException {
    for (int communicator : groups.keySet()) {
      int[] members = members(communicator);
      if (members.length > 0) {
        sink.communicator(new Communicator(communicator, "", members, new int[0]));
      }
    }
    for (Map.Entry<Long, Long> pair : intercommunicators.entrySet()) {
      int[] members = members(Keys.high(pair.getKey()));
      int[] remote = members(Keys.low(pair.getKey()));
      if (members.length > 0 && remote.length > 0) {
        sink.communicator(new Communicator(pair.getValue(), "", members, remote));
      }
    }
  }

  private int[] members(int communicator) {
    Group group = groups.get(communicator);
    int size = group != null && group.announced - 1 == group.highest ? group.announced : 0;
    return IntStream.range(0, size).map(rank -> worldRank(communicator, rank)).toArray();
  }
}
