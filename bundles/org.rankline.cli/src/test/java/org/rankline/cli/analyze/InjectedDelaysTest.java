package org.rankline.cli.analyze;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.cli.CommandResult;
import org.rankline.cli.record.Recordings;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** A real program in which one rank comes late, once for each pattern, shows that delay. */
@Timeout(240)
@Execution(ExecutionMode.CONCURRENT)
class InjectedDelaysTest {
  private static final Path SOURCE =
      Path.of(System.getProperty("rankline.root"), "testdata/recorder/delays.c");
  private static final long DELAY_MS = 500;
  private static final long DELAY = DELAY_MS * 1_000_000;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void eachDelayIsFoundOnItsRankWithItsCause(String mpi) throws Exception {
    Path program = Recordings.compile(folder, mpi, SOURCE);
    Path file = folder.resolve("delays.rankline");
    CommandResult said =
        Recordings.run(
            folder, "record", "-o", file, "--", "mpiexec." + mpi, "-n", 3, program, DELAY_MS);
    assertEquals(0, said.status(), said.err());
    Traces traces = new Traces(Formats.all(), folder.resolve("index"), Long.MAX_VALUE);
    try (Trace trace = traces.open(file, Progress.NONE);
        Query query = trace.query()) {
      Map<String, Wait> waits = longWaits(query);
      assertEquals(
          """
          allreduce 0: wait-at-nxn in MPI_Allreduce
          allreduce 1: wait-at-nxn in MPI_Allreduce
          barrier 0: wait-at-barrier in MPI_Barrier
          barrier 1: wait-at-barrier in MPI_Barrier
          bcast 0: late-broadcast in MPI_Bcast
          bcast 1: late-broadcast in MPI_Bcast
          issend 1: late-receiver in MPI_Wait
          pair 1: wait-at-barrier in MPI_Barrier
          persistent 1: late-sender in MPI_Wait
          recv 1: late-sender in MPI_Recv
          reduce 1: early-reduce in MPI_Reduce
          ssend 1: late-receiver in MPI_Ssend
          waitall 1: late-sender in MPI_Waitall
          """
              .lines()
              .toList(),
          waits.entrySet().stream()
              .map(e -> e.getKey() + ": " + describe(query, e.getValue()))
              .toList());
      waits.forEach(
          (where, wait) -> {
            assertEquals(DELAY, wait.length(), 0.05 * DELAY, where);
            assertEquals(2, wait.cause(), where);
          });
    }
  }

  /** By region and rank, the last exact wait that is not a mere jitter. */
  private static Map<String, Wait> longWaits(Query query) throws Exception {
    Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
    Map<String, Wait> waits = new TreeMap<>();
    for (int rank = 0; rank < 3; rank++) {
      analysis
          .waits()
          .forEach(
              rank,
              TimeRange.ALL,
              (wait, time) -> {
                if (wait.region() >= 0 && !wait.atMost() && time > DELAY / 2) {
                  waits.put(name(query, wait.region()) + " " + wait.timeline(), wait);
                }
              });
    }
    return waits;
  }

  private static String describe(Query query, Wait wait) {
    return wait.pattern().word() + " in " + name(query, wait.category());
  }

  private static String name(Query query, int category) {
    return query.overview().categories().get(category).name();
  }
}
