package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
  @TempDir Path folder;

  @Test
  void failedWriteKeepsTheOldContent() throws IOException {
    Path file = folder.resolve("result");
    AtomicFiles.writeString(file, "old");
    AtomicFiles.Content failing =
        out -> {
          out.write(new byte[100_000]);
          throw new IOException("full");
        };
    assertThrows(IOException.class, () -> AtomicFiles.write(file, failing));
    assertEquals("old", Files.readString(file));
    assertArrayEquals(new String[] {"result"}, folder.toFile().list());
  }

  @Test
  void missingFolderIsNamed() {
    Path file = folder.resolve("none/result");
    IOException e = assertThrows(IOException.class, () -> AtomicFiles.writeString(file, ""));
    assertEquals(file + ": its folder does not exist", e.getMessage());
  }
}
