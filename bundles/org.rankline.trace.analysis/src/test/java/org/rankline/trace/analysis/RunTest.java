package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** The run's ends, its critical path, its efficiencies and its findings, worked out by hand. */
class RunTest extends OnPaper {
  private static final long MS = 1_000_000;

  @Test
  void aTraceWithoutMpiCallsHasNoPath() throws IOException {
    paper.state(0, "work", 0, 10).state(1, "work", 0, 30);
    Analysed it = analysed();
    assertEquals(List.of(), it.path());
    assertEquals(List.of(), it.analysis.path().shares());
    assertEquals(List.of(), it.analysis.pathLoads(it.query, Progress.NONE));
    assertTrue(it.notes("the critical path and efficiency were not computed"));
  }

  @Test
  void pathAndImbalanceOfThreeRanksThatMeet() throws IOException {
    paper.run(3, 0, 10).collective("MPI_Barrier", "", 10, 4, 8, 6);
    Analysed it = analysed();
    assertEquals(List.of("1: 0-8", "0: 8-10"), it.path());
    List<CriticalPath.Load> loads = it.analysis.pathLoads(it.query, Progress.NONE);
    assertEquals(new CriticalPath.Load(CriticalPath.COMPUTATION, 8, 2), loads.get(0));
    assertEquals(List.of(2L, 0L), List.of(loads.get(1).nanos(), loads.get(1).imbalance()));
    Efficiency efficiency = it.analysis.efficiency();
    assertEquals(0.75, efficiency.loadBalance().orElseThrow());
    assertEquals(0.8, efficiency.communication().orElseThrow());
    assertEquals(0.6, efficiency.parallel().orElseThrow());
    assertEquals(
        new Efficiency.Rank(2, 2, 1, 2, 1, 0, 0, 0),
        it.analysis.efficiency(it.query, new TimeRange(5, 9), Progress.NONE).ranks().get(2));
    assertTrue(
        it.analysis.efficiency(it.query, new TimeRange(8, 10), Progress.NONE).parallel().isEmpty());
  }

  @Test
  void pathThatReturnsToARankAfterManyStatesIsStillInItsRegion() throws IOException {
    paper.run(2, 0, 3000).state(0, "solve", 1, 2999);
    paper.collective("MPI_Barrier", "", 100, 100, 50);
    for (int i = 0; i < 500; i++) {
      paper.state(0, "small", 200 + 2 * i, 201 + 2 * i);
    }
    paper.collective("MPI_Barrier", "", 2000, 1500, 2000).state(0, "small", 2100, 2107);
    paper.collective("MPI_Barrier", "", 3000, 3000, 2500);
    Analysed it = analysed();
    assertEquals(
        List.of("computation 1 1900", "solve 0 1091", "small 0 7", "computation 0 2"),
        it.analysis.path().shares().stream()
            .map(
                s ->
                    "%s %d %d"
                        .formatted(
                            CriticalPath.name(it.query.overview(), s.category()),
                            s.timeline(),
                            s.nanos()))
            .toList());
  }

