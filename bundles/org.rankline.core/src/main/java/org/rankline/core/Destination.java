package org.rankline.core;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What the name of an output leads to.
 *
 * @param path the end of its symbolic links, which need not exist
 * @param isStream whether that is a FIFO, a device or an open descriptor, which is never replaced
 */
record Destination(Path path, boolean isStream) {
  private static final int MOST_LINKS = 40;

  /** Follows the name. A failure names the file that the user asked for. */
  static Destination of(Path file) throws IOException {
    if (Files.isDirectory(file)) {
      throw refusal(file, "is a folder");
    }
    Path path = file.toAbsolutePath();
    for (int links = 0; links < MOST_LINKS; links++) {
      if (!Files.isDirectory(path.getParent())) {
        throw refusal(
            file,
            links == 0
                ? "its folder does not exist"
                : "it links into a folder that does not exist");
      }
      if (holdsDescriptors(path.getParent())) {
        return new Destination(path, true);
      }
      if (!Files.isSymbolicLink(path)) {
        return new Destination(path, Files.exists(path) && !Files.isRegularFile(path));
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    throw refusal(file, "its symbolic links form a loop");
  }

  /** {@code /dev/stdout} leads here, and on to whatever log the shell has opened. */
  private static boolean holdsDescriptors(Path folder) throws IOException {
    return folder.toRealPath().toString().matches("/dev/fd|/proc/.*/fd");
  }

  static FileSystemException refusal(Path file, String cause) {
    return new FileSystemException(file.toString(), null, cause);
  }
}
