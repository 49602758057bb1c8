package org.rankline.bench;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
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
  private static final Pattern JSON = Pattern.compile("\\x{FEFF}?\\s*\\{");
  private static final int MAX_BYTES = 256 << 20;
  private static final int HEAD_BYTES = 4096;

  /** The kernel's words for a failed check, which result files hold in {@code run.failure}. */
  private static final String DAMAGED = "received damaged data";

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
        run.map(RunInfo::failure).filter(failure -> failure.contains(DAMAGED)).stream().toList());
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

  /** The file's reports or tables, in its order. */
  public static List<Series> read(Path file) throws IOException {
    return open(file).series();
  }

  /** Reads a file, whose kind is told by its content. Text must have a row. */
  public static SeriesFile open(Path file) throws IOException {
    return load(file).requireRows(file);
  }

  /** Reads a file or a pipe. Text may have tables without a row, as a job that died leaves it. */
  public static SeriesFile load(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw new IOException(file + ": is a folder");
    }
    try (InputStream in = Files.newInputStream(file)) {
      if (!Files.isRegularFile(file)) {
        return load(file, in);
      }
      if (isJson(in.readNBytes(HEAD_BYTES))) {
        return of(ResultFile.read(file));
      }
    }
    checkSize(file, Files.size(file));
    try (InputStream in = Files.newInputStream(file)) {
      return TextTables.read(file, in);
    }
  }

  /** The same for a stream, which has that name in messages. */
  public static SeriesFile load(Path name, InputStream in) throws IOException {
    byte[] content = in.readNBytes(MAX_BYTES + 1);
    checkSize(name, content.length);
    InputStream again = new ByteArrayInputStream(content);
    if (!isJson(content)) {
      return TextTables.read(name, again);
    }
    try (Reader text = new InputStreamReader(again, StandardCharsets.UTF_8.newDecoder())) {
      return of(new ResultReader(name, text).read());
    } catch (CharacterCodingException e) {
      throw new IOException(name + ": is not UTF-8 text; a result file is JSON, saved as UTF-8", e);
    }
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

  private static void checkSize(Path name, long bytes) throws IOException {
    if (bytes > MAX_BYTES) {
      throw new IOException(name + ": is larger than 256 MiB, the limit for a benchmark's output");
    }
  }

  private static boolean isJson(byte[] content) {
    int length = Math.min(content.length, HEAD_BYTES);
    return JSON.matcher(new String(content, 0, length, StandardCharsets.UTF_8)).lookingAt();
  }
}
