package org.rankline.trace.formats.recording.run;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.formats.recording.container.RecordingFile;
import org.rankline.trace.model.Limits;

/**
 * One {@code MPI_COMM_WORLD}. A script may start several, and a program spawn them. In the trace
 * their processes are numbered world after world, in the order in which the worlds started.
 */
public final class World {
  /** For a rank that the world does not have. */
  public static final int NO_PROCESS = -1;

  /** A file whose header has been read. */
  public record Member(RecordingFile file, RankLog log) {}

  private record Id(int version, long world, int size) {}

  private final int number;
  private final int first;
  private final int size;
  private final SortedMap<Integer, Rank> ranks = new TreeMap<>();

  private World(int number, int first, int size) {
    this.number = number;
    this.first = first;
    this.size = size;
  }

  /** The worlds of these files. Two with one id are told apart where a rank comes again. */
  public static List<World> of(List<Member> members) {
    List<World> worlds = new ArrayList<>();
    Map<Id, List<World>> byId = new HashMap<>();
    int processes = 0;
    List<Member> byDate = new ArrayList<>(members);
    byDate.sort(Comparator.comparingLong(member -> member.log().header().date()));
    for (Member member : byDate) {
      RankHeader header = member.log().header();
      List<World> alike =
          byId.computeIfAbsent(
              new Id(header.version(), header.world(), header.size()), id -> new ArrayList<>());
      if (alike.isEmpty() || alike.get(alike.size() - 1).ranks.containsKey(header.rank())) {
        alike.add(new World(worlds.size(), processes, header.size()));
        worlds.add(alike.get(alike.size() - 1));
        processes += header.size();
        if (processes > Limits.TIMELINES) {
          throw new Limits.Exceeded(Limits.TIMELINES, "timelines");
        }
      }
      World world = alike.get(alike.size() - 1);
      world.ranks.put(header.rank(), new Rank(member.file(), member.log(), world));
    }
    return worlds;
  }

  /** From 0. */
  public int number() {
    return number;
  }

  /** The process of its rank 0. */
  public int first() {
    return first;
  }

  public int size() {
    return size;
  }

  /** Those that left a file, in order. */
  public List<Rank> ranks() {
    return List.copyOf(ranks.values());
  }

  public boolean isRecorded(int rank) {
    return ranks.containsKey(rank);
  }

  /** The process that has this rank in it, or {@link #NO_PROCESS}. */
  public int process(long rank) {
    return rank >= 0 && rank < size ? first + (int) rank : NO_PROCESS;
  }
}
