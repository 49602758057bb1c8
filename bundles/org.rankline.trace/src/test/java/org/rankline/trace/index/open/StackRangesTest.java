package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.model.CounterPixels;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;

/** The summaries of contexts and counters give what the records that they stand for add up to. */
class StackRangesTest extends StreamTests {
  private static final int RECORDS = 40_000;
  private static final int STEP = 100;

  private record Given(int line, int category, long start, long end) {}

  private final Random random = new Random(16);

  private static Frame frame(int line) {
    return new Frame("f", "", new SourceLine("f.c", line), Frame.Kind.PROGRAM, false);
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 2000})
  void timesOfContexts(int lines) throws IOException {
    List<Given> given = new ArrayList<>();
    open(
        sink -> {
          int call = state(sink, "call");
          sink.list(sink.timeline(0, 0));
          ThreadStream rank = sink.stream(sink.timeline(1, 0));
          rank.enter(call, 0);
          rank.site(sink.context(0, frame(1)));
          for (long time = 0; time < RECORDS * STEP; time += STEP) {
            Given state = new Given(random.nextInt(lines), 0, time, time + random.nextInt(3) * 10);
            rank.enter(call, time);
            rank.site(sink.context(0, frame(state.line)));
            rank.leave(call, state.end);
            Given sample = new Given(random.nextInt(lines), -1, time + 30, time + STEP);
            rank.sample(sample.end, sample.end - sample.start, sink.context(0, frame(sample.line)));
            given.addAll(List.of(state, sample));
          }
          rank.leave(call, RECORDS * STEP);
          return given.add(new Given(1, 0, 0, RECORDS * STEP));
        });
    ContextTimes sums = new ContextTimes();
    for (int round = 0; round < 20; round++) {
      long from = 10L * random.nextInt(RECORDS * STEP / 20);
      long length = 10L * random.nextInt(RECORDS * STEP / 10 >> random.nextInt(5));
      TimeRange range = round == 0 ? TimeRange.ALL : new TimeRange(from, from + length);
      Map<List<Integer>, Long> expected = new HashMap<>();
      for (Given each : given) {
        if (range.meets(each.start, each.end)) {
          long nanos = Math.min(each.end, range.to()) - Math.max(each.start, range.from());
          expected.merge(List.of(each.line, each.category), both(nanos, 1), Long::sum);
        }
      }
      Map<List<Integer>, Long> found = new HashMap<>();
      sums.clear();
      query.addContextTimes(1, range, sums);
      sums.forEach(
          (context, category, nanos, count) ->
              found.put(
                  List.of(query.contexts().frame(context).source().line(), category),
                  both(nanos, count)));
      assertEquals(expected, found, range.toString());
    }
  }

  private static long both(long nanos, long count) {
    return count << Integer.SIZE | nanos;
  }

  @Test
  void pixelsOfACounter() throws IOException {
    double[] values = random.doubles(RECORDS + 1).toArray();
    open(
        sink -> {
          int counter = sink.counter(0, new Counter("load", ""));
          for (int i = 0; i < values.length; i++) {
            sink.counterValue(counter, 2L * i, values[i]);
          }
          return true;
        });
    for (int width : new int[] {1, 3, 50, 1000}) {
      int from = 1 + random.nextInt(RECORDS / 100);
      int each = (2 * RECORDS - from) / width;
      CounterPixels pixels =
          query.counter(0).pixels(new TimeRange(from, from + each * width), width);
      for (int x = 0; x < width; x++) {
        var expected =
            IntStream.range(from + x * each, from + (x + 1) * each)
                .mapToDouble(time -> values[time / 2 + 1])
                .summaryStatistics();
        assertEquals(expected.getMin(), pixels.min()[x]);
        assertEquals(expected.getAverage(), pixels.mean()[x], 1e-9);
        assertEquals(expected.getMax(), pixels.max()[x]);
      }
    }
  }

  @Test
  void aStackPastTheLimitIsRefused() {
    FakeFormat.Script endless =
        sink -> {
          int context = 0;
          while (context <= Limits.STACK) {
            context = sink.context(context, frame(1));
          }
          return true;
        };
    String refusal = assertThrows(IOException.class, () -> open(endless)).getMessage();
    assertTrue(refusal.contains("10,000 frames"), refusal);
  }
}
