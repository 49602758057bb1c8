package org.rankline.cli.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.CommandResult;

/** What a command does to the files around it, and says when its heap is too small. */
@Timeout(120)
class FilesAndMemoryTest {
  private static final Path TRACE =
      Path.of(System.getProperty("rankline.root"), "testdata/traces/halo16.clog2");

  @TempDir Path folder;

  @Test
  void nothingThatIsKeptOfPrivateTracesIsOpenToOthers() throws IOException {
    Path trace = Files.copy(TRACE, folder.resolve("private.clog2"));
    Files.setPosixFilePermissions(trace, PosixFilePermissions.fromString("rw-------"));
    assertEquals(0, CommandResult.by(CommandResult.cacheIn(folder), "analyze", trace).status());
    Path copy = folder.resolve("copy.json");
    assertEquals(
        0, CommandResult.by(CommandResult.cacheIn(folder), "convert", trace, "-o", copy).status());
    try (Stream<Path> kept = Files.walk(folder.resolve("cache"))) {
      List<Path> paths = Stream.concat(kept.skip(1), Stream.of(copy)).toList();
      assertTrue(paths.size() > 3);
      for (Path path : paths) {
        String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
        assertEquals("------", mode.substring(3), path::toString);
      }
    }
  }

  @Test
  void outputThatLeadsToStandardOutputIsAddedToTheLog() throws Exception {
    Path link = Files.createSymbolicLink(folder.resolve("out.svg"), Path.of("/dev/fd/1"));
    Path log = Files.writeString(folder.resolve("log"), "before\n");
    ProcessBuilder command = CommandResult.process("render", TRACE, "-o", link);
    assertEquals(0, run(command.redirectOutput(Redirect.appendTo(log.toFile()))));
    String text = Files.readString(log);
    assertTrue(text.startsWith("before\n<") && text.strip().endsWith("</svg>"));
    assertTrue(Files.isSymbolicLink(link));
  }

  /** The picture needs 64 MB. */
  @Test
  void tooSmallHeapGivesAdviceAndLeavesNoFile() throws Exception {
    Path pictures = Files.createDirectory(folder.resolve("pictures"));
    ProcessBuilder command =
        CommandResult.process(
            "render", TRACE, "--width", 4000, "--height", 4000, "-o", pictures.resolve("a.png"));
    command.command().add(1, "-Xmx32m");
    assertEquals(1, run(command));
    String err = Files.readString(folder.resolve("err"));
    assertTrue(err.contains("RANKLINE_JAVA_OPTS=-Xmx1g"), err);
    assertFalse(err.contains("\tat "), err);
    assertEquals(0, pictures.toFile().list().length);
  }

  private int run(ProcessBuilder command) throws IOException, InterruptedException {
    command.environment().putAll(CommandResult.cacheIn(folder));
    return command.redirectError(folder.resolve("err").toFile()).start().waitFor();
  }
}
