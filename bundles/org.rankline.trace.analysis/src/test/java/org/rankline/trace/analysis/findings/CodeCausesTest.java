package org.rankline.trace.analysis.findings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysed;
import org.rankline.trace.analysis.OnPaper;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.report.CodeTables;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.model.TimeRange;

/** Which function and line are blamed. The expected values follow from the work that is planted. */
class CodeCausesTest extends OnPaper {
  private static final long MS = MadeProgram.MS;
  private static final int RANKS = 4;
  private static final String COMMON = "main:10 common:50";
  private static final String SLOW = "main:11 slow:60";

  private final Random random = new Random(7);
  private final MadeProgram program = new MadeProgram(paper, RANKS).at("main:20");
  private Analysed it;

  /** About so long, so that steps do not keep time with the samples. */
  private long about(double millis) {
    return Math.round(millis * MS * (0.8 + 0.4 * random.nextDouble()));
  }

  private void all(double millis, String stack) {
    long nanos = about(millis);
    IntStream.range(0, RANKS).forEach(rank -> program.run(rank, nanos, stack));
  }

  private void steps(int count, IntConsumer step) throws IOException {
    for (int i = 0; i < count; i++) {
      step.accept(i);
      program.at("main:20").meet("MPI_Allreduce");
    }
    program.at("main:30").finish();
    it = analysed();
    long waited = it.all().stream().mapToLong(Wait::length).sum();
    assertEquals(waited, causes().stream().mapToLong(Cause::nanos).sum());
  }

  private List<Cause> causes() {
    return it.analysis.explanation().causes();
  }

  /** The part of all waiting that is charged to what begins so. */
  private double share(String place) {
    return causes().stream()
            .filter(cause -> cause.describe().startsWith(place))
            .mapToDouble(Cause::nanos)
            .sum()
        / causes().stream().mapToDouble(Cause::nanos).sum();
  }

  private Finding first() {
    return it.analysis.findings().get(0);
  }

  private void assertBlames(String place) {
    assertEquals(place, String.valueOf(first().code()), first().text());
    assertEquals(1, share(place), 0.1, causes().toString());
    assertEquals(0, share("common"));
  }

  @Test
  void stepsFarShorterThanTheSamplesPeriod() throws IOException {
    steps(
        3000,
        step -> {
          all(0.6, COMMON);
          program.run(0, about(0.3), SLOW);
        });
    assertBlames("slow (a.c:60)");
    assertEquals("main (a.c:20)", String.valueOf(first().waits().get(0).site()));
    assertEquals(first().code(), first().chain().steps().get(0).code());
    assertEquals(first().waits().get(0).site(), first().chain().steps().get(1).code());
  }

  @Test
  void aSmallExcessInItsOwnGapIsNotDrownedByLargeWorkInAnother() throws IOException {
    steps(
        200,
        step -> {
          all(30, COMMON);
          program.at("main:15").meet("MPI_Barrier");
          all(5, SLOW);
          program.run(2, about(3), SLOW);
        });
    assertBlames("slow (a.c:60)");
  }

  @Test
  void theLineWithMostExcessIsNotTheHottest() throws IOException {
    steps(
        100,
        step -> {
          all(20, "main:11 slow:60");
          program.run(1, about(8), "main:11 slow:64 exp");
        });
    assertBlames("slow (a.c:64)");
  }

  @Test
  void workThatIsSlowWhileAnotherRankIsSlowerIsNotBlamed() throws IOException {
    steps(
        100,
        step -> {
          program.run(0, about(10), SLOW).at("main:15").meet("MPI_Barrier");
          program.run(0, about(20), "main:12 hidden:70").run(1, about(40), "main:13 other:80");
        });
    assertEquals(0, share("hidden"));
    assertEquals(
        "slow (a.c:60)",
        causes().stream().filter(c -> c.process() == 0).findFirst().orElseThrow().describe());
  }

  @Test
  void aMovingImbalance() throws IOException {
    steps(
        400,
        step -> {
          all(5, COMMON);
          program.run(step % RANKS, about(5), SLOW);
        });
    assertBlames("slow (a.c:60)");
    assertEquals(RANKS, first().processes().size());
  }

  @Test
  void theSameWorkReachedByAnotherWayIsNotBlamed() throws IOException {
    steps(
        300,
        step -> {
          long nanos = about(9);
          program.run(0, nanos, "main:9 master:40 common:50");
          IntStream.range(1, RANKS).forEach(rank -> program.run(rank, nanos, COMMON));
          // No sample sees this, as none sees a sleep in some traces.
          program.run(0, about(3), SLOW).work(0, about(3));
        });
    assertEquals(0, share("common") + share("master"));
    assertEquals(0.5, share("slow"), 0.1);
  }

  @Test
  void anExcessInSeveralFunctionsIsSharedAmongThem() throws IOException {
    steps(
        300,
        step -> {
          all(5, COMMON);
          program
              .run(0, about(6), "main:11 solve:40 a:70")
              .run(0, about(3), "main:11 solve:41 b:80");
        });
    assertEquals(2 / 3.0, share("a (a.c:70)"), 0.05);
    assertEquals(1 / 3.0, share("b (a.c:80)"), 0.05);
    assertTrue(first().text().contains("solve"), first().text());
  }

