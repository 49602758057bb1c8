package org.rankline.bench;

import java.util.List;
import java.util.Optional;

/** What a result file holds. A bare file of reports does not say how they were measured. */
public record Result(List<Report> reports, Optional<RunInfo> run) {
  /** The most timings in one result, over all reports, rows, ranks and cases. */
  public static final int MAX_TIMINGS = 5_000_000;

  /** Copies the list. */
  public Result {
    reports = List.copyOf(reports);
  }

  /** Whether anything was measured. */
  public boolean hasRows() {
    return reports.stream().anyMatch(report -> !report.rows().isEmpty());
  }

  /** What a reader of the figures should be told: why the run ended early, and its warnings. */
  public List<String> notes() {
    return run.map(RunInfo::notes).orElse(List.of());
  }
}
