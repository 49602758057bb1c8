package org.rankline.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Any file with benchmark figures: a result file, or the text of a benchmark.
 *
 * @param result the raw timings, which only a result file has
 * @param notes what a reader of the figures should be told
 */
public record SeriesFile(List<Series> series, Optional<Result> result, List<String> notes) {
  /** Copies the lists. */
  public SeriesFile {
    series = List.copyOf(series);
    notes = List.copyOf(notes);
  }

  /** The file's reports or tables, in its order. */
  public static List<Series> read(Path file) throws IOException {
    return open(file).series();
  }

  /** Reads a file, whose kind is told by its content. */
  public static SeriesFile open(Path file) throws IOException {
    Result result = ResultFile.read(file);
    return new SeriesFile(Series.of(result), Optional.of(result), result.notes());
  }
}
