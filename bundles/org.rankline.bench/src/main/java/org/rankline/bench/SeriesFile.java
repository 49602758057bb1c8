package org.rankline.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Any file with benchmark figures: a result file, or the text of a benchmark.
 *
 * @param result the raw timings, which only a result file has
 * @param notes what a reader of the figures should be told, gaps and failed checks included
 * @param gaps why figures are lacking: the run was cut short, or a table or row cannot be read
 * @param failedChecks where the benchmark found that data arrived wrong
 */
public record SeriesFile(
    List<Series> series,
    Optional<Result> result,
    List<String> notes,
    List<String> gaps,
    List<String> failedChecks) {
  /** Copies the lists. */
  public SeriesFile {
    series = List.copyOf(series);
    notes = List.copyOf(notes);
    gaps = List.copyOf(gaps);
    failedChecks = List.copyOf(failedChecks);
  }

  /** The figures of a result. */
  public static SeriesFile of(Result result) {
    Optional<RunInfo> run = result.run();
    return new SeriesFile(
        Series.of(result),
        Optional.of(result),
        result.notes(),
        run.flatMap(SeriesFile::earlyEnd).stream().toList(),
        run.filter(RunInfo::damagedData).map(RunInfo::failure).stream().toList());
  }

  private static Optional<String> earlyEnd(RunInfo run) {
    return switch (run.status()) {
      case FINISHED -> Optional.empty();
      case RUNNING -> Optional.of("the run has not ended");
      case CANCELLED -> Optional.of("the run was terminated");
      case FAILED -> Optional.of("the run failed");
      case TIMED_OUT -> Optional.of("the run timed out");
    };
  }

  /** This content, or an error if it is text without a row. */
  public SeriesFile requireRows(Path name) throws IOException {
    if (result.isEmpty() && series.isEmpty()) {
      throw new IOException(name + ": has no measurements that can be read; " + notes.get(0));
    }
    return this;
  }

  /** The reports or tables that have a row. */
  public List<Series> measured() {
    return series.stream().filter(table -> !table.points().isEmpty()).toList();
  }
}
