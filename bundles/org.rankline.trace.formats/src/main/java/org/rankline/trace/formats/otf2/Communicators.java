package org.rankline.trace.formats.otf2;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.rankline.trace.formats.common.NumberMap;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Translates ranks in communicators to world ranks. */
final class Communicators {
  /** One communicator; {@code remote} is null unless it is an intercommunicator. */
  static final class Communicator {
    private static final long FIRST_SELF = 1L << Integer.SIZE;

    private final long number;
    private final Definitions.Group group;
    private final Definitions.Group remote;

    /** The ranks of an intercommunicator's first group, in ascending order. */
    private final int[] sorted;

    private Communicator(long number, Definitions.Group group, Definitions.Group remote) {
      this.number = number;
      this.group = group;
      this.remote = remote;
      sorted = remote == null ? null : Arrays.stream(group.ranks()).sorted().toArray();
    }

    /** Its number in states. An archive has one MPI_COMM_SELF, which is another on each rank. */
    long number(int process) {
      return group.self() && remote == null ? FIRST_SELF + process : number;
    }

    /** The world rank that a process means by this rank; negative if there is none. */
    int worldRank(int rank, int process) {
      boolean inFirst =
          remote != null && (group.self() || Arrays.binarySearch(sorted, process) >= 0);
      Definitions.Group peers = inFirst ? remote : group;
      if (peers.self()) {
        return remote == null ? process : -1;
      }
      if (peers.global()) {
        return rank;
      }
      return rank >= 0 && rank < peers.ranks().length ? peers.ranks()[rank] : -1;
    }
  }

  private static final Definitions.Group UNDEFINED = new Definitions.Group(new int[0], false, true);

  private final Definitions definitions;
  private final Warnings warnings;
  private final NumberMap positions = new NumberMap();
  private final List<Communicator> known = new ArrayList<>();
  private final int world;

  Communicators(Definitions definitions, Warnings warnings) {
    this.definitions = definitions;
    this.warnings = warnings;
    world =
        definitions.comms.entrySet().stream()
            .filter(
                comm -> "MPI_COMM_WORLD".equals(definitions.strings.get(comm.getValue().name())))
            .mapToInt(Map.Entry::getKey)
            .findFirst()
            .orElse(0);
  }

  Communicator get(int id, Input in) {
    int position = positions.get(id);
    return position == NumberMap.ABSENT ? add(id, in) : known.get(position);
  }

  private Communicator add(int id, Input in) {
    Definitions.Comm comm = definitions.comms.get(id);
    Definitions.Group group = comm == null ? null : definitions.groups.get(comm.group());
    if (group == null) {
      warnings.add(in, "a communicator is not defined, so its ranks are taken as world ranks");
    }
    if (known.size() == Limits.COMMUNICATORS) {
      throw new Limits.Exceeded(Limits.COMMUNICATORS, "communicators");
    }
    Communicator made =
        group == null
            ? new Communicator(number(id), UNDEFINED, null)
            : new Communicator(number(id), group, definitions.groups.get(comm.remote()));
    positions.putIfAbsent(id, known.size());
    known.add(made);
    return made;
  }

  /** The world is 0, as in the other formats; it changes places with the archive's 0. */
  private long number(int id) {
    return id == world ? 0 : Integer.toUnsignedLong(id == 0 ? world : id);
  }

  /** Gives the sink a row for each member of each communicator, if the program used its own. */
  void offer(TraceSink sink, SortedMap<Integer, List<Integer>> timelinesOfRanks) {
    List<Communicator> own =
        known.stream()
            .filter(comm -> comm.number != 0 && comm.remote == null)
            .filter(comm -> comm.group.ranks().length > 0)
            .sorted(Comparator.comparingLong(comm -> comm.number))
            .toList();
    if (own.isEmpty()) {
      return;
    }
    ViewRows rows = new ViewRows();
    timelinesOfRanks.forEach((rank, timelines) -> rows.add("world rank " + rank, timelines));
    for (Communicator comm : own) {
      int[] ranks = comm.group.ranks();
      for (int rank = 0; rank < ranks.length; rank++) {
        String label = "comm " + comm.number + " rank " + rank;
        rows.add(label, timelinesOfRanks.getOrDefault(ranks[rank], List.of()));
      }
    }
    sink.viewMap(rows.toMap("Communicators"));
  }
}
