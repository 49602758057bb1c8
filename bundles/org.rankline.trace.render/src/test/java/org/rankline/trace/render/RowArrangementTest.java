package org.rankline.trace.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.rows.ArrowFilter;
import org.rankline.trace.render.rows.NumberList;
import org.rankline.trace.render.rows.RowArrangement;

/**
 * Rank r of 16,384 is in one state throughout, and sends the next rank a message with the tag r of
 * 10 r bytes. The last rank has two threads.
 */
class RowArrangementTest {
  private static final int RANKS = 16_384;

  private Trace trace;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    trace =
        MadeTrace.open(
            folder,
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

  @AfterEach
  void close() throws IOException {
    trace.close();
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
  void pinnedRowsStayWhileTheOthersScroll() {
    Viewport view = view("pin=5000,7").withRowHeight(90).scrollTo(100 * 90 - 30);
    assertEquals(List.of(7, 5000, 101, 102), inView(view));
    assertEquals(List.of(7, 5000, RANKS - 1, RANKS), inView(view.scrollTo(1e9)));
    assertEquals(180, view.band(3).middle(), "an arrow to a covered row ends at the edge");
    assertEquals(List.of(7, 5000, 0, 1), inView(view.revealRow(2)));
    try (Query query = trace.query()) {
      Drawable picked = Picker.at(query, render(query, view), 300, 200).orElseThrow().drawable();
      assertEquals(101, picked.timeline());
    }
  }

  private Frame render(Query query, Viewport view) {
    return Frame.render(query, view, new Look(trace.overview(), Theme.LIGHT), null, Progress.NONE);
  }

  private List<Integer> senders(String text) {
    try (Query query = trace.query()) {
      return render(query, view(text).fitRows()).strokes().stream().map(Stroke::timeline).toList();
    }
  }

  @Test
  void filtersMessagesAmongAllRanks() {
    assertEquals(List.of(4, 5), senders("ranks=5"));
    assertEquals(List.of(5), senders("ranks=5&ends=SENDER"));
    assertEquals(List.of(4), senders("ranks=5&ends=RECEIVER"));
    assertEquals(List.of(5, 6), senders("ranks=5-7&ends=BOTH"));
    assertEquals(List.of(5), senders("ranks=4-7&ends=SENDER&receivers=6"));
    assertEquals(List.of(), senders("ranks=5&ends=SENDER&receivers=4"));
    assertEquals("receivers=6", RowArrangement.parse("receivers=6").toText());
    assertEquals(List.of(9001), senders("tags=9001"));
    assertEquals(IntStream.rangeClosed(3, 6).boxed().toList(), senders("least=30&most=60"));
  }
}
