package org.rankline.bench;

import java.util.List;
import java.util.Optional;
import org.rankline.bench.scan.Scan;

/** What a result file holds. A bare file of reports does not say how they were measured. */
public record Result(List<Report> reports, Optional<RunInfo> run, Optional<Scan> scan) {
  /** The most timings in one result, over all reports, rows, ranks and cases. */
  public static final int MAX_TIMINGS = 5_000_000;

  /** Copies the list, and tells a scan that its run met damaged data. */
  public Result {
    reports = List.copyOf(reports);
    if (run.filter(RunInfo::damagedData).isPresent()) {
      scan = scan.map(Scan::withDamagedData);
    }
  }

  /** A result without a pair scan. */
  public Result(List<Report> reports, Optional<RunInfo> run) {
    this(reports, run, Optional.empty());
  }

  /** Whether anything was measured. */
  public boolean hasRows() {
    return scan.isPresent() || reports.stream().anyMatch(report -> !report.rows().isEmpty());
  }

  /** What a reader of the figures should be told: why the run ended early, and its warnings. */
  public List<String> notes() {
    return run.map(RunInfo::notes).orElse(List.of());
  }
}
