package org.rankline.trace.analysis.clock;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Tally;

/** Runs that could have happened, seen on clocks that are off, drift or are coarse. */
class RandomSkewTest {
  private static final int SEEDS = 30;
  private static final String[] COLLECTIVES = {"Barrier", "Allreduce", "Bcast", "Reduce"};

  @TempDir Path folder;

  @Test
  void noViolationIsLeftAndAllElseIsKept() throws IOException {
    int violated = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      try (Trace recorded = new Program(seed, true).paper.open(folder);
          RepairedTrace repaired = RepairedTrace.of(recorded, Progress.NONE)) {
        long before = Contents.violations(recorded);
        long shift = repaired.repair().largestShift();
        assertEquals(new Repair(before, 0, shift, 0), repaired.repair(), "seed " + seed);
        assertEquals(0, Contents.violations(repaired.trace()), "seed " + seed);
        assertEquals(counts(recorded), counts(repaired.trace()));
        for (int timeline = 0; timeline < recorded.overview().timelines().size(); timeline++) {
          assertOrderAndNesting(recorded, repaired, timeline, "seed " + seed);
        }
        violated += before > 0 ? 1 : 0;
      }
    }
    assertTrue(violated > SEEDS / 2);
  }

  @Test
  void aSoundTraceIsUnchanged() throws IOException {
    for (int seed = 0; seed < SEEDS / 4; seed++) {
      try (Trace recorded = new Program(seed, false).paper.open(folder);
          RepairedTrace repaired = RepairedTrace.of(recorded, Progress.NONE)) {
        assertEquals(new Repair(0, 0, 0, 0), repaired.repair(), "seed " + seed);
        assertSame(recorded.overview(), repaired.trace().overview());
      }
    }
  }

  @Test
  void ofArrowsAtRandomOnlyTheDroppedStayBackward() throws IOException {
    for (int seed = 0; seed < SEEDS / 4; seed++) {
      PaperTrace paper = new Program(seed, true).paper;
      Random random = new Random(seed);
      for (int arrow = 0; arrow < 20; arrow++) {
        paper.message(
            random.nextInt(3),
            random.nextLong(400_000),
            random.nextInt(3),
            random.nextLong(400_000));
      }
      try (Trace recorded = paper.open(folder);
          RepairedTrace repaired = RepairedTrace.of(recorded, Progress.NONE)) {
        Repair repair = repaired.repair();
        assertEquals(Contents.violations(repaired.trace()), repair.violationsAfter());
        assertTrue(repair.droppedEdges() >= Math.max(1, repair.violationsAfter()), "seed " + seed);
        assertOrderAndNesting(recorded, repaired, 0, "seed " + seed);
      }
    }
  }

  private static List<Long> counts(Trace trace) {
    return trace.overview().totals().stream().map(Tally::count).toList();
  }

  private static void assertOrderAndNesting(
      Trace recorded, RepairedTrace repaired, int timeline, String seed) {
    List<Drawable> before = Contents.drawables(recorded, timeline, DrawableKind.STATES);
    List<Drawable> after = Contents.drawables(repaired.trace(), timeline, DrawableKind.STATES);
    TreeMap<Long, Long> times = new TreeMap<>();
    for (int i = 0; i < before.size(); i++) {
      Drawable.State was = (Drawable.State) before.get(i);
      long start = times.merge(was.start(), after.get(i).start(), (first, other) -> first);
      long end = times.merge(was.end(), after.get(i).end(), (first, other) -> first);
      assertEquals(
          new Drawable.State(
              timeline, was.category(), start, end, was.depth(), was.communicator(), was.info()),
          after.get(i),
          seed);
    }
    assertEquals(times.values().stream().sorted().toList(), List.copyOf(times.values()), seed);
    times.forEach(
        (was, is) -> assertTrue(Math.abs(is - was) <= repaired.repair().largestShift(), seed));
  }

  /** A random program, played in true time. */
  private static final class Program {
    final PaperTrace paper = new PaperTrace();
    private final Random random;
    private final long[] now;
    private final long[] offsets;
    private final double[] rates;
    private final long tick;

    Program(long seed, boolean skewed) {
      random = new Random(seed * 7919);
      now = new long[2 + random.nextInt(6)];
      offsets = new long[now.length];
      rates = new double[now.length];
      tick = seed % 3 == 0 ? 20_000 : 10;
      for (int rank = 0; skewed && rank < now.length; rank++) {
        offsets[rank] = random.nextLong(-200_000, 200_000);
        rates[rank] = seed % 2 == 0 ? 0 : random.nextDouble(-0.2, 0.2);
      }
      for (int step = 0; step < 10; step++) {
        long[] begun = now.clone();
        for (int call = 0; call < 8; call++) {
          transfer(random.nextInt(now.length), random.nextInt(now.length));
        }
        if (seed % 5 != 0) {
          collective(COLLECTIVES[random.nextInt(COLLECTIVES.length)], random.nextInt(now.length));
        }
        for (int rank = 0; rank < now.length; rank++) {
          paper.state(rank, "step", read(rank, begun[rank]), read(rank, now[rank]));
        }
      }
    }

    private long read(int rank, long time) {
      long ticked = time / tick * tick;
      return ticked + (long) (ticked * rates[rank]) + offsets[rank];
    }

    private long pause() {
      return random.nextInt(4) == 0 ? 0 : random.nextLong(10_000);
    }

    private void transfer(int from, int to) {
      long sent = now[from] + pause();
      now[from] = sent + pause();
      paper.state(from, "MPI_Send", read(from, sent), read(from, now[from]));
      long posted = now[to] + pause();
      now[to] = Math.max(posted, sent) + pause();
      int receiver = PaperTrace.thread(to, random.nextInt(2));
      paper.state(receiver, "MPI_Recv", read(to, posted), read(to, now[to]));
      paper.message(from, read(from, sent), receiver, read(to, now[to]));
    }

    /** A tick passes after it, so that the order of two collectives can be told. */
    private void collective(String name, int root) {
      long[] enters = Arrays.stream(now).map(time -> time + pause()).toArray();
      long last = Arrays.stream(enters).max().orElseThrow();
      for (int rank = 0; rank < now.length; rank++) {
        long awaited =
            switch (name) {
              case "Bcast" -> enters[root];
              case "Reduce" -> rank == root ? last : 0;
              default -> last;
            };
        now[rank] = Math.max(enters[rank], awaited) + pause();
        paper.state(
            rank, "MPI_" + name, read(rank, enters[rank]), read(rank, now[rank]), "root=" + root);
        now[rank] += 2 * tick;
      }
    }
  }
}
