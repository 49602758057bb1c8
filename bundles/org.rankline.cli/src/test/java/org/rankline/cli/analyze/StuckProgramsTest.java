package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.cli.record.PreloadedRun;

/** The shared programs that hang or crash, recorded and stopped as a user would. */
@Timeout(240)
@Execution(ExecutionMode.CONCURRENT)
class StuckProgramsTest {
  /**
   * @param lasted the least seconds for which the others waited
   * @param ranks each one's call, whom it waits for, and the signal that it died of by itself
   */
  private record Stuck(String name, double lasted, List<Integer> cycle, String... ranks) {
    @Override
    public String toString() {
      return name;
    }
  }

  private static final double HUNG = 1;

  /** Interrupts the launcher a while after the last rank has started. */
  private static final String SCRIPT =
      """
      rankline record -o run.rankline --mpicc ${MPICC%% *} -- bash -c '
        $RUN -n %1$d ./p & launcher=$!
        while kill -0 $launcher && [ $(ls "$RANKLINE_TRACE_DIR" | grep -c rlog) != %1$d ]; do
          sleep 0.05
        done
        %2$s
        wait $launcher' || true
      """;

  @TempDir Path parent;

  static Stream<Arguments> programs() {
    String forRank2 = "MPI_Allreduce [2]";
    return Stream.of(
            new Stuck(
                "deadlock",
                HUNG,
                List.of(0, 1),
                "MPI_Recv [1]",
                "MPI_Recv [0]",
                "MPI_Barrier [0,1,3]",
                "MPI_Wait [2]"),
            new Stuck("hang_poll", HUNG, List.of(0, 1), "MPI_Test [1]", "MPI_Test [0]"),
            new Stuck("hang_coll", HUNG, List.of(), forRank2, forRank2, "- []", forRank2),
            new Stuck("crash", 0.09, List.of(), forRank2, forRank2, "- [] 11", forRank2),
            new Stuck(
                "abort",
                0.27,
                List.of(),
                "MPI_Barrier [2]",
                "MPI_Barrier [2]",
                "MPI_Abort []",
                "MPI_Barrier [2]"))
        .flatMap(stuck -> Stream.of("openmpi", "mpich").map(mpi -> Arguments.of(stuck, mpi)));
  }

  @ParameterizedTest(name = "{0} on {1}")
  @MethodSource("programs")
  void isDiagnosedAndLastsAsLongAsItDid(Stuck truth, String mpi) throws Exception {
    String stop = truth.lasted() == HUNG ? "sleep 1.5; kill -TERM $launcher" : "";
    Attempts.until(
        parent,
        folder -> {
          new PreloadedRun(folder, mpi)
              .build("$MPICC -o p '" + KnownProgramsTest.source(truth.name() + ".c") + "'")
              .succeed(SCRIPT.formatted(truth.ranks().length, stop));
          for (Report report : Report.inBothFormats(folder.resolve("run.rankline"))) {
            check(truth, report);
          }
        });
  }

  private static void check(Stuck truth, Report report) {
    JsonObject stuck = report.json().getAsJsonObject("stuck");
    assertEquals(
        truth.cycle(),
        stuck.getAsJsonArray("cycle").asList().stream()
            .map(JsonElement::getAsInt)
            .sorted()
            .toList());
    assertEquals(
        List.of(truth.ranks()),
        Report.rows(stuck, "ranks").stream().map(StuckProgramsTest::describe).toList());
    int placed =
        Report.rows(stuck, "stacks").stream()
            .filter(stack -> stack.get("file").toString().endsWith(truth.name() + ".c\""))
            .mapToInt(stack -> stack.get("count").getAsInt())
            .sum();
    assertEquals(truth.ranks().length, placed, stuck::toString);
    assertEquals(1, report.rows("findings").size(), report::toString);
    JsonObject first = report.rows("findings").get(0);
    double shown = first.get("to").getAsDouble() - first.get("from").getAsDouble();
    assertTrue(shown >= truth.lasted(), report::toString);
  }

  private static String describe(JsonObject rank) {
    return (rank.get("call").isJsonNull() ? "-" : rank.get("call").getAsString())
        + " "
        + rank.get("waitsFor")
        + (rank.get("signal").isJsonNull() ? "" : " " + rank.get("signal"));
  }
}
