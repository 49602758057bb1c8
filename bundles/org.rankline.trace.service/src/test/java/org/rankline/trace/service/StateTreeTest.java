package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.service.CallTreeRequest.Functions;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.CallTreeRequest.Subtree;
import org.rankline.trace.service.view.Scope;

/** Call trees of traces that have only nested states. */
class StateTreeTest extends ServiceCase {
  private static final List<String> NAMES = List.of("a", "b", "c");

  /** A state as it was made, with the times of those directly in it. */
  private record State(String path, long start, long end, List<TimeRange> inner) {}

  private final List<State> states = new ArrayList<>();
  private final Random random = new Random(16);
  private long now;

  private TimeRange nest(ThreadStream thread, int[] categories, String above) throws IOException {
    int which = random.nextInt(NAMES.size());
    String path = above + "/" + NAMES.get(which);
    long start = now += 1 + random.nextInt(5);
    thread.enter(categories[which], start);
    List<TimeRange> inner = new ArrayList<>();
    for (int n = above.isEmpty() ? 3000 : random.nextInt(3); n > 0 && path.length() < 8; n--) {
      inner.add(nest(thread, categories, path));
    }
    thread.leave(categories[which], now += 1 + random.nextInt(5));
    states.add(new State(path, start, now, inner));
    return new TimeRange(start, now);
  }

  private static long overlap(TimeRange range, long start, long end) {
    return Math.max(0, Math.min(end, range.to()) - Math.max(start, range.from()));
  }

  private static void collect(CallNode parent, String above, Map<String, List<Long>> found) {
    for (CallNode node : parent.children()) {
      String path = above + "/" + node.step().label();
      Figures figures = node.figures();
      found.put(path, List.of(figures.total(), figures.own(), figures.calls()));
      collect(node, path, found);
    }
  }

  @Test
  void anyRangeHasTheTimesAndCallsOfItsStates() throws IOException {
    make(
        sink -> {
          int[] categories =
              NAMES.stream()
                  .mapToInt(name -> MadeTrace.define(sink, name, Shape.STATE, 0))
                  .toArray();
          sink.readProcesses(
              1, (rank, process) -> nest(process.stream(sink.timeline(0, 0)), categories, ""));
        });
    for (int round = 0; round < 30; round++) {
      long from = round == 0 ? 0 : random.nextLong(now / 2);
      TimeRange range = new TimeRange(from, round == 0 ? now : from + 9 + random.nextLong(now / 2));
      Map<String, List<Long>> expected = new TreeMap<>();
      for (State state : states) {
        long total = overlap(range, state.start, state.end);
        long inner = state.inner.stream().mapToLong(in -> overlap(range, in.from(), in.to())).sum();
        if (total > 0) {
          expected.merge(
              state.path,
              List.of(total, total - inner, 1L),
              (a, b) -> IntStream.range(0, 3).mapToObj(i -> a.get(i) + b.get(i)).toList());
        }
      }
      Map<String, List<Long>> found = new TreeMap<>();
      Selection selection = Selection.times(Scope.of(range));
      collect(ask(new Subtree(selection, TreeShape.TOP_DOWN)).top(), "", found);
      assertEquals(expected, found, range.toString());
    }
  }

  /** Rank 1 waits 30 in the barrier of "halo", for rank 0's "solve"; the other barrier is even. */
  private static void regions(TraceSink sink) throws IOException {
    int barrier = MadeTrace.define(sink, "MPI_Barrier", Shape.STATE, 0);
    int halo = MadeTrace.define(sink, "halo", Shape.STATE, 0);
    int solve = sink.newCategory();
    sink.define(solve, new Category("solve", Shape.STATE, 0).withSource(new SourceLine("s.c", 8)));
    sink.readProcesses(
        2,
        (rank, process) -> {
          ThreadStream thread = process.stream(sink.timeline(rank, 0));
          long solved = rank == 0 ? 50 : 20;
          thread.enter(solve, 0);
          thread.leave(solve, solved);
          thread.enter(halo, solved);
          meet(thread, barrier, solved, 55);
          thread.leave(halo, 60);
          meet(thread, barrier, 70, 80);
        });
  }

  private static void meet(ThreadStream thread, int barrier, long from, long to)
      throws IOException {
    thread.enter(barrier, from);
    thread.collective(0, ThreadStream.NO_PEER, 0, 0);
    thread.leave(barrier, to);
  }

  @Test
  void regionsHaveTheirLinesAndTheirWaiting() throws IOException {
    make(StateTreeTest::regions);
    Selection waits = new Selection(Scope.WHOLE, true, AnalysisRequest.NO_ROOT);
    assertEquals(
        List.of(
            "solve s.c:8 70 70 0 30",
            "MPI_Barrier :0 60 60 30 0",
            "Outside MPI and regions :0 20 20 0 0",
            "halo :0 50 10 30 0"),
        ask(new Functions(waits)).functions().stream()
            .map(
                cost ->
                    String.format(
                        "%s %s:%d %d %d %d %d",
                        cost.procedure().name(),
                        cost.procedure().file(),
                        cost.line(),
                        cost.figures().total(),
                        cost.figures().own(),
                        cost.figures().waiting(),
                        cost.figures().caused()))
            .toList());
  }
}
