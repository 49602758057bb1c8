package org.rankline.trace.render;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.measure.RankAmounts;
import org.rankline.trace.render.measure.RankChart;
import org.rankline.trace.render.measure.Roll;

/** The roll and the amounts by rank, on traces whose content is known. */
class MeasureTest {
  @TempDir Path folder;

  @Test
  void pagesAgreeWithASortedListAlsoAmongTies() throws IOException {
    List<long[]> made = new ArrayList<>();
    Random random = new Random(5);
    for (int i = 0; i < 9000; i++) {
      long start = i % 3 == 0 ? 700 : random.nextInt(4000) - 2000;
      made.add(new long[] {start, random.nextInt(7), start + 1 + i % 3000});
    }
    TimeRange range = new TimeRange(-1000, 1500);
    List<String> expected =
        made.stream()
            .filter(s -> s[0] < range.to() && s[2] > range.from())
            .sorted(
                Comparator.<long[]>comparingLong(s -> s[0])
                    .thenComparingLong(s -> s[1])
                    .thenComparingLong(s -> -s[2]))
            .map(Arrays::toString)
            .toList();
    try (Trace trace = states(made);
        Query query = trace.query()) {
      Roll roll = new Roll(query, range, new BitSet(), Progress.NONE);
      assertEquals(expected.size(), roll.size());
      for (int first = 0; first < expected.size(); first += 97) {
        List<Drawable> page = roll.page(query, first, 100, Progress.NONE);
        assertEquals(
            expected.subList(first, Math.min(expected.size(), first + 100)),
            page.stream().map(d -> List.of(d.start(), d.timeline(), d.end()).toString()).toList());
        long index = roll.indexOf(query, page.get(0));
        assertEquals(expected.indexOf(expected.get(first)), index);
      }
    }
  }

  @Test
  void oneSlowRankAmongThousandsCanBeFound() throws IOException {
    List<long[]> made =
        IntStream.range(0, 4096)
            .mapToObj(rank -> new long[] {0, rank, rank == 4094 ? 900 : 100})
            .toList();
    try (Trace trace = states(made);
        Query query = trace.query()) {
      RankAmounts amounts = new RankAmounts(query, new TimeRange(50, 800), 0, Progress.NONE);
      assertEquals(
          "most 750 ns (rank 4094), mean 50 ns, least 50 ns (rank 0)", amounts.describe(0, 4096));
      RankChart chart = new RankChart(amounts, "time", 0, 600, 200);
      assertEquals(4094, chart.leader(chart.bars().at(599)));
      List<String> texts = new ArrayList<>();
      chart.draw(
          new Surface() {
            @Override
            public void fill(int x, int y, int width, int height, int color) {}

            @Override
            public void text(String text, int x, int middle, int color) {
              texts.add(text);
            }

            @Override
            public int width(String text) {
              return 7 * text.length();
            }
          },
          Theme.LIGHT);
      assertEquals(
          List.of("200 ns", "400 ns", "600 ns"),
          texts.stream().filter(text -> text.matches("\\S+ ns")).toList());
    }
  }

  /** Each is a start, a rank and an end. */
  private Trace states(List<long[]> states) throws IOException {
    return MadeTrace.open(
        folder,
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0x4682b4);
          for (long[] state : states) {
            sink.state(sink.timeline((int) state[1], 0), work, state[0], state[2], 0);
          }
        });
  }
}
