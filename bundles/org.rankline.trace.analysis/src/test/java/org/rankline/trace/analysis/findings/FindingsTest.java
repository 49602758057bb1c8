package org.rankline.trace.analysis.findings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysed;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.OnPaper;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.model.TimeRange;

/** What is told of programs whose faults, or health, are known from how they are made. */
class FindingsTest extends OnPaper {
  private static final long MS = MadeProgram.MS;

  /** Each is the kind, the ranks that are blamed, and the cost in milliseconds. */
  private List<Finding> assertFindings(String... expected) throws IOException {
    List<Finding> findings = analysed().analysis.findings();
    assertEquals(List.of(expected), words(findings), findings.toString());
    return findings;
  }

  private static List<String> words(List<Finding> findings) {
    return findings.stream()
        .map(found -> found.kind() + " " + found.processes() + " " + millis(found.cost()))
        .toList();
  }

  private static long millis(long nanos) {
    return Math.round((double) nanos / MS);
  }

  private static List<String> steps(Chain chain) {
    return chain.steps().stream()
        .map(
            step ->
                "%s %d %d-%d for %d"
                    .formatted(
                        step.part(),
                        step.timeline(),
                        millis(step.from()),
                        millis(step.to()),
                        step.awaited()))
        .toList();
  }

  @Test
  void aCauseHasTheWaitsThatFollowAndItsOwnWorstInstance() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (long delay : new long[] {40, 100, 60}) {
      program.work(0, delay * MS).send(0, 1).send(1, 2).work(2, 1000).meet("MPI_Allreduce");
    }
    program.finish();
    Finding finding = assertFindings("late-sender [0] 600").get(0);
    assertEquals(
        List.of("MPI_Recv [1, 2] 400", "MPI_Allreduce [3] 200"),
        finding.waits().stream()
            .map(waits -> waits.call() + " " + waits.processes() + " " + millis(waits.nanos()))
            .toList());
    List<String> chain =
        List.of(
            "WORK 0 40-140 for -1",
            "RELAY 1 40-140 for 0",
            "RELAY 2 40-140 for 1",
            "VICTIM 3 40-140 for 2");
    assertEquals(chain, steps(finding.chain()));
    assertEquals(chain, steps(finding.waits().get(1).chain()));
  }

  @Test
  void aChainHasAllTheWorkThatItsVictimsWaitFor() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (long delay : new long[] {50, 100, 70}) {
      program.work(0, delay * MS).send(0, 1).work(0, (delay - 10) * MS).send(0, 1);
      program.send(1, 2).send(1, 3);
    }
    program.finish();
    Finding finding = assertFindings("late-sender [0] 1230").get(0);
    assertEquals(
        List.of(
            "WORK 0 90-280 for -1",
            "RELAY 1 90-190 for 0",
            "VICTIM 2 90-280 for 1",
            "VICTIM 3 90-280 for 1",
            "VICTIM 1 190-280 for 0"),
        steps(finding.chain()));
    assertEquals(190, millis(finding.chain().steps().get(0).nanos()));
  }

  @Test
  void findingsFollowTheSpan() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3).spend(0, "read", 100 * MS).broadcast(0);
    program.spend(2, "write", 50 * MS).finish();
    assertFindings("late-broadcast [0] 200", "imbalance [2] 100");
    Analysed it = analysed();
    TimeRange late = new TimeRange(120 * MS, 140 * MS);
    assertEquals(
        List.of("imbalance [2] 40"),
        words(it.analysis.explanation(it.query, late, Progress.NONE).findings()));
  }

  @Test
  void anImbalanceThatMovesIsOneFinding() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    IntStream.range(0, 4)
        .forEach(slow -> program.work(rank -> 20 * MS).work(slow, 200 * MS).meet("MPI_Alltoall"));
    program.finish();
    assertTrue(assertFindings("imbalance [0, 1, 2, 3] 2400").get(0).text().contains("moves"));
  }

  @Test
  void likeRanksAreOneFindingThoughEachIsCheap() throws IOException {
    MadeProgram program = new MadeProgram(paper, 40);
    for (int step = 0; step < 5; step++) {
      program.work(rank -> (rank % 2 == 0 ? 20 : 10) * MS).halo();
    }
    program.finish();
    Finding finding = analysed().analysis.findings().get(0);
    assertEquals(IntStream.range(0, 20).map(i -> 2 * i).boxed().toList(), finding.processes());
    assertEquals(20 * 5 * 10, millis(finding.cost()));
    assertFalse(finding.text().contains("moves"));
  }

  @Test
  void aRankWithLittleWorkIsNotNamedBesideTheOneWithMost() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int step = 0; step < 20; step++) {
      program.work(0, 10 * MS).work(1, 4 * MS).halo();
    }
    program.finish();
    assertEquals(
        List.of(List.of(0)),
        analysed().analysis.findings().stream().map(Finding::processes).toList());
  }

  @Test
  void aPipelineThatRunsOneRankAtATime() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    IntStream.range(0, 3).forEach(rank -> program.work(rank, 100 * MS).send(rank, rank + 1));
    program.work(3, 100 * MS).finish();
    List<Finding> findings = analysed().analysis.findings();
    assertEquals(1, findings.size(), findings.toString());
    assertEquals(1200, millis(findings.get(0).cost()));
    assertTrue(findings.get(0).text().contains("one after another"), findings.toString());
  }

  @Test
  void aFullPipelineIsHealthy() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int item = 0; item < 30; item++) {
      // Each stage is a little faster than the one before, and so waits for every item.
      IntStream.range(0, 3)
          .forEach(rank -> program.work(rank, 20 * MS - 5000 * rank).send(rank, rank + 1));
      program.work(3, 20 * MS - 20_000);
    }
    program.finish();
    assertFindings();
  }

  @Test
  void twoOfManyRanksThatAreSlowByTurnsAreTwoCauses() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int step = 0; step < 8; step++) {
      program.work(rank -> (rank == 1 ? 60 : 10) * MS).meet("MPI_Allreduce");
      program.work(rank -> (rank == 3 ? 40 : 10) * MS).meet("MPI_Allreduce");
    }
    program.finish();
    assertFindings("imbalance [1] 1200", "imbalance [3] 720");
  }

  @Test
  void ranksThatAreWaitedForInDifferentCallsAreDifferentCauses() throws IOException {
    MadeProgram program = new MadeProgram(paper, 2);
    for (int step = 0; step < 8; step++) {
      program.work(rank -> (rank == 0 ? 60 : 10) * MS).broadcast(0);
      program.work(rank -> (rank == 1 ? 40 : 10) * MS).meet("MPI_Allreduce");
    }
    program.finish();
    assertFindings("late-broadcast [0] 400", "wait-at-nxn [1] 240");
  }

  @Test
  void equallySlowRanksAreNamedTogetherWhicheverComesLast() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int step = 0; step < 10; step++) {
      program.work(rank -> (rank == 1 ? 10 : 60) * MS + rank).meet("MPI_Allreduce");
    }
    program.finish();
    assertTrue(assertFindings("imbalance [0, 2, 3] 500").get(0).text().contains("500.0 ms"));
  }

  @Test
  void aRankThatIsAsBusyWithOtherWorkIsNotNamedForARegion() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4).spend(0, "read", 101 * MS);
    program.spend(1, "read", 100 * MS).spend(2, "solve", 100 * MS).finish();
    assertEquals(List.of(0, 1), analysed().analysis.findings().get(0).processes());
  }

  /** Rank 1's send lasts 100 ms, and rank 0 comes back to MPI at this time. */
  private void sendToAPostedReceive(long back) {
    paper.run(2, 0, 200 * MS).state(1, "MPI_Send", MS, 101 * MS).message(1, MS, 0, 101 * MS);
    paper.state(0, "MPI_Irecv", 0, 1000).state(0, "MPI_Wait", back, 101 * MS);
  }

  @Test
  void aReceiverThatMakesNoProgressIsBlamedForTheSend() throws IOException {
    sendToAPostedReceive(100 * MS);
    assertEquals(
        List.of("WORK 0 1-100 for -1", "VICTIM 1 1-101 for 0"),
        steps(assertFindings("no-progress [0] 100").get(0).chain()));
  }

  @Test
  void aSlowTransferIsNoLackOfProgress() throws IOException {
    sendToAPostedReceive(30 * MS);
    assertFindings("mpi-time [1] 100");
  }

  @Test
  void aSenderThatMakesNoProgressIsBlamedForTheReceiveAndWhatFollows() throws IOException {
    paper.run(2, 0, 152 * MS).state(0, "MPI_Isend", 0, 1000).message(0, 0, 1, 101 * MS);
    paper.state(0, "MPI_Wait", 100 * MS, 100 * MS + 1000).state(1, "MPI_Recv", 0, 101 * MS);
    paper.collective("MPI_Barrier", "", 152 * MS, 101 * MS, 151 * MS);
    assertEquals(List.of(0), analysed().analysis.findings().get(0).processes());
  }

  @Test
  void theWorstTimeOffTheCoreIsShownWhole() throws IOException {
    paper.run(2, 0, 100 * MS);
    paper.call(1, "MPI_Pack", 90 * MS, 91 * MS, stream -> stream.offCore(0, 60 * MS));
    Finding finding = assertFindings("starvation [1] 60").get(0);
    assertEquals(new TimeRange(30 * MS, 91 * MS), finding.place().range());
  }

  @Test
  void aHaloExchangeWithNoiseIsHealthy() throws IOException {
    MadeProgram program = new MadeProgram(paper, 8);
    Random random = new Random(1);
    for (int step = 0; step < 100; step++) {
      program.work(rank -> 9 * MS + random.nextLong(2 * MS)).halo();
    }
    program.finish();
    assertFindings();
  }

  @Test
  void aPingPongIsHealthy() throws IOException {
    MadeProgram program = new MadeProgram(paper, 2);
    for (int step = 0; step < 20; step++) {
      program.work(0, MS).send(0, 1).work(1, MS).send(1, 0);
    }
    program.finish();
    assertFindings();
  }

  /** Rank 0 takes the results in order, and answers each with the next task. */
  private void farm(int ranks, long serving, IntToLongFunction task) {
    MadeProgram program = new MadeProgram(paper, ranks);
    for (int round = 0; round < 10; round++) {
      for (int worker = 1; worker < ranks; worker++) {
        program.work(worker, task.applyAsLong(worker)).send(worker, 0);
        program.work(0, serving).send(0, worker);
      }
    }
    program.finish();
  }

  @Test
  void aMasterIdlesByDesign() throws IOException {
    farm(3, MS / 10, worker -> 50 * MS);
    assertFindings();
  }

  @Test
  void aMasterThatTheWorkersWaitForIsACause() throws IOException {
    farm(4, 20 * MS, worker -> 10 * MS);
    Finding finding = analysed().analysis.findings().get(0);
    assertEquals(List.of(0), finding.processes());
    // It serves 30 times for 20 ms, and a worker has 10 tasks of 10 ms.
    assertTrue(finding.text().contains("500.0 ms"), finding.text());
  }

  @Test
  void aStragglingWorkerCostsOnlyTheOtherWorkersTime() throws IOException {
    farm(4, 0, worker -> (worker == 2 ? 80 : 50) * MS);
    List<Finding> findings = analysed().analysis.findings();
    assertEquals(List.of(List.of(2)), findings.stream().map(Finding::processes).toList());
    assertEquals(2 * 10 * 30, millis(findings.get(0).cost()), 30);
  }

  @Test
  void aRankThatOnlyCollectsOutputIdlesByDesign() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int step = 0; step < 10; step++) {
      program.work(rank -> rank == 3 ? 0 : 50 * MS).send(0, 1).send(1, 2).send(2, 0);
      IntStream.range(0, 3).forEach(rank -> program.send(rank, 3));
      program.work(3, 5 * MS);
    }
    program.finish();
    assertFindings();
  }

  @Test
  void aRootThatOnlyCollectsIdlesByDesignEvenIfTransfersAreSlow() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int step = 0; step < 10; step++) {
      program.broadcast(0).work(rank -> rank == 0 ? 0 : 50 * MS).reduce(0);
      for (String call : List.of("MPI_Pack", "MPI_Unpack")) {
        IntStream.range(0, 4).forEach(rank -> program.spend(rank, call, 10 * MS));
      }
    }
    program.finish();
    assertFindings();
  }

  /** Rank 0 is the root of a reduction after each step. */
  private List<Finding> reductions(IntToLongFunction millis) throws IOException {
    PaperTrace sheet = new PaperTrace();
    MadeProgram program = new MadeProgram(sheet, 4);
    for (int step = 0; step < 10; step++) {
      program.broadcast(0).work(rank -> millis.applyAsLong(rank) * MS).reduce(0);
    }
    program.finish();
    Path own = Files.createTempDirectory(folder, "run");
    try (Analysed it = new Analysed(sheet.open(own), Analysis.NO_ROOT)) {
      return it.analysis.findings();
    }
  }

  @Test
  void aRootThatCollectsIsHealthyHoweverMuchItHelps() throws IOException {
    for (long own : new long[] {9, 13, 30, 55, 78, 82, 100}) {
      assertEquals(List.of(), reductions(rank -> rank == 0 ? own : 100), "at " + own);
    }
  }

  @Test
  void aRootDoesNotHideAnImbalance() throws IOException {
    assertEquals(600, millis(reductions(rank -> 10 * (rank + 1)).get(0).cost()), 30);
    assertEquals(List.of(2), reductions(r -> r == 0 ? 20 : r == 2 ? 150 : 100).get(0).processes());
    assertEquals(1, reductions(rank -> rank == 1 ? 20 : 100).size());
  }

  @Test
  void aMasterThatWorksMuchStillIdlesByDesign() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    for (int round = 0; round < 10; round++) {
      program.work(rank -> (rank == 0 ? 30 : 50) * MS);
      IntStream.range(1, 4).forEach(worker -> program.send(worker, 0).send(0, worker));
    }
    program.finish();
    assertFindings();
  }

  @Test
  void theWaitingForAllStarvedRanksIsInTheCost() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3);
    for (int step = 0; step < 10; step++) {
      program.starve(0, "MPI_Pack", 20 * MS).starve(1, "MPI_Pack", 20 * MS);
      program.starve(step == 0 ? 1 : 0, "MPI_Pack", MS / 10).meet("MPI_Barrier");
    }
    program.finish();
    assertFindings("starvation [0, 1] 603");
  }

  @Test
  void aRankOfAnSpmdProgramWithoutWorkIsAnImbalance() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4);
    Random random = new Random(1);
    for (int step = 0; step < 10; step++) {
      program.work(rank -> rank == 0 ? 0 : 50 * MS + random.nextInt(10_000)).halo();
    }
    program.finish();
    assertEquals(500, analysed().analysis.findings().get(0).cost() / MS, 2);
  }

  @Test
  void timeOffTheCoreIsNoSlowCall() throws IOException {
    MadeProgram program = new MadeProgram(paper, 2).work(rank -> 50 * MS);
    program.starve(1, "MPI_Send", 100 * MS).finish();
    assertFindings("starvation [1] 200");
  }

  @Test
  void aCallsOwnTimeAndTheTracersAreTold() throws IOException {
    paper.run(2, 0, 100 * MS).state(0, "MPI_Pack", 0, 60 * MS);
    paper.state(1, "CLOG_Buffer_write2disk", 0, 50 * MS);
    assertEquals(0.3, assertFindings("mpi-time [0] 60", "tracer [1] 50").get(0).share());
  }
}
