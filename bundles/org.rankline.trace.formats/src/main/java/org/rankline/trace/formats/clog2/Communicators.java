package org.rankline.trace.formats.clog2;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.rankline.trace.formats.common.Keys;
import org.rankline.trace.formats.common.ViewRows;
import org.rankline.trace.read.TraceSink;

/** The view map with a row for each member of each communicator. */
final class Communicators {
  private static final int WORLD = 0;

  /** The kind of record by which every process announces its own MPI_COMM_SELF. */
  private static final int SELF_MADE = 1;

  /** World ranks by communicator and rank: the first ones, and one more than a map can hold. */
  private final TreeMap<Long, Integer> members = new TreeMap<>();

  void announce(int kind, int communicator, int rank, int worldRank) {
    if (kind != SELF_MADE && communicator > WORLD && rank >= 0 && worldRank >= 0) {
      members.putIfAbsent(Keys.of(communicator, rank), worldRank);
      if (members.size() > ViewRows.CAP + 1) {
        members.pollLastEntry();
      }
    }
  }

  /** Gives the sink the map, if the program made a communicator. */
  void offer(
      TraceSink sink,
      SortedMap<Integer, List<Integer>> timelinesOfRanks,
      IntFunction<String> labels) {
    if (members.isEmpty()) {
      return;
    }
    ViewRows rows = new ViewRows();
    timelinesOfRanks.forEach((rank, timelines) -> rows.add("world rank " + rank, timelines));
    for (Map.Entry<Long, Integer> member : members.entrySet()) {
      String label =
          labels.apply(Keys.high(member.getKey())) + " rank " + Keys.low(member.getKey());
      rows.add(label, timelinesOfRanks.getOrDefault(member.getValue(), List.of()));
    }
    sink.viewMap(rows.toMap("Communicators"));
  }
}
