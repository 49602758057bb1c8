package org.rankline.trace.analysis.clock;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Track;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;

/** Repairs that were worked out on paper, and that of a recorded skew. */
class RepairTest {
  private final PaperTrace paper = new PaperTrace();
  private RepairedTrace repaired;
  @TempDir Path folder;

  @AfterEach
  void close() {
    if (repaired != null) {
      repaired.close();
    }
  }

  @Test
  void aPureOffsetIsFoundExactly() throws IOException {
    // Rank 1 is 1000 behind, and a message takes 10.
    paper.transfer(0, 2000, 2005, 1, 900, 1010).transfer(1, 2000, 2005, 0, 2500, 3010);
    assertEquals(new Repair(1, 0, 1000, 0), repair());
    assertTimes(0, DrawableKind.STATES, 2000, 2005, 2500, 3010);
    assertTimes(1, DrawableKind.STATES, 1900, 2010, 3000, 3005);
    assertEquals(
        "Clocks repaired: 1 violation before, none after; the largest shift is 1.000 µs.",
        repaired.repair().describe());
  }

  @Test
  void theOneClockThatIsOffMovesEvenIfItIsRankZero() throws IOException {
    // Rank 0 is 1000 ahead. Its way to rank 3 takes 18, which makes that one look 4 off too.
    paper.message(0, 2000, 1, 1010).message(1, 1100, 0, 2110);
    paper.message(0, 2200, 2, 1210).message(2, 1300, 0, 2310);
    paper.message(0, 2400, 3, 1418).message(3, 1500, 0, 2510);
    assertEquals(new Repair(3, 0, 1000, 0), repair());
    assertTimes(0, DrawableKind.ARROWS, 1000, 1010, 1200, 1210, 1400, 1418);
    assertTimes(3, DrawableKind.ARROWS, 1500, 1510);
  }

  @Test
  void ranksOfOneClockAreNeverMoved() throws IOException {
    paper.declare(sink -> List.of(0, 1).forEach(rank -> sink.clock(rank, 7)));
    paper.message(0, 1000, 1, 700);
    assertEquals(new Repair(1, 1, 0, 1), repair());
  }

  @Test
  void ranksOfOneHostMoveTogether() throws IOException {
    onHosts("a", "b", "a", "b");
    paper.message(0, 1000, 1, 700).event(2, "mark", 50).event(3, "mark", 50);
    assertEquals(new Repair(1, 0, 300, 0), repair());
    assertTimes(2, DrawableKind.EVENTS, 50, 50);
    assertTimes(3, DrawableKind.EVENTS, 350, 350);
  }

  @Test
  void aTracerMayGiveTheRanksOfOneHostClocksOfTheirOwn() throws IOException {
    onHosts("a", "a");
    paper.message(0, 1000, 1, 700);
    assertEquals(new Repair(1, 0, 300, 0), repair());
  }

  private void onHosts(String... hosts) {
    paper.declare(
        sink -> {
          for (int rank = 0; rank < hosts.length; rank++) {
            sink.describe(
                sink.timeline(rank, 0), new Track("", hosts[rank], Track.Kind.THREAD, ""));
          }
        });
  }

  @Test
  void aLateReceiverIsNotTakenForSkew() throws IOException {
    paper.message(0, 100, 1, 95).message(1, 200, 0, 50_200);
    assertEquals(new Repair(1, 0, 10, 0), repair());
  }

  @Test
  void oneWayTrafficMovesItsReceiverJustEnough() throws IOException {
    paper.message(0, 1000, 1, 700).message(0, 2000, 1, 1900).message(0, 3000, 2, 3050);
    paper.event(PaperTrace.thread(1, 1), "mark", 50);
    assertEquals(new Repair(2, 0, 300, 0), repair());
    assertTimes(0, DrawableKind.ARROWS, 1000, 1000, 2000, 2200, 3000, 3050);
    assertTimes(2, DrawableKind.EVENTS, 350, 350);
  }

  @Test
  void driftMakesJumpsThatRiseBeforeAndFadeAfter() throws IOException {
    drift();
    paper.state(1, "before", 1_900_000, 1_989_900).state(1, "after", 2_999_900, 30_000_000);
    assertEquals(new Repair(2, 0, 190, 0), repair());
    assertTimes(1, DrawableKind.ARROWS, 1_000_000, 1_000_000);
    assertTimes(0, DrawableKind.ARROWS, 2_000_090, 2_000_090);
    assertTimes(1, DrawableKind.STATES, 1_900_000, 1_989_900 + 90, 2_999_900 + 180, 30_000_000);
  }

  @Test
  void theRiseBeforeAJumpNeverTakesASendPastItsReceive() throws IOException {
    drift();
    paper.message(1, 1_994_900, 2, 1_994_920).event(1, "mark", 1_997_900);
    assertEquals(new Repair(2, 0, 190, 0), repair());
    assertTimes(1, DrawableKind.ARROWS, 1_000_000, 1_000_000, 1_994_920, 1_994_920);
    assertTimes(1, DrawableKind.EVENTS, 1_997_950, 1_997_950);
  }

  /** No offset helps: rank 0 jumps by 100, of which 90 are left when it makes rank 1 jump. */
  private void drift() {
    paper.message(1, 1_000_000, 0, 999_900).message(0, 2_000_000, 1, 1_999_900);
  }

