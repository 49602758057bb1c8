package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.service.SearchRequest.FindMessage;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.ViewSettings;

/**
 * Rank r of 16,384 is in one state throughout, and sends the next rank a message with the tag r of
 * 10 r bytes. The last rank has two threads.
 */
class RowArrangementTest extends ServiceCase {
  private static final int RANKS = 16_384;

  @BeforeEach
  void open() throws IOException {
    make(
        sink -> {
          int work = MadeTrace.define(sink, "work", Shape.STATE, 0xff0000);
          int message = MadeTrace.define(sink, "message", Shape.ARROW, 0);
          for (int rank = 0; rank < RANKS; rank++) {
            int row = sink.timeline(rank, 0);
            sink.state(row, work, 0, 1000, 0);
            int next = sink.timeline((rank + 1) % RANKS, 0);
            sink.arrow(row, 100, next, 200, message, rank, 10L * rank);
          }
          sink.state(sink.timeline(RANKS - 1, 1), work, 0, 1000, 0);
        });
  }

  private Viewport view(String text) {
    return Viewport.of(trace.overview(), 400, 360)
        .withRows(RowArrangement.parse(text).rows(trace.overview()));
  }

  private static List<Integer> inView(Viewport view) {
    return view.bands(0, view.height()).stream().map(Band::timeline).toList();
  }

  @Test
  void theStoredFormKeepsItsMeaning() {
    String text =
        "map=0&fold=1&filter=a%26b&hide=4-7&pin=9&order=2,0-1&ranks=3-&ends=SENDER&tags=7&least=1&most=9";
    assertEquals(text, RowArrangement.parse(text).toText());
    assertEquals("a&b", RowArrangement.parse(text).filter());
    assertEquals(RowArrangement.DEFAULT, RowArrangement.parse("later=1"));
    assertEquals(
        List.of(9, 2, 0, 1, 3, 8), inView(view("filter=0-8&hide=4-7&pin=9,99999&order=2,0-1")));
  }

  @Test
  void readsWhatUsersType() {
    assertEquals("0-3,8,10-", NumberList.parse(" 0 \u2013 3; 8  10-").toString());
    assertEquals(1_572_864, ArrowFilter.size("1.5 MiB", 0));
    for (String bad : List.of("3-1", "1-2-3", "x", "99999999999")) {
      assertThrows(IllegalArgumentException.class, () -> NumberList.parse(bad), bad);
    }
    assertEquals(List.of(RANKS - 1, RANKS), inView(view("filter=THREAD")));
  }

  @Test
  void foldsThreadsIntoOneRow() {
    Viewport view = view("fold=1&filter=16383");
    assertEquals(1, view.rows().size());
    assertEquals(List.of(RANKS - 1, RANKS), inView(view));
  }

  @Test
  void aMoveLeavesHiddenRowsInPlaceAndIsShortToWrite() {
    BitSet third = new BitSet();
    third.set(2);
    assertEquals(
        "hide=1&order=3,1,0,2,4-16384",
        RowArrangement.parse("hide=1").move(third, 0, trace.overview()).toText());
  }

  @Test
  void pinnedRowsStayWhileTheOthersScroll() throws IOException {
    Viewport view = view("pin=5000,7").withRowHeight(90).scrollTo(100 * 90 - 30);
    assertEquals(List.of(7, 5000, 101, 102), inView(view));
    assertEquals(List.of(7, 5000, RANKS - 1, RANKS), inView(view.scrollTo(1e9)));
    assertEquals(180, view.band(3).middle(), "an arrow to a covered row ends at the edge");
    assertEquals(List.of(7, 5000, 0, 1), inView(view.revealRow(2)));
    ViewSettings settings = ViewSettings.of(view, RowArrangement.parse("pin=5000,7"));
    assertEquals(
        101,
        ask(new DetailsAt(settings, plainLook(), 300, 200)).orElseThrow().drawable().timeline());
  }

  /** Those of the first ten ranks whose arrow can be pointed at, half way to the next row. */
  private List<Integer> senders(String text) throws IOException {
    Viewport view = view(text).withRange(new TimeRange(100, 200));
    ViewSettings settings = ViewSettings.of(view, RowArrangement.parse(text));
    List<Integer> senders = new ArrayList<>();
    for (int rank = 0; rank < 10; rank++) {
      DetailsAt middle = new DetailsAt(settings, plainLook(), 200, (int) view.top(rank + 1));
      if (ask(middle).orElseThrow().drawable() instanceof Drawable.Arrow arrow) {
        senders.add(arrow.timeline());
      }
    }
    return senders;
  }

  @Test
  void filtersMessagesAmongAllRanks() throws IOException {
    assertEquals(List.of(4, 5), senders("ranks=5"));
    assertEquals(List.of(5), senders("ranks=5&ends=SENDER"));
    assertEquals(List.of(4), senders("ranks=5&ends=RECEIVER"));
    assertEquals(List.of(5, 6), senders("ranks=5-7&ends=BOTH"));
    assertEquals(List.of(5), senders("ranks=4-7&ends=SENDER&receivers=6"));
    assertEquals(List.of(), senders("ranks=5&ends=SENDER&receivers=4"));
    assertEquals("receivers=6", RowArrangement.parse("receivers=6").toText());
    assertEquals(List.of(9), senders("tags=9"));
    FindMessage far = new FindMessage(RowArrangement.parse("tags=9001").arrows(), TimeRange.ALL);
    assertEquals(9001, ask(far).orElseThrow().timeline());
    assertEquals(IntStream.rangeClosed(3, 6).boxed().toList(), senders("least=30&most=60"));
  }
}
