package org.rankline.cli.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.analyze.Attempts;

/** The trace shares a rank's time out as the program's own clocks do. */
@Timeout(180)
@Execution(ExecutionMode.CONCURRENT)
class RecorderTimeTest {
  private static final double TOLERANCE = 0.1;

  /** The seconds on a core for which each rank of shared-cores.c computes. */
  private static final double COMPUTED = 0.1;

  @TempDir Path parent;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void workBetweenPollsIsWorkAndNothingElseIs(String mpi) throws Exception {
    Attempts.until(
        parent,
        folder -> {
          PreloadedRun run = new PreloadedRun(folder, mpi).program("polling-loops.c");
          List<String> loops =
              run.succeed("OMPI_MCA_mpi_yield_when_idle=0 $RUN -n 1 $REC ./p").lines().toList();
          assertEquals(11, loops.size());
          assertTrue(run.bytes() < 100_000, run.bytes() + " bytes");
          for (BothFormats trace : BothFormats.of(folder, folder.resolve("ranks"))) {
            List<String[]> barriers = trace.rows("state,MPI_Barrier,");
            for (int i = 0; i < loops.size(); i++) {
              checkLoop(loops.get(i), trace.analysis(barriers.get(i)[5], barriers.get(i + 1)[4]));
            }
          }
        });
  }

  /** The program's clock runs on while it is off its core, which the trace tells apart. */
  private static void checkLoop(String printed, JsonObject analysis) {
    String[] truth = printed.split(" ");
    double slack = TOLERANCE * Double.parseDouble(truth[1]) / 1000;
    double worked = Double.parseDouble(truth[2]) / 1000;
    double stalled = Double.parseDouble(truth[4]) / 1000;
    double useful = BothFormats.seconds(analysis, 0, "useful");
    double offCore = BothFormats.seconds(analysis, 0, "offCore");
    String said = printed + " " + analysis.get("ranks");
    assertTrue(useful <= worked + slack && worked - slack <= useful + offCore, said);
    assertTrue(BothFormats.seconds(analysis, 0, "mpi") + offCore >= stalled - slack, said);
  }

  /** The ranks never sleep, so their time on no core is off the core, or else part of a wait. */
  @ParameterizedTest
  @CsvSource({"openmpi, 2, 1", "mpich, 2, 1", "openmpi, 4, 2", "mpich, 4, 2"})
  void ranksThatShareCoresAreOffThem(String mpi, int ranks, int cores) throws Exception {
    Attempts.until(
        parent,
        folder -> {
          String printed =
              new PreloadedRun(folder, mpi)
                  .program("shared-cores.c")
                  .succeed("$RUN -bind-to none -n " + ranks + " $REC ./p " + cores + " | sort -n");
          List<String[]> truths = printed.lines().map(line -> line.split(" ")).toList();
          assertEquals(ranks, truths.size());
          for (BothFormats trace : BothFormats.of(folder, folder.resolve("ranks"))) {
            JsonObject analysis = trace.analysis();
            String said = printed + " " + analysis.get("ranks");
            double all = 0;
            for (int rank = 0; rank < ranks; rank++) {
              double length = Double.parseDouble(truths.get(rank)[1]);
              double away = length - Double.parseDouble(truths.get(rank)[2]);
              double slack = TOLERANCE * length;
              double offCore = BothFormats.seconds(analysis, rank, "offCore");
              double waiting = BothFormats.seconds(analysis, rank, "waiting");
              assertTrue(offCore - slack <= away && away <= offCore + waiting + slack, said);
              double useful = BothFormats.seconds(analysis, rank, "useful");
              assertEquals(COMPUTED, useful, 2 * TOLERANCE * COMPUTED, said);
              all += away / length;
            }
            assertTrue(all > 0.25 * ranks, said);
          }
        });
  }
}
