package org.rankline.bench;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.rankline.bench.text.TextTables;

/**
 * Any file with benchmark figures: a result file, or the text of a benchmark.
 *
 * @param result the raw timings, which only a result file has
 * @param notes what a reader of the figures should be told
 */
public record SeriesFile(List<Series> series, Optional<Result> result, List<String> notes) {
  private static final Pattern JSON = Pattern.compile("\\x{FEFF}?\\s*\\{");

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
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    if (!startsAsJson(file)) {
      return TextTables.read(file);
    }
    Result result = ResultFile.read(file);
    return new SeriesFile(Series.of(result), Optional.of(result), result.notes());
  }

  private static boolean startsAsJson(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return JSON.matcher(new String(in.readNBytes(4096), StandardCharsets.UTF_8)).lookingAt();
    }
  }
}
