package org.rankline.trace.analysis.findings;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysed;
import org.rankline.trace.analysis.OnPaper;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.model.TimeRange;

/** To whom waiting is charged. The expected values follow from the delays that are planted. */
class CausesTest extends OnPaper {
  private static final long MS = MadeProgram.MS;

  /** Such as "0 computation 300", in milliseconds, for those of half a millisecond and more. */
  private static List<String> words(Explanation explanation) {
    return explanation.causes().stream()
        .filter(cause -> cause.nanos() >= MS / 2)
        .map(
            cause ->
                "%d %s %s%d"
                    .formatted(
                        cause.process(),
                        cause.function(),
                        cause.atMost() ? "<=" : "",
                        Math.round((double) cause.nanos() / MS)))
        .toList();
  }

  private void assertCauses(String... expected) throws IOException {
    assertEquals(List.of(expected), words(analysed().analysis.explanation()));
  }

  @Test
  void aRelayGetsNothingEvenIfItTakesNoTime() throws IOException {
    paper.run(4, 0, 101 * MS).transfer(3, 100 * MS, 101 * MS, 1, 0, 100 * MS);
    paper.transfer(1, 100 * MS, 101 * MS, 0, 0, 100 * MS);
    paper.transfer(0, 100 * MS, 101 * MS, 2, 0, 101 * MS);
    assertCauses("3 computation 300");
  }

  @Test
  void aPauseOfTheLateRankDuringTheWaitIsChargedNothing() throws IOException {
    paper.run(2, 0, 100 * MS).state(0, "solve", 0, 20 * MS).pause(0, 20 * MS, 90 * MS);
    paper.state(0, "pack", 90 * MS, 100 * MS).collective("MPI_Barrier", "", 100 * MS, 100 * MS, 0);
    assertCauses("0 solve 20", "0 pack 10");
  }

