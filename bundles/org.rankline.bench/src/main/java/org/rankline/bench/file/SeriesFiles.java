package org.rankline.bench.file;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.text.TextTables;

/** Reads any file with benchmark figures, telling results from text by their content. */
public final class SeriesFiles {
  private static final Pattern JSON = Pattern.compile("\\x{FEFF}?\\s*\\{");
  private static final int MAX_BYTES = 256 << 20;
  private static final int HEAD_BYTES = 4096;

  private SeriesFiles() {}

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
        return SeriesFile.of(ResultFile.read(file));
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
    return isJson(content)
        ? SeriesFile.of(ResultFile.read(name, again))
        : TextTables.read(name, again);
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
