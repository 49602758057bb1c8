package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.rankline.core.AtomicFiles;

/** Refuses, before a long run, a trace file that could not be written or must not be replaced. */
final class TraceOutput {
  /** What Java makes of bytes that are no text in its locale. */
  static final char UNDECODED = 0xFFFD;

  private static final String MAGIC = "CLOG-";

  private TraceOutput() {}

  /** A program also reads files that its command does not name, so only a trace is replaced. */
  static void check(Path out) throws IOException {
    Path folder = out.toAbsolutePath().getParent();
    if (out.toAbsolutePath().toString().indexOf(UNDECODED) >= 0) {
      throw new IOException(out + ": this path is no text in the locale's encoding");
    } else if (Files.isDirectory(out)) {
      throw new IOException(out + ": this is a folder; name a file for the trace");
    } else if (Files.exists(out) && !Files.isRegularFile(out)) {
      return;
    } else if (!Files.isDirectory(folder)) {
      throw new IOException(out + ": there is no folder " + folder);
    } else if (!Files.isWritable(folder)) {
      throw new IOException(out + ": the folder cannot be written to");
    } else if (Files.exists(out) && !isTrace(out.toRealPath())) {
      throw new IOException(out + ": this file is no trace, and is not replaced; name another");
    }
  }

  private static boolean isTrace(Path file) throws IOException {
    if (file.toString().matches("(?is).*\\.clog2")) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String start = new String(in.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1);
      return start.isEmpty() || start.equals(MAGIC);
    }
  }

  /**
   * Refuses a file that the command names, also as in {@code --input=FILE}, and also if the program
   * has yet to write it.
   */
  static void checkNotAmong(Path out, Collection<String> words, Path directory) throws IOException {
    if (Files.exists(out) && !Files.isRegularFile(out)) {
      return;
    }
    for (String word : words) {
      for (String name : List.of(word, word.substring(word.indexOf('=') + 1))) {
        if (names(name, directory, out)) {
          throw new IOException(
              out + ": the command uses this file (" + word + "); name another for the trace");
        }
      }
    }
  }

  private static boolean names(String name, Path directory, Path out) throws IOException {
    try {
      Path file = directory.resolve(name).toAbsolutePath();
      return file.normalize().equals(out.toAbsolutePath().normalize())
          || AtomicFiles.isAnyOf(out, List.of(file));
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