  @Test
  void aRelayThatAddsADelayGetsThatPart() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3).spend(0, "read", 100 * MS).send(0, 1);
    program.spend(1, "solve", 30 * MS).spend(1, "TRACE BUFFER FLUSH", 20 * MS).send(1, 2);
    program.work(0, 50 * MS).finish();
    assertCauses("0 read 200", "1 solve 30", "1 TRACE BUFFER FLUSH 20");
  }

  @Test
  void aRankThatIsLateFromAnEarlierWaitGetsNothing() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3).work(0, 100 * MS).send(0, 1);
    for (int step = 0; step < 200; step++) {
      IntStream.range(0, 3).forEach(rank -> program.spend(rank, "step", MS).work(rank, MS));
    }
    program.send(1, 2).finish();
    assertCauses("0 computation 200");
  }

  @Test
  void aTokenRingsWaitingIsChargedToEveryRoundAndNotToItsFirst() throws IOException {
    for (int ranks : new int[] {3, 40}) {
      PaperTrace sheet = new PaperTrace();
      MadeProgram program = new MadeProgram(sheet, ranks).spend(0, "hiccup", 10 * MS);
      for (int turn = 0; turn < 30 * ranks; turn++) {
        program.work(turn % ranks, 20 * MS).send(turn % ranks, (turn + 1) % ranks);
      }
      program.finish();
      try (Analysed it = new Analysed(sheet.open(folder))) {
        long hiccup =
            it.analysis.explanation().causes().stream()
                .filter(cause -> cause.function().equals("hiccup"))
                .mapToLong(Cause::nanos)
                .sum();
        // The second round waits for waits of the first, so it has a share; the other 28 have none.
        double once = (ranks - 1) * 10.0 * MS;
        assertEquals(1.5 * once, hiccup, 0.5 * once, ranks + " ranks");
      }
    }
  }

  @Test
  void aDelayIsFoundInALongIntervalAmongLikeWork() throws IOException {
    MadeProgram program = new MadeProgram(paper, 2);
    for (int step = 0; step < 500; step++) {
      for (int rank = 0; rank < 2; rank++) {
        program.spend(rank, "part" + step % 40, rank == 1 && step == 283 ? 71 * MS : MS);
      }
      if (step == 111) {
        program.work(0, 9 * MS).meet("MPI_Barrier");
      }
    }
    program.finish();
    assertCauses("1 part3 70", "0 computation 9");
  }

  @Test
  void aDelayThatAGreaterOneHidesIsNotCarriedPastTheirMeeting() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3).work(0, 100 * MS).work(2, 60 * MS);
    program.meet("MPI_Allreduce").work(1, 80 * MS).finish();
    assertCauses("1 computation 160", "0 computation 140");
  }

  @Test
  void aMeetingIsRememberedHoweverManyWaitsFollow() throws IOException {
    MadeProgram program = new MadeProgram(paper, 4).spend(1, "early", 50 * MS).send(1, 0);
    program.work(2, 50 * MS).work(3, 50 * MS);
    for (int step = 0; step < 30; step++) {
      program.work(2, MS).send(2, 0).work(3, MS).send(3, 1);
    }
    program.spend(1, "late", 40 * MS).send(1, 0).work(2, 40 * MS).work(3, 40 * MS).finish();
    assertCauses("1 early 50", "1 late 40", "2 computation 30", "3 computation 30");
  }

  @Test
  void theWaitingOfASpanIsChargedToWorkBeforeIt() throws IOException {
    MadeProgram program = new MadeProgram(paper, 3).work(0, 100 * MS).send(0, 1);
    program.work(rank -> 200 * MS).send(1, 2).finish();
    Analysed it = analysed();
    TimeRange range = new TimeRange(240 * MS, 270 * MS);
    assertEquals(
        List.of("0 computation 30"),
        words(it.analysis.explanation(it.query, range, Progress.NONE)));
  }

  @Test
  void boundsAreKeptApart() throws IOException {
    paper.only().run(2, 0, 100 * MS).collective("MPI_Bcast", "", 41 * MS, 40 * MS, 0);
    paper.collective("MPI_Barrier", "", 100 * MS, 70 * MS, 99 * MS);
    assertCauses("1 computation 29", "0 computation <=40");
  }

  @Test
  void aLateStartIsNobodysComputation() throws IOException {
    paper.state(0, "MPI_Init", 0, 10 * MS).state(1, "MPI_Init", 0, 30 * MS);
    paper.collective("MPI_Barrier", "", 81 * MS, 60 * MS, 80 * MS);
    paper.collective("MPI_Finalize", "", 82 * MS, 81 * MS, 81 * MS);
    assertCauses("1 MPI_Init 20");
  }

  @Test
  void plantedDelaysAreFoundOnTheirRanksAndTheCausesAddUp() throws IOException {
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      int ranks = 2 + random.nextInt(9);
      PaperTrace sheet = new PaperTrace();
      MadeProgram program = new MadeProgram(sheet, ranks);
      Map<String, Long> planted = new HashMap<>();
      for (int phase = 0; phase < 4; phase++) {
        int slow = random.nextInt(ranks);
        int when = random.nextInt(12);
        long delay = (50 + random.nextInt(100)) * MS;
        for (int step = 0; step < 12; step++) {
          long common = random.nextInt(20) * MS;
          program.work(rank -> common + random.nextInt(20_000));
          if (step == when) {
            program.spend(slow, "delay" + phase, delay);
          }
          communicate(program, ranks, random);
        }
        // By this meeting at the latest, each other rank has waited the delay out once.
        program.meet("MPI_Barrier");
        planted.put(slow + " delay" + phase, (ranks - 1) * delay);
      }
      program.finish();
      try (Analysed it = new Analysed(sheet.open(folder))) {
        Map<String, Long> found = new HashMap<>();
        for (Cause cause : it.analysis.explanation().causes()) {
          found.put(cause.process() + " " + cause.function(), cause.nanos());
        }
        for (Map.Entry<String, Long> delay : planted.entrySet()) {
          double nanos = delay.getValue();
          assertEquals(nanos, found.getOrDefault(delay.getKey(), 0L), 0.1 * nanos, "seed " + seed);
        }
        long end = program.now(0);
        long from = random.nextLong(end);
        assertAddsUp(it, it.analysis.run());
        assertAddsUp(it, new TimeRange(from, from + random.nextLong(end - from)));
      }
    }
  }

  private static void communicate(MadeProgram program, int ranks, Random random) {
    int one = random.nextInt(ranks);
    switch (random.nextInt(7)) {
      case 0 -> program.meet("MPI_Allreduce");
      case 1 -> program.broadcast(one);
      case 2 -> program.reduce(one);
      case 3 -> program.halo();
      case 4 -> program.shift(1 + random.nextInt(ranks - 1));
      case 5 -> IntStream.range(1, ranks).forEach(rank -> program.send(rank - 1, rank));
      default -> program.send(one, (one + 1 + random.nextInt(ranks - 1)) % ranks);
    }
  }

  private static void assertAddsUp(Analysed it, TimeRange range) throws IOException {
    Span span = it.analysis.span(range);
    assertEquals(
        it.all().stream().mapToLong(wait -> span.overlap(wait.enter(), wait.until())).sum(),
        it.analysis.explanation(it.query, range, Progress.NONE).causes().stream()
            .mapToLong(Cause::nanos)
            .sum());
  }
}
