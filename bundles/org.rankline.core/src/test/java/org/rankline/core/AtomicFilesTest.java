package org.rankline.core;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
  void linksStayAndTheirFileIsWrittenAlsoIfItIsNew() throws IOException {
    Path file = Files.createDirectory(folder.resolve("runs")).resolve("result");
    Path near = Files.createSymbolicLink(folder.resolve("runs/near"), Path.of("result"));
    Path far = Files.createSymbolicLink(folder.resolve("far"), Path.of("runs/near"));
    for (String text : List.of("first", "second")) {
      AtomicFiles.writeString(far, text);
      assertEquals(text, Files.readString(file));
      assertTrue(Files.isSymbolicLink(near) && Files.isSymbolicLink(far));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"link", "none/result", "."})
  void linkThatLeadsToNoFileIsRefusedInAdvanceAndKept(String target) throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of(target));
    assertThrows(IOException.class, () -> AtomicFiles.checkWritable(link));
    IOException e = assertThrows(IOException.class, () -> AtomicFiles.writeString(link, ""));
    assertTrue(e.getMessage().startsWith(link + ": "));
    assertEquals(Path.of(target), Files.readSymbolicLink(link));
  }

  @Test
  @Timeout(60)
  void fifoIsWrittenInto() throws Exception {
    Path fifo = folder.resolve("fifo");
    assertEquals(0, new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor());
    AtomicFiles.checkWritable(fifo);
    Process reader = new ProcessBuilder("cat", fifo.toString()).start();
    try {
      AtomicFiles.writeString(fifo, "text");
      assertFalse(Files.isRegularFile(fifo));
      assertEquals("text", reader.inputReader().readLine());
    } finally {
      reader.destroy();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rw-------", "rw-rw----", "rwxrw-rw-", "r--------"})
  void modeIsKeptAndTheSideFileIsPrivate(String mode) throws IOException {
    Path file = Files.writeString(folder.resolve("result"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));
    AtomicFiles.write(
        file,
        out ->
            assertEquals(
                "rw-------", mode(folder.toFile().listFiles(f -> f.isHidden())[0].toPath())));
    assertEquals(mode, mode(file));
    assertEquals(0, Files.size(file));
  }

  @Test
  void newFileFollowsTheUmaskUnlessItCopiesSomethingPrivate() throws IOException {
    Path source = Files.writeString(folder.resolve("source"), "");
    AtomicFiles.writeString(folder.resolve("plain"), "");
    assertEquals(mode(source), mode(folder.resolve("plain")));
    Files.setPosixFilePermissions(source, PosixFilePermissions.fromString("rw-r-----"));
    AtomicFiles.writeCopy(List.of(source), folder.resolve("copy"), out -> {});
    assertEquals("rw-------", mode(folder.resolve("copy")));
  }

  private static String mode(Path file) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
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
