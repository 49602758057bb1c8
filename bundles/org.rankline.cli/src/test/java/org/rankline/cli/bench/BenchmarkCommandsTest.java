package org.rankline.cli.bench;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.bench.Report;
import org.rankline.bench.Result;
import org.rankline.bench.Row;
import org.rankline.bench.file.ResultFile;
import org.rankline.cli.CommandResult;

/** {@code bench}, on the real Open MPI, and {@code report}. */
@Timeout(120)
class BenchmarkCommandsTest {
  private static final Path GOLDENS =
      Path.of(System.getProperty("rankline.root"), "testdata/report");

  private final Map<String, String> environment = new HashMap<>(System.getenv());
  private String out;
  private String err;
  @TempDir Path folder;

  static List<Path> goldens() throws IOException {
    try (Stream<Path> files = Files.list(GOLDENS)) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("goldens")
  void reportPrintsWhatFortranPrinted(Path json) throws IOException {
    assertEquals(0, run("report", json), err);
    assertEquals(Files.readString(Path.of(json.toString().replaceAll("json$", "txt"))), out);
  }

  @Test
  void csvHoldsTheSameFigures() {
    assertEquals(0, run("report", GOLDENS.resolve("worked-example.json"), "--csv"));
    // Times of 2, 4 and 2 us for 2048 bytes: the deviations are sqrt(8/9) and 256 sqrt(8/9).
    assertEquals(
        "Ping-pong,2,100,3,1024,0.942809042,2,2.66666667,4,241.359115,512,768,1024"
            + ",2,4,1024,512,1.33333333,768,1024,",
        out.lines().toList().get(1));
  }

  @Test
  void benchSavesWhatItPrints() throws IOException {
    Path file = folder.resolve("a b $(c).json");
    assertEquals(
        0,
        run("bench", "-n", 4, "-o", file, "--sizes", "256K:1M", "--cases", 9, "--iterations", 4),
        err);
    String printed = out;
    Result result = ResultFile.read(file);
    Report report = result.reports().get(0);
    assertEquals(new Report("Ping-pong", 4, 4, 9, report.rows()), report);
    assertEquals(
        List.of(1L << 18, 1L << 19, 1L << 20), report.rows().stream().map(Row::bytes).toList());
    for (Row row : report.rows()) {
      assertEquals(row.bytes(), row.bytesMoved());
      assertTrue(row.aggregate().rate().max() < 2e6, "no memory copies 2 TB/s: " + printed);
    }
    assertEquals(4, result.run().orElseThrow().hosts().size());
    assertEquals(0, run("report", file));
    assertEquals(printed, out);
  }

  @Test
  void scaledIterationsAndCoresAreSaved() throws IOException {
    Path file = folder.resolve("r.json");
    assertEquals(
        0, run("bench", "-n", 2, "-o", file, "--pattern", "stream", "--sizes", "64K:128K"), err);
    Result result = ResultFile.read(file);
    assertEquals(List.of(8, 4), result.run().orElseThrow().iterations());
    assertEquals(4, result.reports().get(0).iterations());
    assertEquals(2, result.run().orElseThrow().cores().size());
  }

  @Test
  void badUsageIsRefused() {
    assertFails(2, "even number", "-n", 3);
    assertFails(2, "MIN:MAX", "-n", 2, "--sizes", "big");
    assertFails(2, "Choose from: pingpong", "-n", 2, "--pattern", "zigzag");
    assertEquals(1, run("bench", "-n", 2, "-o", folder.resolve("no/r.json")));
    assertTrue(err.contains("its folder does not exist") && !err.contains("mpirun"), err);
  }

  @Test
  void whatIsMissingIsNamedWithItsCure() throws IOException {
    assertFails(1, "Java 11 or later", "-n", 2, "--java", folder.resolve("java"));
    assertFails(1, "Name the mpi.jar of Open MPI", "-n", 2, "--mpi-jar", folder.resolve("mpi.jar"));
    assertFails(
        1,
        "bindings did not load",
        "-n",
        2,
        "--mpi-jar",
        Files.createFile(folder.resolve("empty.jar")));
    for (String name : List.of("mpirun", "mpiexec", "mpirun.openmpi")) {
      assertTrue(
          Files.writeString(folder.resolve(name), "#!/bin/sh\nexit 127\n")
              .toFile()
              .setExecutable(true));
    }
    environment.put("PATH", folder + ":" + environment.get("PATH"));
    assertFails(1, "Install Open MPI", "-n", 2);
    Files.writeString(folder.resolve("mpirun"), "#!/bin/sh\necho 'mpirun (Open MPI) 0.0.1'\n");
    assertFails(1, "--enable-mpi-java", "-n", 2, "--transport", "bindings");
  }

  private void assertFails(int status, String message, Object... flags) {
    Path file = folder.resolve("r.json");
    assertEquals(
        status,
        run(Stream.concat(Stream.of("bench", "-o", file), Stream.of(flags)).toArray()),
        err);
    assertTrue(err.contains(message), err);
    assertFalse(err.contains("\tat "), err);
    assertEquals("", out);
    assertFalse(Files.exists(file));
  }

  private int run(Object... args) {
    CommandResult said = CommandResult.by(environment, args);
    out = said.out();
    err = said.err();
    return said.status();
  }
}
