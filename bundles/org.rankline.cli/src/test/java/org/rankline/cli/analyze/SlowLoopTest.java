package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.cli.record.PreloadedRun;

/** A slow loop in an optimised program is named to its line, from a trace without its binary. */
@Timeout(240)
@Isolated
class SlowLoopTest {
  @TempDir Path parent;

  /** Debian builds mpi4py for Open MPI only. */
  @ParameterizedTest
  @CsvSource({
    "c, mpicc, openmpi, refine",
    "c, mpicc, mpich, refine",
    "cpp, mpicxx, openmpi, Mesh.*::refine",
    "cpp, mpicxx, mpich, Mesh.*::refine",
    "f90, mpif90, openmpi, (solver\\W+)?refine",
    "f90, mpif90, mpich, (solver\\W+)?refine",
    "py, , openmpi, "
  })
  void isNamedWithTheCallThatWaitsForIt(
      String language, String compiler, String mpi, String function) throws Exception {
    Path source = PreloadedRun.PROGRAMS.resolve("extra-loop." + language);
    String script =
        """
        %s
        HYDRA_BINDING=core rankline record -o run.rankline -- $RUN -n 2 %s
        rm -f p
        """
            .formatted(
                compiler == null ? "" : "%s.%s -O2 -g -o p '%s'".formatted(compiler, mpi, source),
                compiler == null ? "/usr/bin/python3 '" + source + "'" : "./p");
    Attempts.until(
        parent,
        folder -> {
          new PreloadedRun(folder, mpi).succeed(script);
          for (Report report : Report.inBothFormats(folder.resolve("run.rankline"))) {
            assertEquals(1, report.aboutTheProgram().size(), report::toString);
            JsonObject finding = report.aboutTheProgram().get(0);
            assertEquals("[1]", finding.get("processes").toString(), report::toString);
            assertAt(source, "WAIT", report.rows("waitsBySite").get(0), finding);
            if (function != null) {
              JsonObject cause = report.rows("causes").get(0);
              assertAt(source, "SLOW", cause, finding);
              assertEquals(1, cause.get("process").getAsInt());
              assertTrue(cause.get("function").getAsString().matches(function), cause::toString);
              double waited =
                  report.seconds("waits", Report.is("process", 0))
                      - report.seconds("causes", Report.is("activity", "off the core"));
              assertEquals(waited, cause.get("seconds").getAsDouble(), waited / 5, "" + report);
            }
          }
        });
  }

  /** The row has the line that ends in this mark, and the finding names it. */
  private static void assertAt(Path source, String mark, JsonObject row, JsonObject finding)
      throws IOException {
    List<String> lines = Files.readAllLines(source);
    int line =
        IntStream.rangeClosed(1, lines.size())
            .filter(number -> lines.get(number - 1).contains(mark))
            .findFirst()
            .orElseThrow();
    assertEquals(String.valueOf(line), row.get("line").toString(), row::toString);
    assertEquals(source.toRealPath(), Path.of(row.get("file").getAsString()).toRealPath());
    String text = finding.get("text").getAsString();
    assertTrue(text.contains(source.getFileName() + ":" + line), text);
  }
}
