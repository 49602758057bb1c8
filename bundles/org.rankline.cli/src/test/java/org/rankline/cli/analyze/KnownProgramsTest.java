package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.cli.analyze.Report.is;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.cli.record.PreloadedRun;
import org.rankline.cli.trace.TraceCommandsTest;

/** Each shared program gives the truth that its first comment states, within a tenth. */
@Timeout(240)
@Isolated
class KnownProgramsTest {
  private record Known(String file, int ranks, BiConsumer<Report, String> truth) {
    Known(String file, int ranks, Consumer<Report> truth) {
      this(file, ranks, (report, printed) -> truth.accept(report));
    }

    @Override
    public String toString() {
      return file;
    }
  }

  private static final List<Known> PROGRAMS =
      List.of(
          lateSender("probe.c"),
          lateSender("mprobe.c"),
          lateSender("test.c"),
          lateSender("iprobe.c"),
          lateSender("reverse.c"),
          lateSender("py_recv.py"),
          new Known("poll_sleep.c", 2, KnownProgramsTest::politePolling),
          new Known("poll_mixed.c", 2, KnownProgramsTest::workBetweenPolls),
          new Known("slow_poll.c", 1, report -> near(1, report.timeIn("MPI_Test"), report)),
          oneIsLate("iallreduce.c", 2, 0.6, "MPI_Wait"),
          oneIsLate("alltoallv.c", 2, 0.6, "MPI_Alltoallv"),
          oneIsLate("scan.c", 0, 0.6, "MPI_Scan"),
          oneIsLate("split.c", 2, 0.6, "MPI_Comm_split"),
          oneIsLate("fence.c", 2, 0.6, "MPI_Win_fence"),
          oneIsLate("fileall.c", 2, 0.6, "MPI_File_write_all"),
          oneIsLate("finalize.c", 0, 0.8, "MPI_Finalize"),
          // In these, the call that waits differs between ranks or between MPIs.
          oneIsLate("neighbor.c", 2, 0.6, "MPI_.*"),
          oneIsLate("chain.c", 0, 0.6, "MPI_.*"),
          new Known("lock.c", 4, KnownProgramsTest::heldLock),
          new Known("rotating.c", 4, KnownProgramsTest::movingImbalance),
          new Known("master_ok.c", 4, KnownProgramsTest::noAdvice),
          new Known("hybrid.c", 2, KnownProgramsTest::slowThread),
          new Known("omp_worker.c", 2, KnownProgramsTest::perfectOverlap),
          new Known("pcontrol.c", 2, KnownProgramsTest::oneRecordedStep),
          new Known("pcontrol_msg.c", 2, KnownProgramsTest::messagesAcrossPauses),
          new Known("lammps_imbalanced.in", 4, KnownProgramsTest::allAtomsOnOneSide));

  private record Run(Known known, String mpi) {
    Recorded in(Path folder) throws IOException {
      String source = "'" + source(known.file()) + "'";
      String script =
          "%s; OMPI_MCA_mpi_yield_when_idle=%d $RUN -n %d $REC %s"
              .formatted(
                  known.file().endsWith(".c") ? "$MPICC -fopenmp -o p " + source : "true",
                  known.ranks() > 2 ? 1 : 0,
                  known.ranks(),
                  switch (known.file().replaceAll(".*\\.", "")) {
                    case "py" -> "/usr/bin/python3 " + source;
                    case "in" -> "lmp -var bal 0 -screen none -in " + source;
                    default -> "./p";
                  });
      return new Recorded(folder.resolve("ranks"), new PreloadedRun(folder, mpi).succeed(script));
    }
  }

  private record Recorded(Path trace, String printed) {}

  private static final Map<Run, Future<Recorded>> FIRST = new HashMap<>();

  @TempDir static Path parent;

  /** Debian builds mpi4py and LAMMPS for Open MPI only. */
  static Stream<Run> runs() {
    return PROGRAMS.stream()
        .flatMap(
            known ->
                Stream.of("openmpi", "mpich")
                    .limit(known.file().endsWith(".c") ? 2 : 1)
                    .map(mpi -> new Run(known, mpi)));
  }

  /** Most programs sleep, and so can share the cores. One that was disturbed runs again alone. */
  @BeforeAll
  static void recordSideBySide() throws InterruptedException {
    TraceCommandsTest.shared();
    ExecutorService pool = Executors.newFixedThreadPool(3);
    runs()
        .forEach(
            run ->
                FIRST.put(run, pool.submit(() -> run.in(Files.createTempDirectory(parent, "")))));
    pool.shutdown();
    assertTrue(pool.awaitTermination(5, TimeUnit.MINUTES));
  }

  static Path source(String file) {
    return TraceCommandsTest.shared().resolveSibling("cases/programs/" + file).toAbsolutePath();
  }

