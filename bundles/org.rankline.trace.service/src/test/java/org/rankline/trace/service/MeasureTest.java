package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.chart.RankAmounts;
import org.rankline.trace.render.chart.RankChart;
import org.rankline.trace.service.ProfileRequest.CategoryByRank;
import org.rankline.trace.service.SearchRequest.CountDrawables;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.SearchRequest.LocateDrawable;
import org.rankline.trace.service.view.Scope;

/** Pages of drawables and amounts by rank, on traces whose content is known. */
class MeasureTest extends ServiceCase {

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
    states(made);
    Scope scope = Scope.of(range);
    assertEquals(expected.size(), ask(new CountDrawables(scope)));
    for (int first = 0; first < expected.size(); first += 97) {
      List<Drawable> page = ask(new ListDrawables(scope, first, 100));
      assertEquals(
          expected.subList(first, Math.min(expected.size(), first + 100)),
          page.stream().map(d -> List.of(d.start(), d.timeline(), d.end()).toString()).toList());
      long index = ask(new LocateDrawable(scope, page.get(0)));
      assertEquals(expected.indexOf(expected.get(first)), index);
    }
  }

  @Test
  void oneSlowRankAmongThousandsCanBeFound() throws IOException {
    List<long[]> made =
        IntStream.range(0, 4096)
            .mapToObj(rank -> new long[] {0, rank, rank == 4094 ? 900 : 100})
            .toList();
    states(made);
    RankAmounts amounts = ask(new CategoryByRank(new TimeRange(50, 800), 0));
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

  /** Each is a start, a rank and an end. */
  private void states(List<long[]> states) throws IOException {
    make(
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0x4682b4);
          for (long[] state : states) {
            sink.state(sink.timeline((int) state[1], 0), work, state[0], state[2], 0);
          }
        });
  }
}
