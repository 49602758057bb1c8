package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.Track;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCalls;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.AnalysisRequest.Summarize;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.SearchRequest.FindLongest;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.TimelineRequest.DrawPicture;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.legend.LegendColumn;
import org.rankline.trace.service.legend.LegendFigures;
import org.rankline.trace.service.legend.LegendGrouping;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendListing;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.ViewSettings;

/**
 * Tracks, sources and totals beyond a recording's limit, as the rows, details and legend show them.
 */
class RunDetailsTest extends ServiceCase {
  private static int define(TraceSink sink, Category category) {
    int number = sink.newCategory();
    sink.define(number, category);
    return number;
  }

  private static Category state(String name) {
    return new Category(name, Shape.STATE, Category.NO_COLOR);
  }

  private List<LegendLine> lines(Scope scope, LegendGrouping grouping) throws IOException {
    LegendFigures figures = new LegendFigures(trace.overview(), scope, ask(new Profile(scope)));
    return new LegendListing("", grouping, LegendColumn.NAME, false)
        .lines(figures, new Look(trace.overview(), Theme.LIGHT));
  }

  @Test
  void rowsShowTracksAndAreFilteredByHost() throws IOException {
    make(
        sink -> {
          int work = define(sink, state("work"));
          for (int rank = 0; rank < 3; rank++) {
            int timeline = sink.timeline(rank, 0);
            sink.describe(
                timeline,
                new Track(
                    rank == 2 ? "queue <7>" : "",
                    "node" + rank / 2,
                    rank == 2 ? Track.Kind.GPU_STREAM : Track.Kind.THREAD,
                    ""));
            sink.state(timeline, work, 0, 10, 0);
          }
        });
    assertEquals(2, RowArrangement.DEFAULT.withFilter("NODE0").rows(trace.overview()).size());
    ViewSettings view =
        ViewSettings.of(Viewport.of(trace.overview(), 1200, 300), RowArrangement.DEFAULT);
    String svg =
        new String(
            ask(new DrawPicture(PictureFormat.SVG, 1200, 300, view, true, plainLook())),
            StandardCharsets.UTF_8);
    for (String text : List.of("rank 1<", ">node0<", "queue &lt;7&gt;", "GPU stream · node1<")) {
      assertTrue(svg.contains(text), text);
    }
  }

  @Test
  void functionsOfOneNameAreToldApartByTheirSource() throws IOException {
    make(
        sink -> {
          List<Category> functions =
              List.of(
                  state("init").withSource(new SourceLine("/src/io.c", 12)),
                  state("init").withSource(new SourceLine("/src/mesh.c", 7)),
                  state("solve").withSource(new SourceLine("/src/solve.c", 3)),
                  state("step").withSource(new SourceLine("a/main.c", 1)),
                  state("step").withSource(new SourceLine("b/main.c", 1)));
          for (int i = 0; i < functions.size(); i++) {
            sink.state(sink.timeline(0, 0), define(sink, functions.get(i)), 10 * i, 10 * i + 5, 0);
          }
        });
    assertEquals(
        List.of(
            "init (io.c:12)", "init (mesh.c:7)", "solve", "step (a/main.c:1)", "step (b/main.c:1)"),
        lines(Scope.WHOLE, LegendGrouping.NONE).stream().map(LegendLine::name).toList());
    Drawable third = ask(new ListDrawables(Scope.WHOLE, 2, 1)).get(0);
    assertEquals(
        "/src/solve.c:3", ask(new DetailsOf(third, plainLook())).facts().get(Details.SOURCE));
  }

  @Test
  void theTableOfCallsGivesColoursAndGroups() throws IOException {
    make(
        sink -> {
          for (Category category :
              List.of(
                  new Category("MPI_Bcast", Shape.STATE, 0x123456),
                  state("MPI_Recv()"),
                  state("MPI_Send").withParadigm(Paradigm.USER),
                  state("mpi_halo_exchange"))) {
            sink.state(sink.timeline(0, 0), define(sink, category), 0, 5, 0);
          }
        });
    Look look = new Look(trace.overview(), Theme.LIGHT);
    assertEquals(0x123456, look.color(0));
    assertEquals(MpiCalls.named("MPI_Recv").orElseThrow().color(), look.color(1));
    assertNotEquals(MpiCalls.named("MPI_Send").orElseThrow().color(), look.color(2));
    assertEquals(
        List.of(
            "Collective",
            "MPI_Bcast",
            "Point-to-point",
            "MPI_Recv()",
            "User",
            "mpi_halo_exchange",
            "MPI_Send"),
        lines(Scope.WHOLE, LegendGrouping.KIND).stream().map(LegendLine::name).toList());
  }

  /** One call of 10 ns is on the timeline; 99 more, of 9,990 ns in all, come after its end. */
  @Test
  void totalsGoOnPastTheLimitAndARangeThatCrossesItIsABound() throws IOException {
    make(
        sink -> {
          int barrier = define(sink, state("MPI_Barrier"));
          ThreadStream stream = sink.stream(sink.timeline(0, 0));
          stream.enter(barrier, 0);
          stream.leave(barrier, 10);
          stream.stop(20);
          stream.totals(barrier, 99, 9990, 9990, 5, 500);
        });
    List<LegendColumn> columns =
        List.of(LegendColumn.SHARE, LegendColumn.EXCLUSIVE, LegendColumn.COUNT);
    LegendLine whole = lines(Scope.WHOLE, LegendGrouping.NONE).get(0);
    assertEquals(
        List.of("", "10.00 µs", "100"),
        columns.stream().map(column -> column.text(whole)).toList());
    LegendLine crossing = lines(Scope.of(new TimeRange(5, 1000)), LegendGrouping.NONE).get(0);
    assertEquals(
        List.of("", "≥ 5 ns", "≥ 1"),
        columns.stream().map(column -> column.text(crossing)).toList());
    LegendLine before = lines(Scope.of(new TimeRange(2, 8)), LegendGrouping.NONE).get(0);
    assertEquals(
        List.of("100.0%", "6 ns", "1"),
        columns.stream().map(column -> column.text(before)).toList());
    assertEquals(
        10, ask(new FindLongest(Scope.WHOLE, BitSet.valueOf(new long[] {1}))).orElseThrow().end());

    Summary summary = ask(new Summarize(AnalysisRequest.NO_ROOT, ""));
    List<Comparison.Section> sections = new Comparison(summary, summary).sections();
    assertTrue(sections.get(0).changes().stream().allMatch(change -> change.after() == null));
    assertEquals(10_000, sections.get(2).changes().get(0).after().value());
  }
}