  @Test
  void aShortProgramAfterTheSolverIsNeitherTheRunNorAnIdleRank() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).state(0, "MPI_Finalize", 110, 120);
    paper.state(1, "MPI_Init", 0, 10).state(1, "MPI_Finalize", 110, 120);
    paper.state(2, "MPI_Init", 200, 210).state(2, "MPI_Finalize", 220, 230);
    Analysed it = analysed();
    Efficiency run = it.analysis.efficiency();
    assertEquals(new TimeRange(10, 110), run.range());
    assertEquals(List.of(0, 1), run.ranks().stream().map(Efficiency.Rank::process).toList());
    assertEquals(1, run.parallel().orElseThrow());
    assertEquals(List.of(), it.findings());
    assertEquals(
        List.of(new CriticalPath.Load(CriticalPath.COMPUTATION, 100, 0)),
        it.analysis.pathLoads(it.query, Progress.NONE));
    assertTrue(it.notes("rank 2"));
    assertEquals(
        List.of(new Efficiency.Rank(2, 2, 10, 0, 0, 0, 0, 0)),
        it.analysis.efficiency(it.query, new TimeRange(210, 220), Progress.NONE).ranks());
  }

  @Test
  void aLaterProgramThatHangsIsTheRunHoweverShort() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).state(0, "MPI_Finalize", 110, 120);
    paper.state(1, "MPI_Init", 200, 210).state(1, "MPI_Send", 215, 220);
    paper.unfinished(1, "MPI_Recv", 220);
    Efficiency run = analysed().analysis.efficiency();
    assertEquals(new TimeRange(210, 220), run.range());
    assertEquals(List.of(new Efficiency.Rank(1, 1, 5, 0, 5, 0, 0, 0)), run.ranks());
  }

  @Test
  void thePathsTimeGoesToTheInnermostState() throws IOException {
    paper.run(1, 0, 30).event(1, "MPE_Comm_init", 0).event(1, "MPE_Comm_finalize", 20);
    paper.state(0, "outer", 1, 28).state(0, "inner", 2, 4).state(0, "inner", 20, 27);
    paper.transfer(0, 5, 6, 1, 0, 8).transfer(1, 15, 16, 0, 7, 19);
    Analysed it = analysed();
    assertEquals(List.of("0: 0-5", "1: 5-15", "0: 15-30"), it.path());
    assertEquals(
        List.of(
            "inner 0 9",
            "computation 1 7",
            "MPI_Recv 0 4",
            "outer 0 4",
            "computation 0 3",
            "MPI_Recv 1 3"),
        it.analysis.path().shares().stream()
            .map(
                s ->
                    CriticalPath.name(it.query.overview(), s.category())
                        + " "
                        + s.timeline()
                        + " "
                        + s.nanos())
            .toList());
  }

  @Test
  void onlyTheMainThreadOutsideMpiAndFlushesIsUseful() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).state(0, "MPI_Finalize", 30, 40).state(0, "solve", 10, 30);
    paper.state(0, "CLOG_Buffer_write2disk", 12, 15).state(0, "MPI_Comm_rank", 20, 21);
    paper.state(PaperTrace.thread(0, 1), "MPI_Probe", 10, 30);
    assertEquals(
        List.of(new Efficiency.Rank(0, 0, 16, 0, 1, 3, 0, 0)),
        analysed().analysis.efficiency().ranks());
  }

  @Test
  void withoutMpiThereAreNoFigures() throws IOException {
    paper.state(0, "solve", 0, 90 * MS).state(1, "solve", 0, MS);
    Analysed it = analysed();
    assertTrue(it.analysis.efficiency().parallel().isEmpty());
    assertTrue(it.analysis.isMissing(WaitPattern.LATE_SENDER));
    assertEquals(List.of(), it.findings());
  }

  @Test
  void freeingACommunicatorDoesNotEndTheRun() throws IOException {
    paper.run(1, 0, 50).state(0, "MPI_Comm_dup", 5, 9).event(0, "MPE_Comm_init", 8);
    paper.state(0, "MPI_Comm_free", 10, 12).event(0, "MPE_Comm_finalize", 11);
    assertEquals(new TimeRange(0, 50), analysed().analysis.run());
  }

  @Test
  void aCallThatHangsIsNotUseful() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).unfinished(0, "MPI_Recv", 30).event(0, "Ended", 100);
    Analysed it = analysed();
    assertEquals(20, it.analysis.efficiency().ranks().get(0).useful());
    assertEquals(List.of("The trace ends with rank 0 in MPI_Recv"), it.findings());
  }

  @Test
  void gpuStreamsAndMissingRanksAreInNoMean() throws IOException {
    paper.run(2, 0, 8).missing(2).gpuStream(3).state(3, "kernel", 0, 20);
    for (int rank = 0; rank < 2; rank++) {
      int stream = PaperTrace.thread(rank, 1);
      paper.state(rank, "solve", 0, 6).state(rank, "MPI_Barrier", 6, 8);
      paper.gpuStream(stream).state(stream, "kernel", 1, 2);
    }
    Analysed it = analysed();
    CriticalPath.Load solve = it.analysis.pathLoads(it.query, Progress.NONE).get(0);
    assertEquals(List.of(6L, 0L), List.of(solve.nanos(), solve.imbalance()));
    assertEquals(new TimeRange(0, 8), it.analysis.run());
    assertEquals(1.0, it.analysis.efficiency().loadBalance().orElseThrow());
    assertEquals(2, it.analysis.efficiency().ranks().size());
  }

  @Test
  void thePathCoversTheRunAndNoMore() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).state(0, "MPI_Finalize", 70, 80);
    paper.state(1, "MPI_Init", 0, 60).state(1, "MPI_Finalize", 65, 80);
    assertEquals(List.of("0: 60-70"), analysed().path());
  }

  @Test
  void theRunEndsWhereTheFirstRecordingStops() throws IOException {
    paper.collective("MPI_Init", "", 10, 0, 0).collective("MPI_Barrier", "bytes=0", 20, 12, 18);
    paper.stop(0, 30).state(1, "MPI_Barrier", 40, 90, "bytes=0").stop(1, 95);
    Analysed it = assertWaits("0 wait-at-barrier 6 for 1");
    assertEquals(new TimeRange(10, 30), it.analysis.run());
    assertEquals(20, it.analysis.path().length());
    assertTrue(it.analysis.path().isEstimated());
    assertEquals(
        new TimeRange(15, 30),
        it.analysis.efficiency(it.query, new TimeRange(15, 90), Progress.NONE).range());
    assertFalse(it.notes("disagree"));
  }

  @Test
  void totalsAloneGiveNoFigures() throws IOException {
    paper.stop(0, 7).stop(1, 9);
    Analysed it = analysed();
    assertTrue(it.analysis.isMissing(WaitPattern.LATE_SENDER));
    assertTrue(it.analysis.efficiency().parallel().isEmpty());
  }

  @Test
  void aRegionIsMpisByTheTraceOrByTheTableOfCalls() throws IOException {
    Category vendors = new Category("MPIX_Stream", Shape.STATE, 0).withParadigm(Paradigm.MPI);
    Category users = new Category("MPI_Send", Shape.STATE, 0).withParadigm(Paradigm.USER);
    paper.run(1, 0, 100).state(0, "mpi_halo_exchange", 0, 40).state(0, "mpi_send_", 40, 41);
    paper.state(0, vendors, 50, 52).state(0, users, 60, 64);
    assertEquals(97, analysed().analysis.efficiency().ranks().get(0).useful());
  }

  @Test
  void aHealthyRunHasNoFinding() throws IOException {
    paper.run(3, 0, 100 * MS).collective("MPI_Allreduce", "", 100 * MS, 94 * MS, 98 * MS, 96 * MS);
    assertEquals(List.of(), analysed().findings());
  }

  @Test
  void cancellingAtAnyCheckLeavesNoWorkingFileAndSpoilsNothing() throws IOException {
    paper.run(2, 0, 20).transfer(0, 4, 5, 1, 1, 6).collective("MPI_Barrier", "", 19, 10, 15);
    List<String> expected = List.of("0 wait-at-barrier 5 for 1", "1 late-sender 3 for 0");
    int checks = 0;
    for (boolean cancelled = true; cancelled; checks++) {
      Trace trace = paper.open(folder);
      AtomicInteger left = new AtomicInteger(checks);
      Progress impatient =
          new Progress() {
            @Override
            public boolean isCancelled() {
              return left.decrementAndGet() < 0;
            }
          };
      try (Query query = trace.query()) {
        Analysis.of(query, Analysis.NO_ROOT, impatient);
        cancelled = false;
      } catch (CancellationException e) {
        try (Stream<Path> files = Files.walk(folder)) {
          assertEquals(
              List.of(),
              files.filter(f -> f.getFileName().toString().startsWith("rankline-")).toList());
        }
      }
      try (Analysed again = new Analysed(trace)) {
        assertEquals(expected, again.waits());
      }
    }
    assertTrue(checks > 5);
  }
}
