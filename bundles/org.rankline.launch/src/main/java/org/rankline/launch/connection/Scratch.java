package org.rankline.launch.connection;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** A flat temporary folder that only the user can enter. */
final class Scratch implements AutoCloseable {
  private final Path folder;

  Scratch() throws IOException {
    // The name is short, since a socket's whole path may have only about 100 bytes.
    folder = Files.createTempDirectory("rankline");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  @Override
  public void close() {
    File[] files = folder.toFile().listFiles();
    if (files != null) {
      Arrays.stream(files).forEach(File::delete);
    }
    folder.toFile().delete();
  }
}
