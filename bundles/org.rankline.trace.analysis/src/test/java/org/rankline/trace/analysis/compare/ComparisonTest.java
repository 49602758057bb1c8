package org.rankline.trace.analysis.compare;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.read.ThreadStream;

/** Comparisons of traces that were worked out on paper. */
class ComparisonTest {
  @TempDir Path folder;

  /** Each rank works for its time, and all leave a barrier at the run's end. */
  private static PaperTrace working(long end, long... work) {
    PaperTrace paper = new PaperTrace().run(work.length, 0, end);
    for (int rank = 0; rank < work.length; rank++) {
      paper.state(rank, "work", 0, work[rank]);
    }
    return paper.collective("MPI_Barrier", "", end, work);
  }

  @Test
  void evenedWorkRemovesTheWaitAtTheBarrier() throws IOException {
    Comparison found =
        compare(working(100, 80, 60, 40), working(80, 60, 60, 60).state(0, "pack", 0, 10));
    assertEquals("The run takes 80 ns instead of 100 ns: 20% shorter.", found.verdict());
    assertEquals(List.of("0.600", "0.750", "+0.150", "+25%"), texts(found, "parallel"));
    assertEquals(List.of("0.750", "1.000", "+0.250", "+33%"), texts(found, "loadBalance"));
    assertEquals(
        List.of("60 ns", "0", "-60 ns", "-100%", "2 → 0"), texts(found, "wait-at-barrier"));
    assertEquals("wait-at-barrier", names(found, 1).get(0));
    assertEquals(List.of("MPI_Barrier", "pack", "work"), names(found, 2).subList(0, 3));
    assertEquals(
        List.of("180 ns", "170 ns", "-10 ns", "-5.6%", "3", "180 ns"), texts(found, "work"));
    assertEquals("new", texts(found, "pack").get(3));
    assertEquals(List.of(), found.notes());
    assertEquals("The run takes 100 ns instead of 80 ns: 25% longer.", found.swapped().verdict());
  }

  @Test
  void differentRankCountsAreComparedByTheirMeans() throws IOException {
    Comparison found =
        compare(working(100, 80, 40), working(40, 30, 30, 30, 30).format("OTF2", "3"));
    assertEquals("The run takes 40 ns instead of 100 ns: 2.5 times as fast.", found.verdict());
    assertEquals(
        List.of("60 ns", "30 ns", "-30 ns", "-50%", "1"), texts(found, "work").subList(0, 5));
    assertEquals(
        List.of("20 ns", "0", "-20 ns", "-100%", "0.5 → 0"), texts(found, "wait-at-barrier"));
    assertTrue(found.notes().get(0).contains("2 and 4 ranks"));
    assertTrue(found.notes().get(1).contains("CLOG2 and OTF2"));
  }

  @Test
  void whatOneSideCannotMeasureHasNoChange() throws IOException {
    Comparison found =
        compare(
            new PaperTrace().state(0, "work", 0, 9).state(1, "work", 0, 9), working(100, 80, 40));
    assertEquals(
        List.of("not computed", "40 ns", "unknown", "", "? → 1"), texts(found, "wait-at-barrier"));
    assertEquals("not computed", texts(found, "parallel").get(0));
    assertTrue(found.notes().get(0).startsWith("Before: Waits, the critical path and efficiency"));
    StringBuilder csv = new StringBuilder();
    found.table().writeCsv(csv);
    assertTrue(
        csv.indexOf("\nwait,wait-at-barrier,,0.000000040,,,false,false,,1,,,false,,,\n") > 0,
        "" + csv);
  }

  @Test
  void boundsHaveNoChange() throws IOException {
    PaperTrace rootless = new PaperTrace().run(2, 0, 50).collective("MPI_Bcast", "", 50, 10, 40);
    assertEquals(
        List.of("at most 30 ns", "0", "unknown"),
        texts(compare(rootless, working(100, 80, 40)), "late-broadcast").subList(0, 3));
  }

  @Test
  void aBoundIsNotAddedToAnExactWait() throws IOException {
    PaperTrace both = new PaperTrace().run(2, 0, 90).collective("MPI_Bcast", "", 50, 10, 40);
    both.collective("MPI_Bcast", "root=1", 90, 60, 67);
    Comparison found = compare(both, working(100, 80, 40));
    assertEquals(List.of("7 ns", "0", "-7 ns"), texts(found, "late-broadcast").subList(0, 3));
    assertEquals("at most 30 ns", texts(found, "late-broadcast-bounds").get(0));
  }

  /** One rank's samples of 10 ns each: so many in each frame. */
  private static PaperTrace sampled(Map<Frame, Integer> counts) {
    return new PaperTrace()
        .run(1, 0, 100_000)
        .declare(
            sink -> {
              ThreadStream stream = sink.stream(sink.timeline(0, 0));
              long time = 0;
              for (Map.Entry<Frame, Integer> count : counts.entrySet()) {
                int context = sink.context(0, count.getKey());
                for (int i = 0; i < count.getValue(); i++) {
                  time += 10;
                  stream.sample(time, 10, context);
                }
              }
            });
  }

  private static Frame frame(String function, String file, int line) {
    return new Frame(function, "app", new SourceLine(file, line), Frame.Kind.PROGRAM, false);
  }

  @Test
  void functionsAreMatchedThoughTheirLinesAndFoldersMove() throws IOException {
    PaperTrace before =
        sampled(
            Map.of(
                frame("solve", "/old/cg.c", 10), 900,
                frame("init", "/old/a.c", 3), 100,
                frame("init", "/old/b.c", 3), 50,
                frame("pack", "", 0), 40));
    PaperTrace after =
        sampled(
            Map.of(
                frame("solve", "/new/cg.c", 14), 100,
                frame("solve", "/new/cg.c", 17), 300,
                frame("init", "/new/a.c", 3), 110,
                frame("pack", "/new/a.c", 9), 40));
    List<Change> changes = compare(before, after).sections().get(1).changes();
    assertEquals(
        List.of("solve (cg.c:17)", "init (b.c:3)", "init (a.c:3)", "pack (a.c:9)"),
        changes.stream().map(Change::title).toList());
    assertEquals(
        List.of(-5000.0, -500.0, 100.0, 0.0),
        changes.stream().map(change -> change.difference().getAsDouble()).toList());
    // Counts of 900 and 400 differ by chance with a deviation of the root of their sum.
    assertEquals(1.96 * 10 * Math.sqrt(1300), changes.get(0).margin().getAsDouble(), 1e-6);
    assertEquals("-56%", changes.get(0).texts().get(3));
    assertEquals("within noise", changes.get(2).texts().get(3));

    Comparison oneSided = compare(before, working(100, 80));
    assertEquals(3, oneSided.sections().size());
    assertTrue(oneSided.notes().toString().contains("samples"));
  }

  private Comparison compare(PaperTrace before, PaperTrace after) throws IOException {
    return new Comparison(summary(before), summary(after));
  }

  private Summary summary(PaperTrace paper) throws IOException {
    try (Trace trace = paper.open(folder);
        Query query = trace.query()) {
      Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
      return Summary.of("paper", query, analysis, Optional.empty(), Progress.NONE);
    }
  }

  private static List<String> names(Comparison comparison, int section) {
    return comparison.sections().get(section).changes().stream().map(Change::name).toList();
  }

  private static List<String> texts(Comparison comparison, String name) {
    return comparison.sections().stream()
        .flatMap(section -> section.changes().stream())
        .filter(change -> change.name().equals(name))
        .findFirst()
        .orElseThrow()
        .texts();
  }
}
