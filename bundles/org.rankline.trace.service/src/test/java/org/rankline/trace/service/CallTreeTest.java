package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Category;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.CallTreeCsv;
import org.rankline.trace.analysis.calltree.Figures;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.analysis.calltree.Spread;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.render.chart.FlameGraph;
import org.rankline.trace.service.CallTreeRequest.DrawFlameGraph;
import org.rankline.trace.service.CallTreeRequest.Functions;
import org.rankline.trace.service.CallTreeRequest.Lines;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.CallTreeRequest.Subtree;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.view.Scope;
import org.w3c.dom.NodeList;

/** Call trees of traces with stacks. */
class CallTreeTest extends ServiceCase {
  private static final long MS = 1_000_000;
  private static final String FILE = "/src/app.c";
  private static final Selection WHOLE = Selection.times(Scope.WHOLE);

  /** The context of frames such as {@code main:3}; one without a line is the system's. */
  private static int stack(TraceSink sink, String... frames) {
    int context = 0;
    for (String frame : frames) {
      String[] parts = frame.split(":", -1);
      Frame.Kind other = frame.endsWith("idle") ? Frame.Kind.IDLE : Frame.Kind.SYSTEM;
      context =
          sink.context(
              context,
              parts.length == 1
                  ? new Frame(frame, "libc", SourceLine.NONE, other, false)
                  : new Frame(
                      parts[0],
                      "app",
                      new SourceLine(FILE, Integer.parseInt(parts[1])),
                      Frame.Kind.PROGRAM,
                      false));
    }
    return context;
  }

  /** A sample for each millisecond. */
  private static void work(ThreadStream thread, int from, int to, int context) throws IOException {
    for (int ms = from + 1; ms <= to; ms++) {
      thread.sample(ms * MS, MS, context);
    }
  }

  /**
   * Two ranks of 100 ms, each within a region. Rank 0 solves for 70 ms and rank 1 for 30, 10 of
   * them in exp. Both recurse for 20 ms and meet in a barrier, which ends at 95 ms. Rank 1 has a
   * second thread that spins for 8 ms.
   */
  private static void solver(TraceSink sink) throws IOException {
    int barrier = MadeTrace.define(sink, "MPI_Barrier", Shape.STATE, 0xff0000);
    int step = MadeTrace.define(sink, "step", Shape.STATE, 0x00ff00);
    sink.readProcesses(
        2,
        (rank, process) -> {
          ThreadStream thread = process.stream(sink.timeline(rank, 0));
          int solved = rank == 0 ? 70 : 30;
          thread.enter(step, 0);
          work(thread, 0, 10, stack(sink, "main:3", "solve:21", "exp"));
          work(thread, 10, solved, stack(sink, "main:3", "solve:22"));
          work(thread, solved, solved + 5, stack(sink, "main:4", "walk:31"));
          work(thread, solved + 5, solved + 20, stack(sink, "main:4", "walk:32", "walk:31"));
          thread.enter(barrier, (solved + 20) * MS);
          thread.site(stack(sink, "main:5"));
          thread.collective(0, ThreadStream.NO_PEER, 0, 0);
          thread.leave(barrier, 95 * MS);
          thread.leave(step, 100 * MS);
          if (rank == 1) {
            work(process.stream(sink.timeline(1, 1)), 40, 48, stack(sink, "OpenMP idle"));
          }
        });
  }

  /** Each node as its path and its total and own milliseconds, parents first. */
  private static List<String> rows(CallNode parent, String prefix) {
    List<String> rows = new ArrayList<>();
    for (CallNode node : parent.children()) {
      String path = prefix + node.step().label();
      rows.add(path + " " + node.figures().total() / MS + " " + node.figures().own() / MS);
      rows.addAll(rows(node, path + "/"));
    }
    return rows;
  }

  private List<String> rows(Selection selection, TreeShape shape) throws IOException {
    return rows(ask(new Subtree(selection, shape)).top(), "");
  }

  private static CallNode find(CallNode top, String... labels) {
    CallNode node = top;
    for (String label : labels) {
      node =
          node.children().stream()
              .filter(child -> child.step().label().equals(label))
              .findFirst()
              .orElseThrow();
    }
    return node;
  }

