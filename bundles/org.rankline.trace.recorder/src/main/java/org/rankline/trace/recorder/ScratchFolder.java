package org.rankline.trace.recorder;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private folder for the working files of an output, which goes when it is closed. */
final class ScratchFolder implements Closeable {
  private final Path path;

  ScratchFolder(Path out) throws IOException {
    path = Files.createTempDirectory(TraceOutput.roomNear(out), ".rankline-");
  }

  Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    remove(path);
  }

  /** Removes a folder of Rankline's own with all in it, if it is there. No link is followed. */
  static void remove(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> tree = Files.walk(folder)) {
        for (Path file : tree.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
