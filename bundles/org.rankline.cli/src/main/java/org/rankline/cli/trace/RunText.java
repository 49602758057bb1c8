package org.rankline.cli.trace;

import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.rankline.cli.output.TextTable;
import org.rankline.trace.Ending;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Overview;

/** What {@code info} says of the run behind a trace, as far as the trace knows. */
final class RunText {
  private static final int MOST_HOSTS = 4;

  private RunText() {}

  static void addTo(TextTable facts, Overview overview) {
    RunFacts run = overview.facts();
    add(facts, "Command", run.command());
    add(facts, "MPI", run.mpi());
    add(facts, "Started", started(run).orElse(""));
    add(facts, "Hosts", hosts(overview));
    add(facts, "Ended", endings(overview));
    add(facts, "Complete", run.complete() ? "" : "no, the job still runs");
  }

  /** In UTC, to the second. */
  static Optional<String> started(RunFacts run) {
    return run.started().map(time -> time.truncatedTo(ChronoUnit.SECONDS).toString());
  }

  private static void add(TextTable facts, String name, String text) {
    if (!text.isEmpty()) {
      facts.row(name, text);
    }
  }

  private static String hosts(Overview overview) {
    List<String> hosts =
        overview.tracks().stream()
            .map(Track::host)
            .filter(host -> !host.isEmpty())
            .distinct()
            .toList();
    return hosts.size() <= MOST_HOSTS
        ? String.join(", ", hosts)
        : String.join(", ", hosts.subList(0, MOST_HOSTS - 1))
            + " and "
            + (hosts.size() - MOST_HOSTS + 1)
            + " more";
  }

  private static String endings(Overview overview) {
    Map<Ending, List<Integer>> ranks = new LinkedHashMap<>();
    overview
        .details()
        .endings()
        .forEach(
            (rank, ending) -> ranks.computeIfAbsent(ending, key -> new ArrayList<>()).add(rank));
    ranks.remove(Ending.UNKNOWN);
    return ranks.entrySet().stream()
        .map(
            group ->
                Phrases.ranks(group.getValue().stream().mapToInt(rank -> rank))
                    + " "
                    + words(group.getKey()))
        .collect(Collectors.joining("; "));
  }

  private static String words(Ending ending) {
    return switch (ending.kind()) {
      case UNKNOWN -> "unknown";
      case FINISHED -> "finished";
      case RUNNING -> "still running";
      case EXITED -> "exited without MPI_Finalize";
      case ABORTED -> "aborted with code " + ending.code();
      case SIGNALLED -> "ended by signal " + ending.code();
      case CUT_SHORT -> "cut short";
      case NOT_RECORDED -> "not recorded";
    };
  }
}
