package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.CounterPixels;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Contexts, sites, samples and counters, from the sink to the query. */
class StacksTest extends StreamTests {
  private static final Frame MAIN = frame("main", 9, Frame.Kind.PROGRAM);
  private static final Frame SOLVE = frame("solve", 30, Frame.Kind.PROGRAM);
  private static final Frame EXCHANGE = frame("solve", 21, Frame.Kind.PROGRAM);
  private static final Frame EXP = frame("exp", 0, Frame.Kind.SYSTEM);
  private static final Counter MEMORY = new Counter("Memory", "B");

  private static Frame frame(String function, int line, Frame.Kind kind) {
    return new Frame(function, "app", new SourceLine("/src/app.c", line), kind, false);
  }

  private static boolean play(TraceSink sink) throws IOException {
    int send = state(sink, "MPI_Send");
    int main = sink.context(0, MAIN);
    int exp = sink.context(sink.context(main, SOLVE), EXP);
    int site = sink.context(sink.context(0, MAIN), EXCHANGE);
    int memory = sink.counter(0, MEMORY);
    sink.counter(0, new Counter("Unused", ""));
    sink.readProcesses(
        1,
        (index, process) -> {
          ThreadStream rank = process.stream(sink.timeline(0, 0));
          rank.enter(send, 100);
          rank.site(site);
          rank.leave(send, 140);
          rank.enter(send, 400);
          rank.site(site);
          rank.sample(200, 50, exp);
          rank.sample(300, 500, main);
          process.stream(sink.timeline(0, 1)).sample(250, 10, exp);
          sink.lastStack(sink.timeline(0, 1), exp);
          sink.counterValue(memory, 300, 8);
          sink.counterValue(memory, 100, 2);
          sink.counterValue(memory, 150, 4);
        });
    return true;
  }

  @Test
  void allComesBack() throws IOException {
    open(StacksTest::play);
    check(query, 0);
  }

  @Test
  void allMovesWithTheClock() throws IOException {
    open(StacksTest::play);
    try (Trace moved = trace.retimed("later", () -> (row, time) -> time + 1000, Progress.NONE);
        Query later = moved.query()) {
      check(later, 1000);
    }
  }

  private static void check(Query query, long shift) {
    assertTrue(query.overview().has(Capability.SAMPLES));
    assertTrue(query.overview().has(Capability.CALL_SITES));
    Contexts contexts = query.contexts();
    assertEquals(5, contexts.size());
    assertEquals(List.of(0, 9, 21), contexts.functions().stream().map(f -> f.line()).toList());
    int exp = query.lastStack(1);
    assertEquals(List.of(MAIN, SOLVE, EXP), contexts.stack(exp));
    assertEquals("solve (app.c:30)", contexts.place(exp).orElseThrow().toString());
    Cursor open = query.cursor(0, DrawableKind.LOOSE, TimeRange.ALL);
    assertTrue(open.next());
    assertEquals(List.of(MAIN, EXCHANGE), contexts.stack(open.site()));

    Samples samples = query.samples(0);
    assertEquals(3, query.overview().samples());
    assertEquals(1, samples.firstEndingAfter(shift + 200));
    assertEquals(100, samples.weight(1));
    ContextTimes sums = new ContextTimes();
    query.addContextTimes(0, new TimeRange(shift + 110, shift + 170), sums);
    assertEquals(2, sums.size());
    assertEquals(30, sums.nanos(open.site(), 0));
    assertEquals(20, sums.nanos(exp, ContextTimes.SAMPLES));

    assertEquals(List.of(new CounterTrack(0, MEMORY, 3, 2, 8)), query.overview().counters());
    CounterPixels pixels = query.counter(0).pixels(new TimeRange(shift, shift + 400), 4);
    assertArrayEquals(new double[] {Double.NaN, 2, 8, Double.NaN}, pixels.min());
    assertArrayEquals(new double[] {Double.NaN, 6, 8, Double.NaN}, pixels.mean());
  }
}
