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
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.core.Progress;
import org.rankline.trace.Ending;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/** Pauses, hangs and deaths in pictures in which a pixel is a nanosecond. */
class RunMarksTest {
  private static final Theme THEME = Theme.LIGHT;

  @TempDir Path folder;

  private Trace paused(int ranks) throws IOException {
    return MadeTrace.open(
        folder,
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0x00ff00);
          for (int rank = 0; rank < ranks; rank++) {
            int timeline = sink.timeline(rank, 0);
            sink.state(timeline, work, 0, 100, 0);
            sink.stream(timeline).pause(200);
            sink.stream(timeline).resume(700);
            sink.state(timeline, work, 900, 1000, 0);
          }
        });
  }

  /**
   * All enter a barrier at 100, but for rank 0, which dies at 300. The others are killed at 800.
   */
  private Trace crashed(int ranks) throws IOException {
    return MadeTrace.open(
        folder,
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0x00ff00);
          int barrier = MadeTrace.define(sink, "MPI_Barrier", Shape.STATE, 0x0000ff);
          for (int rank = 0; rank < ranks; rank++) {
            sink.state(sink.timeline(rank, 0), work, 0, 50, 0);
            if (rank > 0) {
              sink.loose(Oddity.UNFINISHED_STATE, sink.timeline(rank, 0), barrier, 100, 0, 0, 0);
              sink.ended(rank, signalled(15, Ending.Origin.OUTSIDE, 800));
            }
          }
          sink.ended(0, signalled(11, Ending.Origin.OWN, 300));
          sink.jobEnded(1000);
        });
  }

  private static Ending signalled(int signal, Ending.Origin origin, long time) {
    return new Ending(Ending.Kind.SIGNALLED, signal, origin, OptionalLong.of(time));
  }

  private static Frame render(Query query) {
    Viewport view =
        Viewport.of(query.overview(), 1000, 80).fitRows().withRange(new TimeRange(0, 1000));
    Look look = new Look(query.overview(), THEME);
    return Frame.render(new Scene(query, view, look, null), 1, null, Progress.NONE);
  }

  /** The first and last column of a pixel line that have such a colour. */
  private static double[] reach(Frame frame, int line, IntPredicate color) {
    IntSummaryStatistics columns =
        IntStream.range(0, 1000)
            .filter(x -> color.test(frame.pixels()[line * 1000 + x]))
            .summaryStatistics();
    return new double[] {columns.getMin(), columns.getMax()};
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 400})
  void aPauseIsGreyedOut(int ranks) throws IOException {
    try (Trace trace = paused(ranks);
        Query query = trace.query()) {
      double[] grey = reach(render(query), 60, color -> color == GapPainter.color(THEME));
      assertEquals(200, grey[0], 1);
      assertEquals(699, grey[1], 7, "less a stripe");
    }
  }

  @Test
  void anExportNamesAPauseOnlyIfItShowsOne() throws IOException {
    try (Trace trace = paused(2);
        Query query = trace.query()) {
      String whole = svg(query, new TimeRange(0, 1000));
      assertEquals(2, whole.split(">paused<", -1).length - 1);
      assertTrue(whole.contains(">not recorded<"));
      assertFalse(svg(query, new TimeRange(0, 150)).contains(">not recorded<"));
    }
  }

  private static String svg(Query query, TimeRange range) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Picture(query, new Look(query.overview(), THEME), null, 900, 200, v -> v.withRange(range))
        .writeSvg(out, Progress.NONE);
    return out.toString(StandardCharsets.UTF_8);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 400})
  void aStuckCallLastsUntilItsRankIsKilledAndOnlyTheCrashIsRed(int ranks) throws IOException {
    try (Trace trace = crashed(ranks);
        Query query = trace.query()) {
      Frame frame = render(query);
      double[] blue = reach(frame, 52, color -> (color & 255) > (color >> 16) + 30);
      assertEquals(100, blue[0], 2);
      assertEquals(799, blue[1], 2);
      assertEquals(300, reach(frame, 2, color -> color == THEME.alarm())[0], 4);
      assertEquals(800, reach(frame, 52, color -> color == THEME.faint())[0], 2);
    }
  }

  @Test
  void aDeathIsTaggedWithItsSignal() throws IOException {
    try (Trace trace = crashed(2);
        Query query = trace.query()) {
      assertEquals(
          List.of("SIGSEGV (signal 11) at 300", "killed at 800"),
          render(query).labels().stream()
              .filter(label -> label.text().matches("SIG.*|killed"))
              .map(label -> label.text() + " at " + label.left())
              .toList());
    }
  }
}
