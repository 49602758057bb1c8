package org.rankline.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.cli.CommandResult;

/** {@code compare}, and the statistics of {@code report}. */
class CompareCommandTest {
  private static final Path GOLDENS =
      Path.of(System.getProperty("rankline.root"), "testdata/report");
  private static final Path BENCH = GOLDENS.resolveSibling("bench");
  private static final String LATENCY = "# OSU MPI Latency Test v5.8\n# Size Latency (us)\n";

  private String out;
  private String err;
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          10,10,10       | 12,12,12       | 10   | 1 | 20.0 0.0 slower
          10,10,10       | 12,12,12       | 25%  | 0 | 20.0 0.0 same
          10,10,10       | 11,11,11       | 10   | 0 | 10.0 0.0 same
          10,10,10       | 5,5,5          | 10   | 0 | -50.0 0.0 faster
          5,10,15        | 12,12,12       | 10   | 3 | 20.0 24.0 unclear
          10,10,10,10,10 | 30,40,99,200,300 | 10 | 1 | 890.0 590.0 slower
          10,10,10,10,10 | 10,10,10,90,99 | 10   | 3 | 0.0 800.0 unclear
          10,10,50,50,50 | 50,50,50,50,50 | 10   | 3 | 0.0 400.0 unclear
          10,10,10,10,10 | 20,20,20,20,99 | 10   | 1 | 100.0 0.0 slower
          10,10,10,10,10 | 10,10,10,10,99 | 0    | 0 | 0.0 0.0 same
          """)
  void noiseNeverMakesASlowdownPass(
      String before, String after, String tolerance, int status, String line) throws IOException {
    Path base = bare("Ping-pong", 8, before);
    assertEquals(
        status, run("compare", base, bare("Ping-pong", 8, after), "--tolerance", tolerance), err);
    assertTrue(out.contains(line), out);
  }

  @ParameterizedTest
  @CsvSource({
    "verdicts/base.json, verdicts/base.json, 0, '0 slower, 0 faster, 20 the same'",
    "verdicts/base.json, verdicts/flap.json, 1, '20 slower, 0 faster, 0 the same'",
    "verdicts/base.json, verdicts/timed-out.json, 3, '3 the same, 17 not compared'",
    "verdicts/timed-out.json, verdicts/base.json, 3, '3 the same, 17 not compared'",
    "tables/gpu-base.txt, tables/gpu-new.txt, 1, 90000.00 45000.00 MB/s 100.0",
    "tables/pairs-8.txt, tables/pairs-1.txt, 3, '0 slower, 0 faster, 0 the same'",
    "tables/barrier-base.txt, tables/barrier-slow.txt, 1, 3.50 350.00 us 9900.0",
    "tables/validation-pass.txt, tables/validation-fail.txt, 1, '0 slower, 0 faster, 2 the same'",
    "tables/validation-fail.txt, tables/validation-pass.txt, 3, '0 slower, 0 faster, 2 the same'",
    "tables/full.txt, tables/died.txt, 3, '2 the same, 2 not compared'",
    "tables/died.txt, tables/died.txt, 3, '2 the same, 0 not compared'",
    "tables/np-console.txt, tables/np.out, 0, '0 slower, 0 faster, 2 the same'"
  })
  void theStatusIsTheOutcome(String base, String other, int status, String figures) {
    assertEquals(status, run("compare", BENCH.resolve(base), BENCH.resolve(other)), out + err);
    assertTrue(out.contains(figures), out);
  }

  @ParameterizedTest
  @CsvSource({"-, tables/full.txt, 4", "/dev/stdin, verdicts/base.json, 20"})
  void aPipeIsReadWhole(String argument, String file, int rows) throws Exception {
    Process process =
        CommandResult.process("report", argument, "--csv").redirectErrorStream(true).start();
    try (OutputStream in = process.getOutputStream()) {
      Files.copy(BENCH.resolve(file), in);
    }
    String piped = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), piped);
    assertEquals(1 + rows, piped.lines().count(), piped);
  }

  @Test
  void roundTripsAreHalvedAgainstOsu() throws IOException {
    Path ours = bare("Ping-pong", 8, "4e-6");
    assertEquals(0, run("compare", ours, file(LATENCY + "8 2.00\n16 3.00\n")), err);
    assertTrue(out.contains("8 2.00 2.00 us 0.0"), out);
    assertTrue(out.contains("16 - - - - only in NEW"), out);
    assertEquals(1, run("compare", ours, file(LATENCY + "8 2.30\n")));
  }

  @Test
  void theLastPrintedDigitIsNoise() throws IOException {
    assertEquals(0, run("compare", file(LATENCY + "8 0.04\n"), file(LATENCY + "8 0.05\n")), out);
    assertEquals(1, run("compare", file(LATENCY + "8 0.04\n"), file(LATENCY + "8 0.06\n")), out);
  }

  @Test
  void whatCannotBeComparedDoesNotPass() throws IOException {
    Path base = bare("Ping-pong", 8, "1");
    assertEquals(3, run("compare", base, bare("Ping-pong", 16, "1")));
    assertEquals(3, run("compare", base, bare("Stream", 8, "1")));
    assertEquals(3, run("compare", base, bare("Halo exchange", 8, "1")));
    assertEquals(3, run("compare", base, file(LATENCY)));
    assertEquals(1, run("compare", file(LATENCY), base));
    assertEquals(2, run("compare", "-", "-"));
    assertEquals(1, run("compare", base, GOLDENS.resolve("zero-cases.json")));
    assertTrue(err.contains("no measurements"), err);
    assertEquals(2, run("compare", base, base, "--tolerance", "-1"));
    assertEquals(2, run("compare", base, base, "--tolerance", "NaN"));
  }

  @ParameterizedTest
  @CsvSource({"pingpong", "stream", "sixteen-pes", "several-reports"})
  void aResultIsTheSameAsItsPrintedReport(String name) {
    Path json = GOLDENS.resolve(name + ".json");
    assertEquals(0, run("compare", json, GOLDENS.resolve(name + ".txt"), "--tolerance", 0), out);
    assertTrue(out.contains("0 slower, 0 faster"), out);
  }

  @Test
  void eachPeHasItsOwnFigures() {
    assertEquals(0, run("report", GOLDENS.resolve("worked-example.json"), "--per-pe", "--csv"));
    // PE 1 moves 1024 bytes in 1, 3 and 2 us.
    List<String> cells = List.of(out.lines().toList().get(2).split(","));
    assertEquals(List.of("1", "2", "3"), cells.subList(6, 9));
    assertEquals("2,3,512,341.333333,1,512,1024,1", String.join(",", cells.subList(13, 21)));
  }

  @Test
  void whatTextLacksIsEmpty() throws IOException {
    assertEquals(0, run("report", file(LATENCY + "8 2.50\n"), "--csv"));
    assertEquals("OSU MPI Latency,,,,8,,,2.5,,,,,,,,,,2.5,,,", out.lines().toList().get(1));
  }

  private Path bare(String title, long bytes, String seconds) throws IOException {
    return file(
        """
        {"reports": [{"title": "%s", "pes": 2, "iterations": 1, "cases": %s, "rows":
          [{"bytes": %s, "bytesMoved": %3$s, "seconds": [[%s], [%4$s]]}]}]}
        """
            .formatted(title, seconds.split(",").length, bytes, seconds));
  }

  private Path file(String text) throws IOException {
    return Files.writeString(Files.createTempFile(folder, "run", null), text);
  }

  private int run(Object... args) {
    CommandResult said = CommandResult.by(Map.of(), args);
    out = said.out().replaceAll(" +", " ");
    err = said.err();
    return said.status();
  }
}
