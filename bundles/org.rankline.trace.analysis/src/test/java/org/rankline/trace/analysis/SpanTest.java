package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.model.TimeRange;

/**
 * Pauses, ranges, hangs, polls and lost cores in the efficiency and the path, worked out by hand.
 */
class SpanTest extends OnPaper {
  private static final long MS = 1_000_000;

  private static Rank rank(
      int process, long useful, long waiting, long mpi, long offCore, long idle) {
    return new Rank(process, process, useful, waiting, mpi, 0, offCore, idle);
  }

  private static List<Long> useful(Efficiency efficiency) {
    return efficiency.ranks().stream().map(Rank::useful).toList();
  }

  private void ends(int rank, Ending.Kind kind, Ending.Origin origin, long time) {
    paper.declare(sink -> sink.ended(rank, new Ending(kind, 0, origin, OptionalLong.of(time))));
  }

  @Test
  void onlyTheRecordedStepCounts() throws IOException {
    paper.run(2, 0, 1000).pause(0, 0, 200).pause(1, 0, 200);
    paper.collective("MPI_Barrier", "", 300, 210, 300).pause(0, 300, 1000).pause(1, 300, 1000);
    Analysed it = analysed();
    assertEquals(0.55, it.analysis.efficiency().loadBalance().orElseThrow());
    assertEquals(1, it.analysis.efficiency().communication().orElseThrow());
    assertEquals(List.of("1: 200-300"), it.path());
    assertEquals(
        List.of(new CriticalPath.Load(CriticalPath.COMPUTATION, 100, 45)),
        it.analysis.pathLoads(it.query, Progress.NONE));
  }

  @Test
  void thePathEntersAPauseOnTheRankThatPausedLast() throws IOException {
    paper.run(2, 0, 100).pause(0, 10, 50).pause(1, 30, 60);
    paper.collective("MPI_Barrier", "", 100, 100, 70);
    Analysed it = analysed();
    assertEquals(List.of(new TimeRange(10, 60)), it.analysis.span().pauses());
    assertEquals(List.of(50L, 20L), useful(it.analysis.efficiency()));
    assertEquals(List.of("1: 0-10", "0: 60-100"), it.path());
    assertEquals(Set.of(Estimate.PAUSED), it.analysis.path().estimates());
  }

  @Test
  void oneRanksPauseIsInNoFigureOfAnother() throws IOException {
    paper.run(2, 0, 100).pause(1, 20, 60).collective("MPI_Barrier", "", 100, 10, 100);
    Analysed it = analysed();
    assertEquals(rank(0, 10, 50, 0, 0, 0), it.analysis.efficiency().ranks().get(0));
    WaitTotals.Total total =
        it.analysis.totals(it.query, TimeRange.ALL, Set.of(), Progress.NONE).get(0);
    assertEquals(List.of(50L, 1L), List.of(total.nanos(), total.count()));
  }

  @Test
  void timeOffTheCoreLiesAfterThePause() throws IOException {
    paper.only(Capability.OFF_CORE, Capability.COMMUNICATORS).run(1, 0, 100 * MS);
    paper.pause(0, 10 * MS, 60 * MS);
    paper.call(0, "MPI_Barrier", 100 * MS, 100 * MS, stream -> stream.offCore(0, 30 * MS));
    assertEquals(
        List.of(rank(0, 20 * MS, 0, 0, 30 * MS, 0)), analysed().analysis.efficiency().ranks());
  }

  @Test
  void aRankThatIsPausedThroughoutIsLeftOut() throws IOException {
    paper.run(3, 0, 1000).pause(2, 1, 1000).state(0, "MPI_Comm_rank", 0, 500);
    Efficiency run = analysed().analysis.efficiency();
    assertEquals(List.of(500L, 1000L), useful(run));
    assertEquals(Set.of(Estimate.RANKS_MISSING), run.estimates());
  }

  @Test
  void ranksThatAreNeverRecordedTogetherHaveNoFigures() throws IOException {
    paper.run(2, 0, 1000).pause(0, 1, 500).pause(1, 500, 1000).state(0, "MPI_Comm_rank", 600, 700);
    assertTrue(analysed().analysis.efficiency().parallel().isEmpty());
  }

  @Test
  void aRangeHasItsPartOfThePath() throws IOException {
    paper.run(2, 0, 100).transfer(0, 40, 41, 1, 5, 42).transfer(1, 80, 81, 0, 45, 82);
    Analysed it = analysed();
    CriticalPath part = it.analysis.path(it.query, new TimeRange(30, 60), Progress.NONE);
    assertEquals(
        List.of(2L, 30L, 40L, 60L), List.of(part.segments(), part.from(0), part.to(0), part.to(1)));
    assertEquals(new CriticalPath.Share(CriticalPath.COMPUTATION, 1, 18), part.shares().get(0));
    assertEquals(30, part.length());
    assertEquals(1, part.firstEndingAfter(40));
    assertEquals(0, it.analysis.path(it.query, new TimeRange(200, 300), Progress.NONE).segments());
  }