  @Test
  void topDownAddsUpToTheRanksTimeAndLeavesRegionsOut() throws IOException {
    make(CallTreeTest::solver);
    assertEquals(
        List.of(
            "main 190 0",
            "main/solve 100 80",
            "main/solve/exp 20 20",
            "main/MPI_Barrier 50 50",
            "main/walk 40 10",
            "main/walk/walk 30 30",
            "Not sampled 10 10",
            "OpenMP idle 8 8"),
        rows(WHOLE, TreeShape.TOP_DOWN));
    CallTree tree = ask(new Subtree(WHOLE, TreeShape.TOP_DOWN));
    assertEquals(208 * MS, tree.time());
    CallNode solve = find(tree.top(), "main", "solve");
    assertEquals(new Spread(30 * MS, 1, 50 * MS, 70 * MS, 0), solve.spread());
    assertEquals(new Spread(0, 0, 4 * MS, 8 * MS, 1), find(tree.top(), "OpenMP idle").spread());
    assertEquals(19_600_000, solve.figures().totalMargin(), "1.96 times 100 ms over sqrt(100)");
    assertEquals("solve (app.c:22)", solve.place().toString());
    assertEquals("solve (app.c:21)", find(solve, "exp").place().toString());
    CallNode barrier = find(tree.top(), "main", "MPI_Barrier");
    assertEquals(new Figures(50 * MS, 50 * MS, 50 * MS, 0, 0, 0, 0, 0, 2), barrier.figures());
    assertEquals("main (app.c:5)", barrier.place().toString());
  }

  @Test
  void bottomUpCountsRecursionOnce() throws IOException {
    make(CallTreeTest::solver);
    assertEquals(
        List.of("walk 40 40", "walk/main 40 10", "walk/walk 30 30", "walk/walk/main 30 30"),
        rows(WHOLE, new TreeShape(true, "WAL", Set.of())));
    CallNode walk = find(ask(new Subtree(WHOLE, TreeShape.BOTTOM_UP)).top(), "walk");
    assertEquals(new Spread(20 * MS, 0, 20 * MS, 20 * MS, 0), walk.spread());
    assertEquals(
        List.of("solve:22 100 80", "MPI_Barrier:0 50 50", "walk:31 40 40", "exp:0 20 20"),
        ask(new Functions(WHOLE)).functions().stream()
            .limit(4)
            .map(
                cost ->
                    String.format(
                        "%s:%d %d %d",
                        cost.procedure().name(),
                        cost.line(),
                        cost.figures().total() / MS,
                        cost.figures().own() / MS))
            .toList());
  }

  @Test
  void aSelectionAFilterAndLinesCutTheTree() throws IOException {
    make(CallTreeTest::solver);
    BitSet first = BitSet.valueOf(new long[] {1});
    Selection part = Selection.times(new Scope(new TimeRange(4 * MS, 72 * MS), first));
    Procedure solve = new Procedure("solve", "app", FILE, Procedure.Kind.PROGRAM);
    assertEquals(
        List.of(
            "main 68 0",
            "main/solve 66 60",
            "main/solve/line 22 60 60",
            "main/solve/line 21 6 0",
            "main/solve/line 21/exp 6 6"),
        rows(part, new TreeShape(false, "solve", Set.of(solve))));
    assertEquals(
        List.of("3 100", "4 40", "5 50", "21 20", "22 80", "31 40", "32 30"),
        ask(new Lines(WHOLE)).byFile().get(FILE).stream()
            .map(cost -> cost.line() + " " + cost.figures().total() / MS)
            .toList());
  }

  @Test
  void waitingIsAtTheCallAndItsCauseInTheSlowFunction() throws IOException {
    make(CallTreeTest::solver);
    Selection waits = new Selection(Scope.WHOLE, true, AnalysisRequest.NO_ROOT);
    CallNode main = find(ask(new Subtree(waits, TreeShape.TOP_DOWN)).top(), "main");
    assertEquals(40 * MS, main.figures().waiting());
    assertEquals(40 * MS, find(main, "MPI_Barrier").figures().waiting());
    assertEquals(40.0 * MS, find(main, "solve").figures().caused(), MS);
  }

