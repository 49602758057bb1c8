package org.rankline.trace.analysis.hangs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.query.CommunicatorNames;
import org.rankline.trace.index.query.Query;

/** The ranks at the trace's end, and their communicators. */
final class Job {
  final Query query;

  /** Ascending; those that were recorded. */
  final List<RankEnd> ranks;

  private final Map<Integer, Integer> positions = new HashMap<>();
  private final Map<Long, RankSet> members = new HashMap<>();
  private final Map<Long, String> names = new HashMap<>();
  private final CommunicatorNames naming;

  Job(Query query, List<RankEnd> ranks) {
    this.query = query;
    this.ranks = ranks;
    naming = new CommunicatorNames(query);
    ranks.forEach(rank -> positions.put(rank.process, positions.size()));
  }

  /** Its position among the ranks; -1 if it was not recorded. */
  int position(int process) {
    return positions.getOrDefault(process, -1);
  }

  @Nullable RankEnd rank(int process) {
    int position = position(process);
    return position < 0 ? null : ranks.get(position);
  }

  /** Of both groups; none if the trace does not tell them. */
  RankSet members(long communicator) {
    return members.computeIfAbsent(communicator, this::readMembers);
  }

  private RankSet readMembers(long number) {
    Optional<RankSet> described =
        number < 0
            ? Optional.empty()
            : query
                .communicator(number)
                .map(
                    found ->
                        RankSet.of(
                            IntStream.concat(
                                IntStream.of(found.members()), IntStream.of(found.remote()))));
    return described.orElseGet(
        () ->
            number == 0
                ? RankSet.of(query.overview().timelines().stream().mapToInt(row -> row.process()))
                : RankSet.NONE);
  }

  /** That of a communicator, window or file. */
  String name(long number) {
    return number < 0 ? "an unknown communicator" : names.computeIfAbsent(number, naming::name);
  }
}
