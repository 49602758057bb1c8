package org.rankline.cli.terminal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.cli.CommandResult;
import org.rankline.core.Progress;

/** The line of progress, and the work that reports to it. */
@Timeout(60)
class ProgressTest {
  private static final Path TRACES =
      Path.of(System.getProperty("rankline.root"), "testdata/traces");
  private static final Duration PAUSE = Duration.ofMillis(1);
  private static final String WIPE = "\r\033[K";

  private final StringWriter screen = new StringWriter();

  @Test
  void lineIsWipedForOutputAndAtTheEnd() throws Exception {
    try (StatusLine line = new StatusLine(screen, () -> 80, PAUSE)) {
      Writer out = line.guard(screen);
      line.report("Reading", 0.25);
      await("Reading 25% [######------------------] 0:");
      out.write("warning\n");
      line.report("Connecting", 0);
      await("Connecting... 0:");
    }
    assertEquals("warning\n", visible());
  }

  @Test
  void unfinishedLineIsNotDrawnOver() throws Exception {
    try (StatusLine line = new StatusLine(screen, () -> 10, PAUSE)) {
      Writer out = line.guard(screen);
      out.write("Password: ");
      line.report("Connecting", 0);
      Thread.sleep(50);
      out.write("\n");
      line.report("Submitting", 0);
      await("Submittin");
    }
    assertEquals("Password: \n", visible());
    assertFalse(screen.toString().contains("Submitting"), "the last column must stay free");
  }

  @Test
  void nothingIsDrawnWithoutATerminal() throws InterruptedException {
    CountDownLatch asked = new CountDownLatch(1);
    try (StatusLine line =
        new StatusLine(
            screen,
            () -> {
              asked.countDown();
              return 0;
            },
            PAUSE)) {
      line.report("Reading", 0.5);
      asked.await();
      Thread.sleep(50);
    }
    assertEquals("", screen.toString());
  }

  @Test
  void commandsReportTheirWork(@TempDir Path folder) {
    Set<String> phases = ConcurrentHashMap.newKeySet();
    Progress progress =
        new Progress() {
          @Override
          public void report(String phase, double fraction) {
            phases.add(phase);
          }
        };
    Path trace = TRACES.resolve("backward.clog2");
    for (String[] words : new String[][] {{"convert", "t.json"}, {"render", "t.svg"}}) {
      CommandResult said =
          CommandResult.by(
              new StringWriter(),
              progress,
              CommandResult.cacheIn(folder),
              words[0],
              trace,
              "-o",
              folder.resolve(words[1]),
              "--clock",
              "repaired");
      assertEquals(0, said.status(), said.err());
    }
    assertTrue(
        phases.containsAll(Set.of("Indexing", "Repairing the clocks", "Writing", "Drawing")),
        phases.toString());
  }

  private void await(String text) throws InterruptedException {
    while (!screen.toString().contains(text)) {
      Thread.sleep(1);
    }
  }

  /** What a terminal would be left with. */
  private String visible() {
    return screen.toString().replaceAll("[^\n]*" + Pattern.quote(WIPE), "");
  }
}
