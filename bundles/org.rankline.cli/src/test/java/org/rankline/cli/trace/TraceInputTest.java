package org.rankline.cli.trace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.CommandResult;

/** Several files as one trace, and several processes on one cache. */
@Timeout(120)
class TraceInputTest {
  private static final Path TRACES =
      Path.of(System.getProperty("rankline.root"), "testdata/traces");
  private static final Path RANK_0 = TRACES.resolve("crash-rank0.clog2");

  /** The low byte of the first record's rank, which says whose file it is. */
  private static final int OWNER = 1024 + 12;

  private String out;
  private String err;
  @TempDir Path folder;

  @Test
  void theFilesOfACrashedRunOpenTogether() throws IOException {
    Path first = Files.copy(RANK_0, folder.resolve("first"));
    assertEquals(0, run("info", first), err);
    assertFalse(err.contains("note:"), err);
    byte[] bytes = Files.readAllBytes(RANK_0);
    bytes[OWNER] = 2;
    Path second = Files.write(folder.resolve("second.png"), bytes);
    assertEquals(0, run("dump", first), err);
    assertTrue(
        err.contains("note: the file of another rank of this run lies beside it (" + second));
    for (String command : List.of("info", "dump", "profile")) {
      assertEquals(0, run(command, second, first), err);
      assertTrue(err.contains("2 of 4 ranks (0, 2)") && !err.contains("note:"), err);
    }
    assertEquals(0, run("render", first, "-o", folder.resolve("out.png"), second), err);
    assertEquals(2, run("render", first, second, "-o", second), err);
    assertArrayEquals(bytes, Files.readAllBytes(second));
    assertEquals(1, run("info", first, first));
    assertTrue(err.contains("open one file for each rank"), err);
  }

  @Test
  void processesThatIndexOneTraceAtOnceAgreeAndLeaveOneIndex() throws Exception {
    Path trace = TRACES.resolve("halo16.clog2");
    Path cache = folder.resolve("common");
    List<Process> processes = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      ProcessBuilder builder = CommandResult.process("dump", trace);
      builder.environment().put("RANKLINE_CACHE", cache.toString());
      builder.redirectOutput(folder.resolve("out" + i).toFile());
      processes.add(builder.redirectError(folder.resolve("err" + i).toFile()).start());
    }
    assertEquals(0, run("dump", trace), err);
    for (int i = 0; i < processes.size(); i++) {
      int status = processes.get(i).waitFor();
      String messages = Files.readString(folder.resolve("err" + i));
      assertEquals(0, status, messages);
      assertFalse(messages.contains("warning"), messages);
      assertEquals(out, Files.readString(folder.resolve("out" + i)));
    }
    assertEquals(1, cache.toFile().list().length);
  }

  @Test
  void whatSlog1LacksIsNotShownAsZero() {
    Path trace = TRACES.resolve("slog1-arguments.slog");
    assertEquals(0, run("dump", trace), err);
    String[] arrow =
        out.lines()
            .filter(row -> row.startsWith("arrow,"))
            .findFirst()
            .orElseThrow()
            .split(",", -1);
    assertEquals(List.of("", ""), List.of(arrow).subList(7, 9));
    assertEquals(0, run("info", trace), err);
    assertTrue(out.contains("not recorded"), out);
  }

  private int run(Object... args) {
    CommandResult said = CommandResult.by(CommandResult.cacheIn(folder), args);
    out = said.out();
    err = said.err();
    return said.status();
  }
}
