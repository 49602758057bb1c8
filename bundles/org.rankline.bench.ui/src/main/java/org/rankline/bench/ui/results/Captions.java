package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.List;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.RunInfo;
import org.rankline.bench.Statistics.Spread;

/** The sentences above and below the figures. */
final class Captions {
  private static final int HOSTS_NAMED = 3;

  private Captions() {}

  /** What was measured, how, and where it is kept. */
  static String heading(Result result, Report report, String place) {
    List<String> parts = new ArrayList<>();
    parts.add(report.title().strip());
    parts.add(count(report.pes(), "rank") + result.run().map(Captions::hosts).orElse(""));
    parts.add(count(report.cases(), "case") + " of " + count(report.iterations(), "iteration"));
    result.run().ifPresent(run -> parts.add(run.mpi()));
    result.run().ifPresent(run -> parts.add(run.transport()));
    parts.add(place);
    parts.removeIf(String::isEmpty);
    return String.join("  \u00b7  ", parts);
  }

  /** The rates of the last row, as in the classic report. */
  static String footer(List<Figures> rows) {
    if (rows.isEmpty()) {
      return "No measurements";
    }
    Figures last = rows.get(rows.size() - 1);
    Spread rate = last.rate();
    return "Rmin "
        + Figures.format(rate.min(), 1)
        + "    Rave "
        + Figures.format(rate.average(), 1)
        + "    Rmax "
        + Figures.format(rate.max(), 1)
        + " MB/s, at "
        + count(last.bytes(), "byte");
  }

  private static String hosts(RunInfo run) {
    List<String> hosts = run.hosts().stream().distinct().toList();
    if (hosts.isEmpty()) {
      return "";
    }
    return " on "
        + (hosts.size() > HOSTS_NAMED ? count(hosts.size(), "host") : String.join(", ", hosts));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
