package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Shape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Ruler;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.SumActivity;
import org.rankline.trace.service.navigation.Bookmark;
import org.rankline.trace.service.navigation.Places;
import org.rankline.trace.service.navigation.SavedView;
import org.rankline.trace.service.navigation.TypedTime;
import org.rankline.trace.service.navigation.ZoomHistory;

class NavigationTest extends ServiceCase {
  private static final long SECOND = 1_000_000_000;

  @Test
  void typedTimesAreExact() {
    long late = 31_536_000_123_456_789L;
    assertEquals(new TimeRange(late, late + 7), TypedTime.parse(" 31536000,123456789 S + 7ns"));
    assertEquals(
        new TimeRange(late, late), TypedTime.parse(TypedTime.text(new TimeRange(late, late))));
    for (String text : List.of("1-2,5 us", "1..2.5µs", "2500 ns to 1 μs", "1e-6 – 2.5e-6")) {
      assertEquals(new TimeRange(1000, 2500), TypedTime.parse(text), text);
    }
    for (String text : List.of("", "1,000.5", "0.5 ns", "1e99", "3 h", "1 to")) {
      assertThrows(IllegalArgumentException.class, () -> TypedTime.parse(text), text);
    }
  }

  @Test
  void aBurstIsOneStepAndAMoveDropsTheFuture() {
    ZoomHistory history = new ZoomHistory();
    history.replace(new TimeRange(0, 100));
    for (int i = 1; i <= 5; i++) {
      history.moved(new TimeRange(i, 100), i * SECOND / 5);
    }
    history.moved(new TimeRange(50, 100), 3 * SECOND);
    assertEquals(5, history.back().from());
    assertEquals(0, history.back().from());
    assertFalse(history.canGoBack());
    assertEquals(5, history.forward().from());
    history.moved(new TimeRange(60, 100), 3 * SECOND);
    assertFalse(history.canGoForward());
    assertEquals(5, history.back().from());
  }

  @Test
  void placesOfVersion1OpenWhole() throws IOException {
    Places expected =
        new Places(
            new SavedView(new TimeRange(10_000_000, 30_000_000), 90, 2.5, "hide=4-7"),
            List.of(
                new Bookmark(new TimeRange(15_000_000, 15_000_000), "Rank 3 is \"late\""),
                new Bookmark(
                    new TimeRange(3_000_000_000_000_000_001L, 3_000_000_000_000_000_003L),
                    "2 ns, größer")));
    assertEquals(
        expected,
        Places.read(
            Path.of(System.getProperty("rankline.root"), "testdata/places/version1.places.json")));
    Path file = folder.resolve("places");
    expected.write(file);
    assertEquals(expected, Places.read(file));
    Files.writeString(file, "{\"places\": 2}");
    assertTrue(
        assertThrows(IOException.class, () -> Places.read(file))
            .getMessage()
            .contains("version 2"));
  }

  @Test
  void theStripStacksTheSharesOfAllRanks() throws IOException {
    make(
        sink -> {
          int red = MadeTrace.define(sink, "long", Shape.STATE, 0xff0000);
          int blue = MadeTrace.define(sink, "short", Shape.STATE, 0x0000ff);
          sink.state(sink.timeline(0, 0), red, 0, SECOND, 0);
          sink.state(sink.timeline(1, 0), blue, 0, SECOND / 2, 0);
        });

    int[] pixels = ask(new SumActivity()).paint(new Look(trace.overview(), Theme.LIGHT), 10, 2);
    assertArrayEquals(
        new int[] {0x0000ff, 0xffffff, 0xff0000, 0xff0000},
        new int[] {pixels[2], pixels[7], pixels[12], pixels[17]});
  }

  @Test
  void theStripShowsAHangUntilTheJobEnds() throws IOException {
    make(
        sink -> {
          int red = MadeTrace.define(sink, "work", Shape.STATE, 0xff0000);
          int blue = MadeTrace.define(sink, "MPI_Recv", Shape.STATE, 0x0000ff);
          sink.state(sink.timeline(0, 0), red, 0, SECOND / 5, 0);
          sink.stream(sink.timeline(0, 0)).enter(blue, SECOND / 2);
          sink.jobEnded(SECOND);
        });

    int[] pixels = ask(new SumActivity()).paint(new Look(trace.overview(), Theme.LIGHT), 10, 1);
    assertArrayEquals(
        new int[] {0xff0000, 0xffffff, 0x0000ff, 0x0000ff},
        new int[] {pixels[1], pixels[3], pixels[6], pixels[8]});
  }

  @Test
  void theRulerIsExactAtNanosecondsAfterAYear() {
    long from = 31_536_000 * SECOND + 123_456_781;
    Viewport view = new Viewport(new TimeRange(from, from + 10), 2500, 100, null, 1, 0);
    Ruler ruler = Ruler.of(view);
    assertEquals(1, ruler.step());
    assertEquals(from, ruler.first());
    for (int i = 0; i < 9; i++) {
      assertEquals("31536000.12345678" + (i + 1) + " s", ruler.label(from + i));
      assertEquals(250 * i, view.column(from + i));
      assertEquals(from + i, view.time(250 * i));
    }
  }
}
