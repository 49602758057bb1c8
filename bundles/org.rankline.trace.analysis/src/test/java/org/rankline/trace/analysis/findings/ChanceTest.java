package org.rankline.trace.analysis.findings;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.analysis.Analysed;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.PaperTrace;

/** Programs whose ranks draw their work from one distribution, some of them 30% more of it. */
class ChanceTest {
  private enum Noise {
    NARROW,
    UNIFORM,
    EXPONENTIAL,
    PARETO;

    double draw(Random random) {
      return switch (this) {
        case NARROW -> random.nextDouble(0.9, 1.1);
        case UNIFORM -> random.nextDouble(0.5, 1.5);
        case EXPONENTIAL -> random.nextExponential();
        case PARETO -> 0.5 / Math.sqrt(1 - random.nextDouble());
      };
    }
  }

  private enum Style {
    BARRIER,
    HALO,
    FARM
  }

  @TempDir Path folder;
  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<String> wrong = new ArrayList<>();

  /** Notes it unless just the slow ranks are named, beside a finding about all the others. */
  private void check(Noise noise, int ranks, int steps, int slowCount) throws IOException {
    List<Integer> slow =
        IntStream.range(0, slowCount).map(i -> 1 + i * (ranks / slowCount)).boxed().toList();
    IntToLongFunction work =
        rank -> Math.round(noise.draw(random) * (slow.contains(rank) ? 13 : 10) * MadeProgram.MS);
    for (Style style : Style.values()) {
      List<Integer> others =
          IntStream.range(style == Style.FARM ? 1 : 0, ranks)
              .filter(rank -> !slow.contains(rank))
              .boxed()
              .toList();
      List<Finding> findings = findings(style, ranks, steps, work);
      List<List<Integer>> named =
          findings.stream()
              .filter(it -> !(it.kind().equals(Finding.IMBALANCE) && it.processes().equals(others)))
              .map(Finding::processes)
              .toList();
      if (!named.equals(slow.isEmpty() ? List.of() : List.of(slow))) {
        wrong.add(
            "%s %s, %d ranks, %d steps, %d slow: %s%n"
                .formatted(
                    noise,
                    style,
                    ranks,
                    steps,
                    slowCount,
                    findings.stream().map(Finding::text).toList()));
      }
    }
  }

  private List<Finding> findings(Style style, int ranks, int steps, IntToLongFunction work)
      throws IOException {
    PaperTrace paper = new PaperTrace();
    MadeProgram program = new MadeProgram(paper, ranks);
    for (int step = 0; step < steps; step++) {
      switch (style) {
        case BARRIER -> program.work(work).meet("MPI_Barrier");
        case HALO -> program.work(work).halo();
        default ->
            IntStream.range(1, ranks)
                .forEach(
                    r -> program.work(r, work.applyAsLong(r)).send(r, 0).work(0, 100).send(0, r));
      }
    }
    program.finish();
    Path own = Files.createTempDirectory(folder, "run");
    try (Analysed it = new Analysed(paper.open(own), Analysis.NO_ROOT)) {
      return it.analysis.findings();
    }
  }

  @Test
  void noRankIsNamedForItsLuck() throws IOException {
    for (Noise noise : Noise.values()) {
      check(noise, 4, 5, 0);
      check(noise, 4, 500, 0);
      check(noise, 64, 5, 0);
      check(noise, 64, 40, 0);
    }
    check(Noise.EXPONENTIAL, 2000, 5, 0);
    assertEquals(List.of(), wrong);
  }

  @Test
  void oneLongDelayIsNoChance() throws IOException {
    for (Noise noise : List.of(Noise.NARROW, Noise.UNIFORM)) {
      int[] draws = {0};
      IntToLongFunction work =
          rank ->
              Math.round((noise.draw(random) * 10 + (draws[0]++ == 42 ? 300 : 0)) * MadeProgram.MS);
      assertEquals(List.of(42 % 4), findings(Style.BARRIER, 4, 20, work).get(0).processes());
    }
  }

  @Test
  void aFewUnevenStepsDoNotHideAPlainImbalance() throws IOException {
    IntToLongFunction one = rank -> (rank == 0 ? random.nextInt(15, 60) : 10) * MadeProgram.MS;
    IntToLongFunction two = rank -> (rank < 2 ? random.nextInt(40, 150) : 5) * MadeProgram.MS;
    assertEquals(List.of(0), findings(Style.BARRIER, 2, 4, one).get(0).processes());
    assertTrue(List.of(0, 1).containsAll(findings(Style.BARRIER, 4, 4, two).get(0).processes()));
  }

  @Test
  void slowRanksAreNamedThroughTheNoise() throws IOException {
    check(Noise.NARROW, 4, 5, 1);
    check(Noise.NARROW, 64, 5, 6);
    check(Noise.NARROW, 2000, 5, 200);
    check(Noise.UNIFORM, 4, 200, 1);
    check(Noise.UNIFORM, 64, 100, 2);
    check(Noise.UNIFORM, 64, 100, 6);
    check(Noise.EXPONENTIAL, 4, 1000, 1);
    check(Noise.UNIFORM, 4, 200, 2);
    check(Noise.PARETO, 8, 500, 2);
    assertEquals(List.of(), wrong);
  }
}
