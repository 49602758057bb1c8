package org.rankline.trace.render.painter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.chart.TimeChart;

/** Pictures of an analysis, of traces whose waits follow from how they were built. */
class InsightTest {
  private static final int GREEN = 0x40c040;

  @TempDir Path folder;

  /** In each round of 1000 ns, rank 1 receives from 200 to 800 what rank 0 sends at 600. */
  private Trace lateSender(int rounds) throws IOException {
    return MadeTrace.open(
        folder,
        sink -> {
          int sender = sink.timeline(0, 0);
          int receiver = sink.timeline(1, 0);
          int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 0x0000ff);
          int receive = MadeTrace.define(sink, "MPI_Recv", Shape.STATE, GREEN);
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0xff0000);
          int message = MadeTrace.define(sink, "message", Shape.ARROW, 0);
          for (long at = 0; at < rounds * 1000L; at += 1000) {
            sink.state(sender, work, at, at + 600, 0);
            sink.state(sender, send, at + 600, at + 700, 0);
            sink.state(receiver, receive, at + 200, at + 800, 0);
            sink.state(receiver, work, at + 800, at + 1000, 0);
            sink.arrow(sender, at + 650, receiver, at + 750, message, 0, 8);
          }
        });
  }

  private static Analysis analysis(Query query) throws IOException {
    return Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
  }

  private static Look look(Query query, boolean waits, boolean path) {
    return new Look(query.overview(), Theme.LIGHT)
        .showing(Insight.of(Analysis.NO_ROOT, waits, path));
  }

  /** 1000 pixels wide, and 40 high for each of the two ranks. */
  private static Frame render(Query query, Look look, long to) throws IOException {
    Viewport view = Viewport.of(query.overview(), 1000, 80).withRange(new TimeRange(0, to));
    return Frame.render(new Scene(query, view, look, analysis(query)), 1, null, Progress.NONE);
  }

  private static IntSummaryStatistics columns(int fromLine, int toLine, IntPredicate pixel) {
    return IntStream.range(fromLine * 1000, toLine * 1000)
        .filter(pixel)
        .map(at -> at % 1000)
        .summaryStatistics();
  }

  private static IntPredicate differs(Frame one, Frame other) {
    return at -> one.pixels()[at] != other.pixels()[at];
  }

  @Test
  void onlyTheWaitingPartOfACallIsHatched() throws IOException {
    try (Trace trace = lateSender(1);
        Query query = trace.query()) {
      Look look = look(query, true, false);
      Frame plain = render(query, look.showing(Insight.NONE), 1000);
      Frame frame = render(query, look, 1000);
      IntSummaryStatistics hatched = columns(40, 80, differs(plain, frame));
      assertEquals(List.of(200, 599), List.of(hatched.getMin(), hatched.getMax()));
      assertEquals(0, columns(0, 40, differs(plain, frame)).getCount());

      Look hidden = look.with(category -> Choice.NONE.withVisible(false));
      Frame blank = render(query, hidden.showing(Insight.NONE), 1000);
      assertEquals(0, columns(0, 80, differs(blank, render(query, hidden, 1000))).getCount());
    }
  }

  @Test
  void waitsNarrowerThanAPixelAreHatchedAsHighAsTheirShare() throws IOException {
    try (Trace trace = lateSender(50_000);
        Query query = trace.query()) {
      Look look = look(query, true, false);
      Frame plain = render(query, look.showing(Insight.NONE), 50_000_000);
      long changed = columns(40, 80, differs(plain, render(query, look, 50_000_000))).getCount();
      // The row's states are 36 pixels high, it waits 40% of the time, and stripes cover half.
      assertEquals(1000 * 36 * 0.4 / 2, changed, 300);
    }
  }

  @Test
  void thePathFollowsTheSenderUntilTheWaitEnds() throws IOException {
    try (Trace trace = lateSender(1);
        Query query = trace.query()) {
      Frame frame = render(query, look(query, false, true), 1000);
      IntPredicate onPath = at -> frame.pixels()[at] == PathPainter.COLOR;
      IntSummaryStatistics sender = columns(0, 40, onPath);
      IntSummaryStatistics receiver = columns(40, 80, onPath);
      assertEquals(List.of(0, 600), List.of(sender.getMin(), sender.getMax()));
      assertEquals(List.of(599, 999), List.of(receiver.getMin(), receiver.getMax()));
    }
  }

  @Test
  void anSvgHasShapesForItsPixelsAndNotForEachWaitOrSegment() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int[] ranks = {sink.timeline(0, 0), sink.timeline(1, 0)};
                  int barrier = MadeTrace.define(sink, "MPI_Barrier", Shape.STATE, GREEN);
                  for (int round = 0; round < 40_000; round++) {
                    sink.state(ranks[round % 2], barrier, round * 100L + 10, round * 100L + 90, 0);
                    sink.state(
                        ranks[1 - round % 2], barrier, round * 100L + 70, round * 100L + 90, 0);
                  }
                });
        Query query = trace.query()) {
      Look look = look(query, true, true);
      assertTrue(analysis(query).path().segments() >= 39_999);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      new Picture(query, look, analysis(query), 500, 200, view -> view)
          .writeSvg(out, Progress.NONE);
      String svg = out.toString(StandardCharsets.UTF_8);
      int hatches = svg.split("url\\(#waiting\\)").length - 1;
      int bars = svg.split("#ff9500").length - 1;
      assertTrue(hatches > 400 && hatches <= 2 * 500, hatches + " hatches");
      assertTrue(bars > 100 && bars <= 500, bars + " bars");
      assertTrue(svg.contains(">waiting<") && svg.contains(">critical path<"));
    }
  }

  @Test
  void framingShowsBothRowsWhereTheyCanBeRead() throws IOException {
    try (Trace trace =
        MadeTrace.open(
            folder,
            sink -> {
              int work = MadeTrace.define(sink, "work", Shape.STATE, GREEN);
              for (int rank = 0; rank < 4000; rank++) {
                sink.state(sink.timeline(rank, 0), work, 0, 1000, 0);
              }
            })) {
      Viewport all = Viewport.of(trace.overview(), 1000, 400).fitRows();
      TimeRange place = new TimeRange(400, 600);
      Viewport near = all.framing(place, 3015, 3000, all.range());
      assertEquals(new TimeRange(300, 700), near.range());
      assertTrue(near.shows(3015) && near.shows(3000) && near.rowHeight() >= 18);
      Viewport far = all.framing(place, 3015, 7, all.range());
      assertTrue(far.shows(3015));
      assertFalse(far.shows(7));
    }
  }

  @Test
  void oneBusyRankAmongThousandsStandsOutInTheTimeChart() {
    List<Rank> ranks =
        IntStream.range(0, 4000)
            .mapToObj(
                i ->
                    i == 2000
                        ? new Rank(i, i, 100, 0, 0, 0, 0, 0)
                        : new Rank(i, i, 20, 80, 0, 0, 0, 0))
            .toList();
    // 400 by 100 pixels of bars from (52, 30): 100 bars of 40 ranks.
    TimeRange run = new TimeRange(0, 100);
    Span span = new Span(run, List.of(run), ranks.stream().map(Rank::process).toList(), run);
    TimeChart chart = new TimeChart(new Efficiency(span, ranks, true, 0, Set.of()), 466, 152);
    int bar = chart.bars().at(52 + 201);
    assertEquals(2000, chart.leader(bar));
    assertEquals("ranks 2000-2039, on average: useful 22 ns, waiting 78 ns", chart.describe(bar));
    Svg svg = new Svg();
    chart.draw(svg, Theme.LIGHT);
    Viewport none = new Viewport(TimeRange.ALL, 1, 1, null, 1, 0);
    assertTrue(
        svg.document(466, 152, new Svg(), 0, none)
            .contains("x=\"252\" y=\"29\" width=\"3\" height=\"2\""));
  }
}