  @ParameterizedTest
  @MethodSource("runs")
  void givesItsTruth(Run run) throws Exception {
    Attempts.until(
        parent,
        folder -> {
          Future<Recorded> first = FIRST.remove(run);
          Recorded recorded = first == null ? run.in(folder) : first.get();
          for (Report report : Report.inBothFormats(recorded.trace())) {
            run.known().truth().accept(report, recorded.printed());
            assertTrue(report.json().get("stuck").isJsonNull(), report::toString);
            assertEquals(
                "recorded", report.json().getAsJsonObject("clock").get("used").getAsString());
            assertEquals(
                report.seconds("waits", row -> true), report.seconds("causes", row -> true), 1e-6);
          }
        });
  }

  private static Known lateSender(String file) {
    return new Known(file, 2, KnownProgramsTest::rank0WaitsForRank1);
  }

  private static void rank0WaitsForRank1(Report report) {
    near(0.6, report.seconds("waits", is("pattern", "late-sender").and(of(0))), report);
    causedBy(1, 0.6, report);
  }

  private static Known oneIsLate(String file, int late, double seconds, String call) {
    return new Known(
        file,
        4,
        report -> {
          for (int rank = 0; rank < 4; rank++) {
            double waited = report.seconds("waits", of(rank));
            assertEquals(rank == late ? 0 : seconds, waited, 0.1 * seconds, report::toString);
          }
          Predicate<JsonObject> inCall = row -> row.get("call").getAsString().matches(call);
          near(3 * seconds, report.seconds("waitsByCall", inCall), report);
          causedBy(late, 3 * seconds, report);
        });
  }

  /** The rank is the cause of all waiting, the one finding, and most of the critical path. */
  private static void causedBy(int rank, double seconds, Report report) {
    near(seconds, report.seconds("causes", of(rank)), report);
    assertEquals(0, report.seconds("causes", of(rank).negate()), 0.1 * seconds, report::toString);
    assertEquals(1, report.aboutTheProgram().size(), report::toString);
    near(seconds, report.aboutTheProgram().get(0).get("seconds").getAsDouble(), report);
    assertTrue(of(rank).test(report.rows("criticalPath").get(0)), report::toString);
    assertFalse(report.json().get("criticalPathEstimated").getAsBoolean(), report::toString);
  }

  /** On MPICH the others also wait for the window's sleeping owner to grant the lock. */
  private static void heldLock(Report report) {
    near(1.8, report.seconds("causes", of(2).and(is("activity", "computation"))), report);
    JsonObject first = report.aboutTheProgram().get(0);
    assertEquals("[2]", first.get("processes").toString());
    near(1.8, first.get("seconds").getAsDouble(), report);
  }

  private static void politePolling(Report report) {
    rank0WaitsForRank1(report);
    near(0.5, report.efficiency("loadBalance"), report);
  }

  private static void workBetweenPolls(Report report, String printed) {
    double inside = Double.parseDouble(printed.replaceAll("(?s).* for ([\\d.]+) s.*", "$1"));
    // The program's own figure includes the recorder's time and its own readings of the clock.
    double found = report.timeIn("MPI_Test");
    assertTrue(found > inside / 10 && found < inside + 0.001, found + " for " + inside);
    near(0.98, report.efficiency("parallel"), report);
    noAdvice(report);
  }

  private static void movingImbalance(Report report) {
    for (int rank = 0; rank < 4; rank++) {
      near(0.6, report.seconds("causes", of(rank)), report);
    }
    assertEquals(1, report.aboutTheProgram().size(), report::toString);
    near(2.4, report.aboutTheProgram().get(0).get("seconds").getAsDouble(), report);
  }

  private static void noAdvice(Report report) {
    assertEquals(List.of(), report.aboutTheProgram(), report::toString);
  }

  private static void slowThread(Report report) {
    near(0.6, report.seconds("waitsByCall", is("call", "MPI_Sendrecv")), report);
    near(0.6, report.seconds("causes", of(1)), report);
    near(0.66, report.seconds("criticalPath", of(1)), report);
  }

  private static void perfectOverlap(Report report) {
    near(1, report.efficiency("parallel"), report);
    near(1, report.seconds("criticalPath", is("category", "computation")), report);
    noAdvice(report);
  }

  private static void oneRecordedStep(Report report) {
    near(0.55, report.efficiency("loadBalance"), report);
    near(0.1, report.seconds("causes", of(1)), report);
  }

  private static void messagesAcrossPauses(Report report) {
    // Steps 2 to 4 send 12, 16 and 20 bytes that are received while recording; step 5 sends 24.
    assertEquals(72, report.rows("matrix").get(0).get("bytes").getAsLong());
    assertEquals(0, report.seconds("waits", row -> true), 0.02, report::toString);
    noAdvice(report);
  }

  private static void allAtomsOnOneSide(Report report) {
    near(report.seconds("causes", row -> true), report.seconds("causes", of(0)), report);
    assertEquals(1, report.aboutTheProgram().size(), report::toString);
    assertTrue(report.aboutTheProgram().get(0).get("text").getAsString().startsWith("Rank 0 "));
  }

  private static Predicate<JsonObject> of(int rank) {
    return is("process", rank);
  }

  private static void near(double truth, double found, Report report) {
    assertEquals(truth, found, 0.1 * truth, report::toString);
  }
}