  @Test
  void samplesThatReachOverCallsAreNotCountedTwice() throws IOException {
    make(
        sink -> {
          int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 0);
          sink.readProcesses(
              1,
              (rank, process) -> {
                ThreadStream thread = process.stream(sink.timeline(0, 0));
                work(thread, 0, 30, stack(sink, "f:1"));
                work(thread, 30, 40, stack(sink, "g:2"));
                work(thread, 40, 50, stack(sink, "g:3", "MPI_Send", "poll"));
                for (int ms = 0; ms < 50; ms += ms < 40 ? 2 : 1) {
                  thread.enter(send, ms * MS);
                  thread.leave(send, (ms + 1) * MS);
                }
              });
        });
    assertEquals(List.of("MPI_Send 30 30", "f 15 15", "g 5 5"), rows(WHOLE, TreeShape.TOP_DOWN));
  }

  @Test
  void workThatSamplesSeeInAPollingLoopIsTakenFromItsPolls() throws IOException {
    make(
        sink -> {
          int test = MadeTrace.define(sink, "MPI_Test", Shape.STATE, 0);
          sink.readProcesses(
              1,
              (rank, process) -> {
                ThreadStream thread = process.stream(sink.timeline(0, 0));
                work(thread, 0, 50, stack(sink, "main:1", "dgemm:9"));
                work(thread, 50, 80, stack(sink, "main:2", "spin:5"));
                thread.enter(test, 60 * MS);
                thread.site(stack(sink, "main:2", "spin:6"));
                thread.leave(test, 100 * MS);
              });
        });
    assertEquals(
        List.of("main 100 0", "main/dgemm 50 50", "main/spin 50 30", "main/spin/MPI_Test 20 20"),
        rows(WHOLE, TreeShape.TOP_DOWN));
  }

  @Test
  void withoutSamplesAFunctionsTimeIsALowerBound() throws IOException {
    make(
        sink -> {
          int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 0);
          sink.readProcesses(
              1,
              (rank, process) -> {
                ThreadStream thread = process.stream(sink.timeline(0, 0));
                for (int ms = 0; ms <= 10; ms += 10) {
                  thread.enter(send, ms * MS);
                  thread.site(stack(sink, "f:1"));
                  thread.leave(send, (ms + 1) * MS);
                }
              });
        });
    assertEquals(
        List.of("Not sampled 9 9", "f 2 0", "f/MPI_Send 2 2"), rows(WHOLE, TreeShape.TOP_DOWN));
    assertEquals(
        Set.of(Procedure.Kind.PROGRAM, Procedure.Kind.SYSTEM), ask(new Functions(WHOLE)).atLeast());
  }

  @Test
  void aMeasuredSleepIsSurerThanOneSample() throws IOException {
    make(
        sink ->
            sink.readProcesses(
                1,
                (rank, process) -> {
                  ThreadStream thread = process.stream(sink.timeline(0, 0));
                  work(thread, 0, 10, stack(sink, "f:1"));
                  thread.sample(210 * MS, 200 * MS, stack(sink, "usleep"));
                }));
    Figures sleep = ask(new Functions(WHOLE)).functions().get(0).figures();
    assertEquals(200 * MS, sleep.own());
    assertEquals(39_200_000, sleep.ownMargin(), "1.96 times the root of 200 ms times 2 ms");
  }

  @Test
  void sleepsAreNoMeasureOfTheTimeBetweenSamples() throws IOException {
    make(
        sink ->
            sink.readProcesses(
                1,
                (rank, process) -> {
                  ThreadStream thread = process.stream(sink.timeline(0, 0));
                  work(thread, 0, 1, stack(sink, "f:1"));
                  thread.sample(101 * MS, 100 * MS, stack(sink, "usleep"));
                  thread.sample(201 * MS, 100 * MS, stack(sink, "usleep"));
                }));
    Figures sleep = ask(new Functions(WHOLE)).functions().get(0).figures();
    assertEquals(39_200_000, sleep.ownMargin(), "1.96 times the root of 200 ms times 2 ms");
  }

  @Test
  void idlingBetweenPollsHasWhatNoSampleTells() throws IOException {
    make(
        sink -> {
          int idle = sink.newCategory();
          sink.define(idle, Category.IDLE);
          sink.readProcesses(
              1,
              (rank, process) -> {
                ThreadStream thread = process.stream(sink.timeline(0, 0));
                work(thread, 0, 12, stack(sink, "f:1"));
                thread.enter(idle, 10 * MS);
                thread.leave(idle, 20 * MS);
              });
        });
    assertEquals(List.of("f 12 12", "Idle between polls 8 8"), rows(WHOLE, TreeShape.TOP_DOWN));
  }

  @Test
  void aWideTreeComesInPages() throws IOException {
    int count = 3000;
    make(
        sink ->
            sink.readProcesses(
                1,
                (rank, process) -> {
                  ThreadStream thread = process.stream(sink.timeline(0, 0));
                  long now = 0;
                  for (int i = 1; i <= count; i++) {
                    now += i;
                    thread.sample(now, i, stack(sink, "main:1", "f" + i + ":2"));
                  }
                }));
    CallNode main = find(ask(new Subtree(WHOLE, TreeShape.TOP_DOWN)).top(), "main");
    List<CallNode> all = new ArrayList<>(main.children());
    assertEquals(count, all.size() + main.more());
    assertTrue(main.more() > count / 2);
    while (all.size() < count) {
      all.addAll(
          ask(new Subtree(WHOLE, TreeShape.TOP_DOWN, List.of(main.step()), all.size(), 2000))
              .top()
              .children());
    }
    assertEquals(
        LongStream.iterate(count, nanos -> nanos - 1).limit(count).boxed().toList(),
        all.stream().map(node -> node.figures().total()).toList());
  }

  @Test
  void flameGraphBoxesAreAsWideAsTheirTime() throws IOException {
    make(CallTreeTest::solver);
    CallNode main = find(ask(new Subtree(WHOLE, TreeShape.TOP_DOWN)).top(), "main");
    CallTree zoomed = ask(new Subtree(WHOLE, TreeShape.TOP_DOWN, List.of(main.step()), 0, 100));
    FlameGraph graph = new FlameGraph(zoomed, 8 + 380);
    assertEquals(
        List.of(
            "All 0+380",
            "main 0+380",
            "solve 0+200",
            "exp 0+40",
            "MPI_Barrier 200+100",
            "walk 300+80",
            "walk 300+60"),
        graph.boxes().stream()
            .map(
                box ->
                    box.step().label() + " " + (box.left() - 4) + "+" + (box.right() - box.left()))
            .toList());
    assertEquals("MPI_Barrier", graph.at(250, 2 * FlameGraph.ROW + 9).orElseThrow().step().label());
    byte[] png = picture(PictureFormat.PNG);
    assertEquals(0xffff0000, ImageIO.read(new ByteArrayInputStream(png)).getRGB(700, 46));
  }

  @Test
  void namesStayTextInSvgAndCsv() throws Exception {
    String name = "=f<a&b>";
    make(
        sink ->
            sink.readProcesses(
                1,
                (rank, process) ->
                    work(process.stream(sink.timeline(0, 0)), 0, 4, stack(sink, name + ":7"))));
    NodeList texts =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(picture(PictureFormat.SVG)))
            .getElementsByTagName("text");
    assertEquals(name + "  100%", texts.item(1).getTextContent());
    StringBuilder csv = new StringBuilder();
    CallTreeCsv.write(ask(new Subtree(WHOLE, TreeShape.TOP_DOWN)), csv);
    String row = csv.toString().lines().toList().get(2);
    assertTrue(row.startsWith("2,1,1,'" + name + ",program,app," + FILE + ",7,0.004000000,"), row);
  }

  private byte[] picture(PictureFormat format) throws IOException {
    return ask(new DrawFlameGraph(WHOLE, TreeShape.TOP_DOWN, List.of(), format, 1040, plainLook()));
  }
}
