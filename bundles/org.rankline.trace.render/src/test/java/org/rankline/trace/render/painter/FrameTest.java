package org.rankline.trace.render.painter;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.SearchCriteria;
import org.w3c.dom.Document;

/** Pictures of traces whose every pixel follows from how they were built. */
class FrameTest {
  private static final int RED = 0xff0000;
  private static final int BLUE = 0x0000ff;

  @TempDir Path folder;

  private static Frame render(Query query, long from, long to, int width, int height) {
    Viewport view =
        Viewport.of(query.overview(), width, height).withRange(new TimeRange(from, to)).fitRows();
    return render(query, view, look(query), 1);
  }

  private static Frame render(Query query, Viewport view, Look look, int scale) {
    return Frame.render(new Scene(query, view, look, null), scale, null, Progress.NONE);
  }

  private static Look look(Query query) {
    return new Look(query.overview(), Theme.LIGHT);
  }

  private static int pixel(Frame frame, int x, int y) {
    return frame.pixels()[y * frame.view().width() + x];
  }

  @Test
  void twiceThePixelsKeepAStateInPlaceWithAFinerOutline() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink ->
                    sink.state(
                        sink.timeline(0, 0),
                        MadeTrace.define(sink, "a", Shape.STATE, RED),
                        20,
                        60,
                        0));
        Query query = trace.query()) {
      Frame plain = render(query, 0, 100, 100, 60);
      int[] dense = render(query, plain.view(), look(query), 2).pixels();
      assertEquals(200 * 120, dense.length);
      assertEquals(
          List.of(40 + 1, 120 - 2),
          List.of(
              IntStream.range(0, 200).filter(x -> dense[60 * 200 + x] == RED).min().orElseThrow(),
              IntStream.range(0, 200).filter(x -> dense[60 * 200 + x] == RED).max().orElseThrow()));
    }
  }

  @Test
  void stripesKeepTheirSizeAtTwiceThePixels() {
    int[] dense = new int[24 * 4];
    Arrays.fill(dense, RED);
    new DenseRaster(dense, 12, 2, 2).shade(-3, -3, 99, 99);
    assertEquals(
        List.of(6, 7, 8, 9, 10, 11, 18, 19, 20, 21, 22, 23),
        IntStream.range(0, 24).filter(x -> dense[x] == RED).boxed().toList());
  }

  @Test
  void aSearchTakesADecimalComma() {
    assertEquals(2_500_000, SearchCriteria.parse("", "", "", "2,5 ms", "").shortest());
  }

  @Test
  void aSearchDimsAllButItsMarks() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int row = sink.timeline(0, 0);
                  sink.state(row, MadeTrace.define(sink, "sought", Shape.STATE, BLUE), 0, 40, 0);
                  sink.state(row, MadeTrace.define(sink, "other", Shape.STATE, RED), 60, 100, 0);
                });
        Query query = trace.query()) {
      Frame plain = render(query, 0, 100, 1000, 60);
      Look look = look(query).seeking(SearchCriteria.parse("sought", "", "", "", ""));
      Frame found = render(query, plain.view(), look, 1);
      assertEquals(RED, pixel(plain, 800, 30));
      assertTrue(pixel(found, 800, 30) >> 16 < 0xb0);
      assertEquals(MatchPainter.MARK, pixel(found, 399, 30));
    }
  }

  @Test
  void aNestedStateLeavesItsParentShowingAboveIt() throws IOException {
    long late = 86_400_000_000_000L;
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int row = sink.timeline(0, 0);
                  sink.state(
                      row,
                      MadeTrace.define(sink, "inner", Shape.STATE, BLUE),
                      late + 40,
                      late + 60,
                      0);
                  sink.state(
                      row,
                      MadeTrace.define(sink, "outer", Shape.STATE, RED),
                      late + 10,
                      late + 90,
                      0);
                });
        Query query = trace.query()) {
      Frame frame = render(query, late, late + 100, 1000, 60);
      assertEquals(
          List.of(RED, RED, BLUE, BLUE, RED),
          List.of(
              pixel(frame, 500, 8),
              pixel(frame, 399, 40),
              pixel(frame, 401, 40),
              pixel(frame, 598, 40),
              pixel(frame, 600, 40)));
    }
  }

  @Test
  void aColumnShowsEachCategoryByItsShareOfTheTime() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int red = MadeTrace.define(sink, "quarter", Shape.STATE, RED);
                  int blue = MadeTrace.define(sink, "rest", Shape.STATE, BLUE);
                  for (long time = 0; time < 4_000_000; time += 40) {
                    sink.state(sink.timeline(0, 0), red, time, time + 10, 0);
                    sink.state(sink.timeline(0, 0), blue, time + 10, time + 40, 0);
                  }
                });
        Query query = trace.query()) {
      Frame frame = render(query, 0, 4_000_000, 100, 64);
      for (int x = 0; x < 100; x++) {
        int column = x;
        assertEquals(
            15, IntStream.range(0, 64).filter(y -> pixel(frame, column, y) == RED).count(), 1);
        assertEquals(
            45, IntStream.range(0, 64).filter(y -> pixel(frame, column, y) == BLUE).count(), 1);
      }
    }
  }

  @Test
  void ranksThatShareAPixelAreBlended() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int red = MadeTrace.define(sink, "even", Shape.STATE, RED);
                  int blue = MadeTrace.define(sink, "odd", Shape.STATE, BLUE);
                  for (int rank = 0; rank < 400; rank++) {
                    sink.state(sink.timeline(rank, 0), rank % 2 == 0 ? red : blue, 0, 1000, 0);
                  }
                });
        Query query = trace.query()) {
      assertEquals(
          Set.of(0x800080),
          Arrays.stream(render(query, 0, 1000, 50, 100).pixels())
              .boxed()
              .collect(Collectors.toSet()));
    }
  }

  @Test
  void anArrowThatCrossesTheWholeWindowIsDrawn() throws IOException {
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink -> {
                  int message = MadeTrace.define(sink, "message", Shape.ARROW, 0xffffff);
                  sink.arrow(
                      sink.timeline(0, 0), 0, sink.timeline(1, 0), 1_000_000, message, 7, 2048);
                });
        Query query = trace.query()) {
      // A quarter of the way from the middle of the first row, 32, to that of the second, 96.
      Frame frame = render(query, 249_950, 250_050, 100, 128);
      assertTrue(Colors.brightness(pixel(frame, 50, 48)) < 200);
    }
  }

  @Test
  void aNameStaysTextInAnSvg() throws Exception {
    String name = "</text><script>&\u0001";
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Trace trace =
            MadeTrace.open(
                folder,
                sink ->
                    sink.state(
                        sink.timeline(0, 0),
                        MadeTrace.define(sink, name, Shape.STATE, RED),
                        0,
                        100,
                        0));
        Query query = trace.query()) {
      new Picture(query, look(query), null, 900, 200, view -> view).writeSvg(out, Progress.NONE);
    }
    Document svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(out.toByteArray()));
    assertEquals(0, svg.getElementsByTagName("script").getLength());
    assertEquals("</text><script>& ", svg.getElementsByTagName("text").item(0).getTextContent());
  }
}
