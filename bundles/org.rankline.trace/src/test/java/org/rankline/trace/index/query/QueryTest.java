package org.rankline.trace.index.query;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.rankline.core.Progress;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.open.RandomTrace;
import org.rankline.trace.index.open.RandomTrace.Order;
import org.rankline.trace.index.open.RandomTrace.Style;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Cursors, profiles and the overview of random traces, against a {@link LinearScan}. */
class QueryTest {
  @Property(seed = "1", tries = 60)
  void tablesOfAFewLeaves(
      @ForAll long seed,
      @ForAll @IntRange(max = 200) int states,
      @ForAll Style style,
      @ForAll Order order)
      throws IOException {
    check(new RandomTrace(seed, states, 3, style, order), 20);
  }

  @Property(seed = "2", tries = 20, shrinking = ShrinkingMode.OFF)
  void treesOfSeveralLevels(
      @ForAll long seed,
      @ForAll @IntRange(min = 2000, max = 12_000) int states,
      @ForAll Style style,
      @ForAll Order order)
      throws IOException {
    check(new RandomTrace(seed, states, 4, style, order), 20);
  }

  /** A run holds 65,536 records of a kind, so this has four of states and two of the others. */
  @Property
  void tablesFromSeveralRuns(@ForAll Order order) throws IOException {
    check(new RandomTrace(order.ordinal(), 200_000, 2, Style.TANGLED, order), 2);
  }

  @Property(seed = "3", tries = 2, shrinking = ShrinkingMode.OFF)
  void manyTimelines(@ForAll long seed) throws IOException {
    check(new RandomTrace(seed, 900, 300, Style.TANGLED, Order.SHUFFLED), 3);
  }

  private static void check(RandomTrace trace, int ranges) throws IOException {
    LinearScan scan = new LinearScan(trace);
    int[] all = IntStream.range(0, trace.timelines.size()).toArray();
    trace.indexed(
        query -> {
          query.verify();
          checkOverview(trace, query.overview());
          assertEquals(scan.profile(trace.extent, all), query.overview().totals());
          assertEquals(query.overview().totals(), query.profile(TimeRange.ALL, all, Progress.NONE));
          for (int timeline : all) {
            checkTimeline(scan, query, timeline);
          }
          for (int i = 0; i < ranges; i++) {
            TimeRange range = trace.range();
            int[] some =
                IntStream.of(all).filter(t -> t == 0 || trace.random.nextBoolean()).toArray();
            assertEquals(
                scan.profile(range, some), query.profile(range, some, Progress.NONE), "" + range);
            long length = 1 + trace.random.nextInt(1 << trace.random.nextInt(10));
            for (int timeline : some) {
              for (DrawableKind kind : DrawableKind.values()) {
                checkCursor(scan, query, timeline, kind, range, 0);
                checkCursor(scan, query, timeline, kind, range, length);
              }
            }
          }
        });
  }

  private static void checkOverview(RandomTrace trace, Overview overview) {
    assertEquals(trace.timelines, overview.timelines());
    assertEquals(trace.categories, overview.categories());
    assertEquals((trace.timelines.size() + 1) / 2, overview.processes());
    assertEquals(trace.timelines.size(), overview.threads());
    LongSummaryStatistics times =
        trace.drawables.stream()
            .filter(d -> !(d instanceof Drawable.Loose))
            .flatMapToLong(d -> LongStream.of(d.start(), d.end()))
            .summaryStatistics();
    assertEquals(times.getMin(), overview.start());
    assertEquals(times.getMax(), overview.end());
    long last = trace.drawables.stream().mapToLong(Drawable::end).max().orElseThrow();
    assertEquals(times.getMin(), overview.extent().from());
    long room = overview.extent().to() - (last + 1);
    assertTrue(room >= 0 && room <= (last - times.getMin()) / 25, "room after the end: " + room);
    List<Drawable.Arrow> arrows = only(Drawable.Arrow.class, trace.drawables);
    assertEquals(arrows.stream().mapToLong(Drawable.Arrow::bytes).sum(), overview.arrowBytes());
    assertEquals(
        arrows.stream().filter(a -> a.received() < a.sent()).count(), overview.backwardArrows());
    for (Oddity kind : Oddity.values()) {
      assertEquals(
          only(Drawable.Loose.class, trace.drawables).stream()
              .filter(l -> l.kind() == kind)
              .count(),
          overview.oddities().get(kind));
    }
  }

  private static void checkTimeline(LinearScan scan, Query query, int timeline) {
    for (DrawableKind kind : DrawableKind.values()) {
      checkCursor(scan, query, timeline, kind, TimeRange.ALL, 0);
    }
    List<Drawable.State> states =
        only(Drawable.State.class, scan.table(timeline, DrawableKind.STATES));
    assertEquals(
        states.stream().mapToInt(s -> s.depth() + 1).max().orElse(0), query.depths(timeline));
    only(Drawable.Arrow.class, scan.table(timeline, DrawableKind.ARROWS)).stream()
        .mapToInt(Drawable.Arrow::target)
        .distinct()
        .forEach(
            target -> {
              BitSet receiver = new BitSet();
              receiver.set(target);
              assertTrue(query.withSenders(receiver).get(timeline));
            });
  }

  private static void checkCursor(
      LinearScan scan, Query query, int timeline, DrawableKind kind, TimeRange range, long length) {
    List<Drawable> table = scan.table(timeline, kind);
    Cursor cursor = query.cursor(timeline, kind, range, length);
    for (Drawable expected : scan.within(timeline, kind, range)) {
      if (expected.end() - expected.start() >= length) {
        assertTrue(cursor.next(), () -> range + " lacks " + expected);
        assertEquals(expected, cursor.drawable());
        assertEquals(expected, table.get((int) cursor.position()));
      }
    }
    assertFalse(cursor.next(), () -> range + " has too much");
    int before = (int) table.stream().filter(d -> d.start() < range.to()).count();
    assertEquals(before, cursor.startsBefore(range.to()));
    if (before > 0) {
      cursor.moveTo(before - 1);
      assertEquals(table.get(before - 1), cursor.drawable());
    }
  }

  private static <T> List<T> only(Class<T> type, List<Drawable> drawables) {
    return drawables.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
