package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Communicator;
import org.rankline.trace.Window;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** Translates ranks in communicators and windows to world ranks. Any thread may ask. */
final class Communicators {
  /** One communicator; {@code remote} is null unless it is an intercommunicator. */
  static final class Comm {
    private static final long FIRST_SELF = 1L << Integer.SIZE;

    /** Whether it is no communicator of the program's, but of {@link Additions#APART}. */
    private final boolean apart;

    private final long number;
    private final String name;
    private final Definitions.Group group;
    private final Definitions.@Nullable Group remote;

    /** The ranks of an intercommunicator's first group, in ascending order. */
    private final int[] sorted;

    /** Of MPI_COMM_SELF: the processes that have used theirs. */
    private final Set<Integer> users = ConcurrentHashMap.newKeySet();

    private Comm(
        long number, String name, Definitions.Group group, Definitions.@Nullable Group remote) {
      this.number = number;
      this.name = name;
      this.group = group;
      this.remote = remote;
      apart = name.startsWith(Additions.APART);
      sorted = remote == null ? NOBODY : Arrays.stream(group.ranks()).sorted().toArray();
    }

    /** Its number in states. An archive has one MPI_COMM_SELF, which is another on each rank. */
    long number(int process) {
      if (!isSelf()) {
        return number;
      }
      users.add(process);
      return FIRST_SELF + process;
    }

    /** The world rank that a process means by this rank; negative if there is none. */
    int worldRank(int rank, int process) {
      Definitions.Group peers =
          remote != null && (group.self() || Arrays.binarySearch(sorted, process) >= 0)
              ? remote
              : group;
      if (peers.self()) {
        return remote == null ? process : -1;
      }
      if (peers.global()) {
        return rank;
      }
      return rank >= 0 && rank < peers.ranks().length ? peers.ranks()[rank] : -1;
    }

    /** The same for the root of a collective. */
    int root(int rank, int process) {
      return rank >= 0 ? worldRank(rank, process) : rank == Codes.ROOT_SELF ? process : -1;
    }

    /** The world ranks of its first group. */
    int[] members() {
      return group.ranks();
    }

    private boolean isSelf() {
      return group.self() && remote == null;
    }

    private void describe(TraceSink sink) throws IOException {
      for (int process : users) {
        sink.communicator(
            new Communicator(FIRST_SELF + process, name, new int[] {process}, NOBODY));
      }
      if (!apart && group.ranks().length > 0) {
        sink.communicator(
            new Communicator(
                number, name, group.ranks(), remote == null ? NOBODY : remote.ranks()));
      }
    }
  }

  /** What writers call a communicator that the program did not name. */
  private static final Pattern NO_NAME = Pattern.compile("Comm \\d+");

  private static final int[] NOBODY = {};
  private static final Definitions.Group UNDEFINED =
      new Definitions.Group(NOBODY, false, true, true);

  private final Definitions definitions;
  private final Warnings warnings;
  private final Map<Integer, Comm> used = new ConcurrentHashMap<>();
  private final Map<Long, Window> usedWindows = new ConcurrentHashMap<>();
  private final int world;

  Communicators(Definitions definitions, Warnings warnings) {
    this.definitions = definitions;
    this.warnings = warnings;
    world =
        definitions.comms.entrySet().stream()
            .filter(comm -> definitions.text(comm.getValue().name()).equals("MPI_COMM_WORLD"))
            .mapToInt(Map.Entry::getKey)
            .findFirst()
            .orElse(0);
  }

  Comm get(int id) {
    Comm comm = used.get(id);
    return comm == null ? used.computeIfAbsent(id, this::make) : comm;
  }

  /** A window as a process sees it, and the communicator that its targets are ranks of. */
  record Targets(long window, Comm comm) {}

  /** Empty unless the window is MPI's: copies to an accelerator have the same records. */
  Optional<Targets> window(int id, int process) {
    Definitions.Window window = definitions.windows.get(id);
    Definitions.Comm defined = window == null ? null : definitions.comms.get(window.comm());
    Definitions.Group group = defined == null ? null : definitions.groups.get(defined.group());
    if (window == null || group == null || !group.mpi()) {
      return Optional.empty();
    }
    Comm comm = get(window.comm());
    // A window on MPI_COMM_SELF is another on each rank too.
    long number =
        comm.isSelf()
            ? (1L << 38) + (id * (long) Limits.TIMELINES + process & (1L << 38) - 1)
            : Integer.toUnsignedLong(id);
    usedWindows.putIfAbsent(
        number, new Window(number, definitions.text(window.name()), comm.number(process)));
    return Optional.of(new Targets(number, comm));
  }

  /** The world ranks in a group. */
  int[] members(int group) {
    return definitions.groups.getOrDefault(group, UNDEFINED).ranks();
  }

  private Comm make(int id) {
    if (used.size() >= Limits.COMMUNICATORS) {
      throw new Limits.Exceeded(Limits.COMMUNICATORS, "communicators");
    }
    Definitions.Comm comm = definitions.comms.get(id);
    Definitions.Group group = comm == null ? null : definitions.groups.get(comm.group());
    if (comm == null || group == null) {
      warnings.addOfDefinitions(
          "a communicator is not defined, so its ranks are taken as world ranks");
      return new Comm(number(id), "", UNDEFINED, null);
    }
    String name = definitions.text(comm.name());
    return new Comm(
        number(id),
        NO_NAME.matcher(name).matches() ? "" : name,
        group,
        definitions.groups.get(comm.remote()));
  }

  /** The world is 0, as in the other formats; it changes places with the archive's 0. */
  private long number(int id) {
    return id == world ? 0 : Integer.toUnsignedLong(id == 0 ? world : id);
  }

  /**
   * Describes what the program used and, if it made communicators, offers a row for each member.
   */
  void offer(TraceSink sink, SortedMap<Integer, List<Integer>> timelinesOfRanks)
      throws IOException {
    for (Comm comm : used.values()) {
      comm.describe(sink);
    }
    for (Window window : usedWindows.values()) {
      sink.window(window);
    }
    List<Comm> own =
        used.values().stream()
            .filter(comm -> comm.number != 0 && comm.remote == null && !comm.apart)
            .filter(comm -> comm.group.ranks().length > 0)
            .sorted(Comparator.comparingLong(comm -> comm.number))
            .toList();
    if (own.isEmpty()) {
      return;
    }
    ViewRows rows = new ViewRows();
    timelinesOfRanks.forEach((rank, timelines) -> rows.add("world rank " + rank, timelines));
    Map<Long, String> labels =
        ViewRows.labels(
            own.stream().collect(Collectors.toMap(comm -> comm.number, comm -> comm.name)));
    for (Comm comm : own) {
      int[] ranks = comm.group.ranks();
      for (int rank = 0; rank < ranks.length; rank++) {
        String label = labels.get(comm.number) + " rank " + rank;
        rows.add(label, timelinesOfRanks.getOrDefault(ranks[rank], List.of()));
      }
    }
    sink.viewMap(rows.toMap("Communicators"));
  }
}
