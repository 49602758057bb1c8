package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Traces;

/** Traces that other tools wrote, of programs whose delays are known. */
class RealTracesTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final double MS = 1e6;

  @TempDir Path folder;

  /** Without the file the test is skipped, or in CI fails. */
  private static void need(Path file) {
    assumeTrue(Files.exists(file) || "true".equals(System.getenv("CI")), file + " is absent");
  }

  private Analysed open(Path file) throws IOException {
    need(file);
    return new Analysed(
        new Traces(Formats.all(), folder, Long.MAX_VALUE).open(file, Progress.NONE));
  }

  private Analysed shared(String name) throws IOException {
    return open(ROOT.resolve("../shared/traces/made").resolve(name));
  }

  private static void assertMillis(Analysed it, WaitPattern pattern, double... byRank) {
    double[] found = new double[byRank.length];
    it.all().stream()
        .filter(wait -> wait.pattern() == pattern)
        .forEach(wait -> found[wait.timeline()] += wait.length() / MS);
    for (int rank = 0; rank < found.length; rank++) {
      assertEquals(byRank[rank], found[rank], 2, pattern + " on rank " + rank);
    }
  }

  @Test
  void lateSender() throws IOException {
    try (Analysed it = shared("late-sender.clog2")) {
      assertMillis(it, WaitPattern.LATE_SENDER, 0, 250, 0, 0);
      assertMillis(it, WaitPattern.WAIT_AT_BARRIER, 0, 0, 200, 200);
      CriticalPath.Share longest = it.analysis.path().shares().get(0);
      assertEquals("delay", CriticalPath.name(it.query.overview(), longest.category()));
      assertEquals(250, longest.nanos() / MS, 2);
      Finding finding = it.analysis.findings().get(0);
      assertEquals(List.of(0), finding.processes());
      assertEquals(250 + 2 * 200, finding.cost() / MS, 6);
    }
  }

  @Test
  void imbalance() throws IOException {
    try (Analysed it = shared("imbalance.clog2")) {
      assertMillis(it, WaitPattern.WAIT_AT_NXN, 300, 200, 100, 0);
      assertEquals(250.0 / 400, it.analysis.efficiency().loadBalance().orElseThrow(), 0.005);
      assertEquals(
          List.of(Finding.IMBALANCE + List.of(3)),
          it.analysis.findings().stream().map(found -> found.kind() + found.processes()).toList());
    }
  }

  @Test
  void aProgramThatHardlyCommunicatesHasNoFinding() throws IOException {
    try (Analysed it = open(ROOT.resolve("testdata/traces/user-states.clog2"))) {
      assertEquals(List.of(), it.findings());
    }
  }

  private Path writtenBy(String name) throws Exception {
    need(Path.of("/usr/lib/python3/dist-packages/otf2"));
    Path archive = folder.resolve("archive");
    String script = ROOT.resolve("releng/testbed/" + name).toString();
    Process python =
        new ProcessBuilder("/usr/bin/python3", script, archive.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(python.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, python.waitFor(), said);
    return archive;
  }

  @Test
  void anOtf2ArchiveTellsEveryWayOfWaiting() throws Exception {
    try (Analysed it = open(writtenBy("patterns-otf2.py"))) {
      assertEquals(
          List.of(
              "0 wait-at-create 100 for 1",
              "0 wait-at-fence 101 for 2",
              "0 wait-at-file 102 for 3",
              "0 late-post 106 for 1",
              "0 late-sender <=108 for 1",
              "1 wait-at-fence 101 for 2",
              "1 wait-at-file 102 for 3",
              "1 wait-for-neighbors 103 for 0",
              "1 wait-at-nxn 105 for 0",
              "2 wait-at-create 100 for 1",
              "2 wait-at-file 102 for 3",
              "2 wait-at-nxn 105 for 0",
              "3 wait-at-create 100 for 1",
              "3 wait-at-fence 101 for 2",
              "3 early-scan 104 for 2",
              "3 wait-at-nxn 105 for 0",
              "3 lock-contention 107 for 2"),
          it.waits());
    }
  }

  @Test
  void anOtf2ArchiveHasExactRootsAndNonBlockingWaits() throws Exception {
    try (Analysed it = open(writtenBy("waits-otf2.py"))) {
      assertEquals(
          List.of(
              "0 late-receiver 40 for 1",
              "0 late-broadcast 30 for 1",
              "1 late-sender 70 for 2",
              "1 early-reduce 50 for 2"),
          it.waits());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"halo16", "subcomms", "threads", "collectives", "version-2.30"})
  void theConvertedFileAndTheCacheGiveTheSame(String name) throws IOException {
    List<List<?>> answers = new ArrayList<>();
    for (String extension : List.of(".clog2", ".slog2", ".clog2")) {
      try (Analysed it = shared(name + extension)) {
        assertFalse(it.waits().isEmpty());
        answers.add(List.of(it.waits(), it.path(), it.findings(), it.analysis.notes()));
      }
    }
    assertEquals(answers.get(0), answers.get(1));
    assertEquals(answers.get(0), answers.get(2));
  }
}