  @Test
  void aBarrierAloneShowsSkew() throws IOException {
    // Rank 2 is between 2100 - 1210 and 2210 - 1200 behind.
    paper.collective("MPI_Barrier", "", 2210, 2000, 2100).state(2, "MPI_Barrier", 1200, 1210);
    assertEquals(new Repair(1, 0, 950, 0), repair());
    assertTimes(1, DrawableKind.STATES, 2100, 2210);
    assertTimes(2, DrawableKind.STATES, 2150, 2160);
  }

  @Test
  void aBroadcastFollowsItsRootAndAReduceItsSenders() throws IOException {
    paper.state(0, "MPI_Bcast", 500, 510, "root=0").state(1, "MPI_Bcast", 100, 200, "root=0");
    paper.state(2, "MPI_Bcast", 400, 520, "root=0").state(3, "MPI_Bcast", 400, 520, "root=0");
    paper.state(0, "MPI_Reduce", 900, 910, "root=3").state(1, "MPI_Reduce", 300, 310, "root=3");
    paper.state(2, "MPI_Reduce", 600, 610, "root=3").state(3, "MPI_Reduce", 600, 860, "root=3");
    assertEquals(new Repair(2, 0, 300, 0), repair());
    assertTimes(1, DrawableKind.STATES, 400, 500, 600, 610);
    assertTimes(2, DrawableKind.STATES, 400, 520, 600, 610);
    assertTimes(3, DrawableKind.STATES, 440, 560, 640, 900);
  }

  @Test
  void aRootThatTheFileLacksMovesNothing() throws IOException {
    paper.state(0, "MPI_Bcast", 500, 510).state(1, "MPI_Bcast", 100, 200);
    assertEquals(new Repair(0, 0, 0, 0), repair());
  }

  @Test
  void callsOfNoLengthAreNoCycle() throws IOException {
    paper.state(0, "MPI_Barrier", 100, 100).state(1, "MPI_Barrier", 70, 70);
    paper.state(0, "MPI_Barrier", 200, 200).state(1, "MPI_Barrier", 230, 230);
    assertEquals(new Repair(2, 0, 60, 0), repair());
    assertTimes(0, DrawableKind.STATES, 100, 100, 260, 260);
  }

  @Test
  void aCausalCycleIsReportedAndMovesNothing() throws IOException {
    paper.message(0, 20, 1, 30).message(1, 40, 0, 10);
    assertEquals(new Repair(1, 1, 0, 1), repair());
    assertEquals(
        "Nothing was repaired: 1 message or collective call fits no clock, and may be paired wrongly.",
        repaired.repair().describe());
  }

  @Test
  void skewBesideACycleIsStillRepaired() throws IOException {
    paper.message(0, 20, 0, 10).message(0, 500, 1, 300);
    assertEquals(new Repair(2, 1, 200, 1), repair());
    assertTimes(0, DrawableKind.ARROWS, 10, 20, 500, 500);
  }

  @Test
  void aSoundTraceIsNotIndexedAgain() throws IOException {
    try (Trace recorded = paper.transfer(0, 10, 20, 1, 5, 30).open(folder)) {
      repaired = RepairedTrace.of(recorded, Progress.NONE);
      assertSame(recorded.overview(), repaired.trace().overview());
    }
    assertTimes(1, DrawableKind.STATES, 5, 30);
  }

  @Test
  void cancellingAtAnyStepLeavesNoWorkingFile() throws IOException {
    drift();
    AtomicInteger steps = new AtomicInteger(Integer.MAX_VALUE);
    Progress countdown =
        new Progress() {
          @Override
          public boolean isCancelled() {
            return steps.decrementAndGet() < 0;
          }
        };
    try (Trace recorded = paper.open(folder)) {
      RepairedTrace.of(recorded, countdown).trace().discard();
      int all = Integer.MAX_VALUE - steps.get();
      List<Path> before = files();
      for (int allowed = 0; allowed < all; allowed++) {
        steps.set(allowed);
        assertThrows(CancellationException.class, () -> RepairedTrace.of(recorded, countdown));
        assertEquals(before, files());
      }
    }
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void aRecordedSkewOfTwentyMillisecondsIsFound() throws IOException {
    Path file = Path.of(System.getProperty("rankline.root"), "testdata/traces/backward.clog2");
    byte[] bytes = Files.readAllBytes(file);
    try (Trace recorded = new Traces(Formats.all(), folder, 1L << 30).open(file, Progress.NONE)) {
      repaired = RepairedTrace.of(recorded, Progress.NONE);
      assertEquals(6, recorded.overview().backwardArrows());
      assertEquals(0, Contents.violations(repaired.trace()));
      // Its calls poll, which adds about 0.1 ms to a wait.
      assertEquals(20e6, repaired.repair().largestShift(), 0.1e6);
      assertEquals(
          Contents.drawables(recorded, 0, DrawableKind.STATES),
          Contents.drawables(repaired.trace(), 0, DrawableKind.STATES));
    }
    assertArrayEquals(bytes, Files.readAllBytes(file));
  }

  private Repair repair() throws IOException {
    try (Trace recorded = paper.open(folder)) {
      repaired = RepairedTrace.of(recorded, Progress.NONE);
    }
    assertEquals(Contents.violations(repaired.trace()), repaired.repair().violationsAfter());
    return repaired.repair();
  }

  private void assertTimes(int timeline, DrawableKind kind, long... startsAndEnds) {
    List<Drawable> found = Contents.drawables(repaired.trace(), timeline, kind);
    assertArrayEquals(
        startsAndEnds,
        found.stream()
            .flatMap(drawable -> Stream.of(drawable.start(), drawable.end()))
            .mapToLong(Long::longValue)
            .toArray(),
        found::toString);
  }
}