  @Test
  void aRangeOfALongRunIsExactAtBothEnds() throws IOException {
    paper.run(1, 0, 700_000);
    for (long time = 0; time < 700_000; time += 10) {
      paper.state(0, "MPI_Comm_rank", time, time + 3);
    }
    Analysed it = analysed();
    Efficiency part =
        it.analysis.efficiency(it.query, new TimeRange(1_005, 600_002), Progress.NONE);
    assertEquals(List.of(5 + 7L * (60_000 - 101)), useful(part));
  }

  @Test
  void aProgramThatCrashedIsNotOneRunWithTheNext() throws IOException {
    paper.state(0, "MPI_Init", 0, 10).state(0, "MPI_Comm_rank", 10, 11);
    ends(0, Ending.Kind.SIGNALLED, Ending.Origin.OWN, 50);
    paper.state(1, "MPI_Init", 200, 210).state(1, "MPI_Finalize", 900, 910);
    Analysed it = analysed();
    assertEquals(new TimeRange(10, 50), it.analysis.run());
    assertEquals(List.of(39L), useful(it.analysis.efficiency()));
    TimeRange later = new TimeRange(100, 2000);
    assertEquals(List.of(690L), useful(it.analysis.efficiency(it.query, later, Progress.NONE)));
    assertEquals(690, it.analysis.path(it.query, later, Progress.NONE).length());
    assertEquals(TimeRange.ALL.from(), it.analysis.span().programs().from());
    assertEquals(200, it.analysis.span().programs().to());
  }

  @Test
  void aHangIsLostTimeAndNoImbalance() throws IOException {
    paper.collective("MPI_Init", "", 0, 0, 0).collective("MPI_Barrier", "", 100, 100, 100);
    paper.unfinished(0, "MPI_Barrier", 100);
    ends(0, Ending.Kind.SIGNALLED, Ending.Origin.OUTSIDE, 1000);
    ends(1, Ending.Kind.SIGNALLED, Ending.Origin.OUTSIDE, 1000);
    Analysed it = analysed();
    Efficiency run = it.analysis.efficiency();
    assertEquals(List.of(rank(0, 100, 0, 900, 0, 0), rank(1, 100, 0, 0, 0, 900)), run.ranks());
    assertEquals(1, run.loadBalance().orElseThrow());
    assertEquals(0.1, run.parallel().orElseThrow());
    assertEquals(Set.of(Estimate.HANG), run.estimates());
    assertEquals(100, it.analysis.path().length());
  }

  @Test
  void onlyWorkBetweenPollsIsUseful() throws IOException {
    paper.only(Capability.POLL_TIMES).run(2, 0, 100);
    paper.state(0, "MPI_Test", 90, 100, "polls=9 idle=80");
    paper.state(1, "MPI_Test", 98, 100, "polls=9 work=98");
    Efficiency run = analysed().analysis.efficiency();
    assertEquals(List.of(rank(0, 10, 0, 10, 0, 80), rank(1, 98, 0, 2, 0, 0)), run.ranks());
    assertEquals(Set.of(), run.estimates());
  }

  @Test
  void pollsOfWhichNoMoreIsKnownMakeAnEstimate() throws IOException {
    paper.only().run(1, 0, 100).state(0, "MPI_Test", 10, 11).state(0, "MPI_Test", 80, 81);
    assertEquals(Set.of(Estimate.POLLS), analysed().analysis.efficiency().estimates());
  }

  @Test
  void aLoopThatYieldsItsCoreIsNotStarved() throws IOException {
    paper.run(1, 0, 100 * MS);
    paper.call(
        0,
        "MPI_Test",
        90 * MS,
        100 * MS,
        stream -> {
          stream.betweenPolls(90 * MS, 0, 0);
          stream.offCore(80 * MS, 0);
        });
    assertEquals(
        List.of(rank(0, 0, 0, 10 * MS, 0, 90 * MS)), analysed().analysis.efficiency().ranks());
  }

  @Test
  void aCoreLostOverWorkBetweenPollsIsNoWaiting() throws IOException {
    paper.run(2, 0, 100 * MS);
    paper.call(0, "MPI_Bsend", 100 * MS, 100 * MS, out -> out.send(100 * MS, 0, 1, 0, 8, 0));
    paper.state(1, "MPI_Test", 0, 5 * MS, "polls=1");
    paper.call(
        1,
        "MPI_Test",
        95 * MS,
        100 * MS,
        stream -> {
          stream.betweenPolls(0, 90 * MS, 0);
          stream.offCore(0, 45 * MS);
          stream.receive(100 * MS, 0, 0, 0, 8, 0);
        });
    assertEquals(
        rank(1, 45 * MS, 10 * MS, 0, 45 * MS, 0), analysed().analysis.efficiency().ranks().get(1));
  }

  @Test
  void timeOffTheCoreIsToldApartExceptInAWait() throws IOException {
    paper.only(Capability.OFF_CORE, Capability.COMMUNICATORS).run(2, 0, 100 * MS);
    paper.call(0, "MPI_Barrier", 10 * MS, 60 * MS, stream -> stream.offCore(45 * MS, 0));
    paper.call(1, "MPI_Barrier", 60 * MS, 80 * MS, stream -> stream.offCore(15 * MS, 20 * MS));
    assertEquals(
        List.of(rank(0, 50 * MS, 50 * MS, 0, 0, 0), rank(1, 60 * MS, 0, 5 * MS, 35 * MS, 0)),
        analysed().analysis.efficiency().ranks());
  }
}