  @Test
  void calleesThatAreEachTooSmallNameTheirCaller() throws IOException {
    steps(
        100,
        step -> {
          all(5, COMMON);
          program.run(0, about(5), "main:11 solve:40 f" + step + ":70");
        });
    assertBlames("solve (a.c:40)");
  }

  @Test
  void tooFewSamplesNameOnlyTheNextCall() throws IOException {
    steps(
        4,
        step -> {
          all(1, COMMON);
          program.run(0, about(1), SLOW).at("main:15").meet("MPI_Barrier");
          all(1, COMMON);
        });
    assertNull(causes().get(0).code());
    assertEquals(1, share("computation before MPI_Barrier at a.c:15"), 0.01);
    assertEquals("main (a.c:15)", String.valueOf(first().code()));
  }

  @Test
  void timeThatNoSampleSawIsNotGivenToWhatRanBesideIt() throws IOException {
    steps(
        200,
        step -> {
          all(10, COMMON);
          program.work(3, about(2));
        });
    assertEquals(1, share("computation before MPI_Allreduce at a.c:20"), 0.01);
  }

  @Test
  void chanceNeverBlamesWorkThatAllShare() throws IOException {
    for (int round = 0; round < 40; round++) {
      PaperTrace sheet = new PaperTrace();
      MadeProgram made = new MadeProgram(sheet, 2).at("main:20");
      double step = 0.2 + 6 * random.nextDouble();
      double excess = step * (0.05 + random.nextDouble());
      for (int left = 3 + random.nextInt(120); left > 0; left--) {
        for (int part = 0; part < 3; part++) {
          long nanos = about(step / (1 << 2 * part));
          made.run(0, nanos, "main:10 common" + part + ":50")
              .run(1, nanos, "main:10 common" + part + ":50");
        }
        made.run(0, about(excess), SLOW).meet("MPI_Allreduce");
      }
      made.finish();
      try (Analysed run = new Analysed(sheet.open(folder))) {
        it = run;
        assertEquals(0, share("common"), round + ": " + causes());
      }
    }
  }

  /** Two threads on each rank; the second one of rank 1 works on for as long again. */
  private void parallelRegion() {
    long nanos = about(10);
    for (int rank = 0; rank < RANKS; rank++) {
      program.beside(rank, 1, nanos, COMMON).run(rank, nanos, COMMON);
      program.beside(rank, 1, nanos, rank == 1 ? SLOW : "spin");
    }
    program.run(1, nanos, "main:10 spin");
  }

  @Test
  void aSlowWorkerIsBlamedForItsMainThreadsSpinning() throws IOException {
    steps(100, step -> parallelRegion());
    assertBlames("slow (a.c:60)");
    assertEquals(0.625, it.analysis.efficiency().loadBalance().orElseThrow(), 0.02);
    Finding threads =
        it.analysis.findings().stream()
            .filter(f -> f.kind().equals(Finding.THREAD_IMBALANCE))
            .findFirst()
            .orElseThrow();
    assertEquals("slow (a.c:60)", String.valueOf(threads.code()));
    assertEquals(List.of(1), threads.processes());
    assertEquals(500.0 * MS, threads.cost(), 50.0 * MS);
  }

  @Test
  void spinningIsIdleAndAThreadWithoutCallsIsUseful() throws IOException {
    steps(
        100,
        step -> {
          long nanos = about(10);
          program.run(0, nanos, SLOW).run(1, nanos, "main:10 spin");
          program.beside(2, 1, nanos, "work:90").beside(3, 1, nanos, "monitor:95 nanosleep");
        });
    List<Efficiency.Rank> ranks = it.analysis.efficiency().ranks();
    double length = it.analysis.span().length();
    for (int rank = 0; rank < RANKS; rank++) {
      assertEquals(1 - rank % 2, ranks.get(rank).useful() / length, 0.02, "rank " + rank);
    }
    assertEquals(1, ranks.get(1).idle() / length, 0.02);
  }

  @Test
  void waitsAndThePathByPlace() throws IOException {
    steps(
        200,
        step -> {
          all(8, COMMON);
          program
              .run(0, 8 * MS, SLOW)
              .at("main:15")
              .meet("MPI_Allreduce")
              .run(1, 2 * MS, "main:13 other:80");
        });
    List<String> sites =
        CodeTables.sites(
                it.query.overview(),
                it.analysis.totals(
                    it.query, TimeRange.ALL, Set.of(WaitTotals.By.SITE), Progress.NONE))
            .stream()
            .map(row -> row.site() + " " + row.nanos() / MS)
            .toList();
    assertEquals(List.of("MPI_Allreduce at a.c:15 4800", "MPI_Allreduce at a.c:20 1200"), sites);
    List<PathPart> parts = it.analysis.pathParts(it.query, TimeRange.ALL, Progress.NONE);
    assertEquals(it.analysis.path().length(), parts.stream().mapToLong(PathPart::nanos).sum());
    Map<String, PathPart> byPlace =
        parts.stream().collect(Collectors.toMap(PathPart::describe, part -> part));
    assertEquals(1600.0 * MS, byPlace.get("slow (a.c:60)").nanos(), 80.0 * MS);
    assertEquals(1200.0 * MS, byPlace.get("slow (a.c:60)").imbalance(), 80.0 * MS);
    assertEquals(0, byPlace.get("common (a.c:50)").imbalance(), 80.0 * MS);
  }
}
