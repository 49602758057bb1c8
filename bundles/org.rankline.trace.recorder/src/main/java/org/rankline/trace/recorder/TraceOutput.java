package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.rankline.core.AtomicFiles;
import org.rankline.trace.formats.recording.RecordingFormat;
import org.rankline.trace.formats.recording.container.Manifest;
import org.rankline.trace.read.TraceFormat;

/** Refuses, before a long run, a trace file that could not be written or must not be replaced. */
final class TraceOutput {
  /** What Java makes of bytes that are no text in its locale. */
  static final char UNDECODED = 0xFFFD;

  private static final String CLOG_MAGIC = "CLOG-";
  private static final String DESCRIPTOR = "/dev/std(out|err)|/(dev|proc/[^/]+)/fd/\\d+";

  private TraceOutput() {}

  /** A program also reads files that its command does not name, so only a trace is replaced. */
  static void check(Path out) throws IOException {
    if (out.toAbsolutePath().toString().indexOf(UNDECODED) >= 0) {
      throw new IOException(out + ": this path is no text in the locale's encoding");
    }
    AtomicFiles.checkWritable(out);
    if (endsWith(out, ".otf2")) {
      throw new IOException(
          out + ": record to a .rankline file; rankline convert then makes OTF2 of it");
    } else if (Files.exists(out) && !isStream(out) && !isTrace(out.toRealPath())) {
      throw new IOException(out + ": this file is no trace, and is not replaced; name another");
    }
  }

  /** Whether the name asks for CLOG2. Any other gets the native recording. */
  static boolean isClog2(Path out) {
    return endsWith(out, ".clog2");
  }

  /** Whether the output is a native recording in a file that can be read again, or replaced. */
  static boolean isNativeFile(Path out) {
    return endsWith(out, RecordingFormat.EXTENSION)
        && (Files.isRegularFile(out) || !Files.exists(out, LinkOption.NOFOLLOW_LINKS));
  }

  /** Whether it is written into and never replaced: a FIFO, a device or an open descriptor. */
  static boolean isStream(Path out) {
    return Files.exists(out) && !Files.isRegularFile(out)
        || out.toAbsolutePath().normalize().toString().matches(DESCRIPTOR);
  }

  /** The file that the name leads to. */
  static Path target(Path out) throws IOException {
    return Files.exists(out) ? out.toRealPath() : out.toAbsolutePath();
  }

  /** A folder for large working files: the output's, but not that of a device or a FIFO. */
  static Path roomNear(Path out) throws IOException {
    if (!isStream(out)) {
      Path folder = target(out).getParent();
      if (Files.isWritable(folder)) {
        return folder;
      }
    }
    return Path.of(System.getProperty("java.io.tmpdir"));
  }

  private static boolean endsWith(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  private static boolean isTrace(Path file) throws IOException {
    if (isClog2(file) || endsWith(file, RecordingFormat.EXTENSION)) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(TraceFormat.HEAD_BYTES);
      return head.length == 0
          || new String(head, StandardCharsets.ISO_8859_1).startsWith(CLOG_MAGIC)
          || Manifest.begins(ByteBuffer.wrap(head));
    }
  }

  /**
   * Refuses a file that the command names, also as in {@code --input=FILE}, and also if the program
   * has yet to write it.
   */
  static void checkNotAmong(Path out, Collection<String> words, Path directory) throws IOException {
    if (isStream(out)) {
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
