package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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

  @Test
  void anInputIsKnownUnderAnotherName() throws IOException {
    Path input = Files.writeString(folder.resolve("input"), "");
    Path absent = folder.resolve("absent");
    List<Path> inputs = List.of(absent, input);
    assertTrue(AtomicFiles.isAnyOf(Files.createLink(folder.resolve("link"), input), inputs));
    assertFalse(AtomicFiles.isAnyOf(Files.writeString(folder.resolve("other"), ""), inputs));
    assertFalse(AtomicFiles.isAnyOf(absent, inputs));
  }
}
