package org.rankline.trace.render;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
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
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.legend.Column;
import org.rankline.trace.render.legend.Figures;
import org.rankline.trace.render.legend.Grouping;
import org.rankline.trace.render.legend.Line;
import org.rankline.trace.render.legend.Listing;
import org.rankline.trace.render.legend.ProfileCsv;
import org.rankline.trace.render.legend.ProfileFile;
import org.rankline.trace.render.legend.SafePalette;
import org.rankline.trace.render.legend.Scope;

class LegendTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("rankline.root"), "testdata/legend/version1.legend.json");

  @TempDir Path folder;
  private Trace trace;
  private Look look;

  /** Two ranks for 1000 ns. Each computes, 0 to 600 and 0 to 1000, and sends from 100 to 200. */
  @BeforeEach
  void open() throws IOException {
    trace =
        MadeTrace.open(
            folder,
            sink -> {
              int compute = MadeTrace.define(sink, "compute", Shape.STATE, 0xff0000);
              int[] sends = {
                MadeTrace.define(sink, "MPI_Send", Shape.STATE, 1),
                MadeTrace.define(sink, "MPI_Send", Shape.STATE, 2)
              };
              for (int rank = 0; rank < 2; rank++) {
                int timeline = sink.timeline(rank, 0);
                sink.state(timeline, sends[rank], 100, 200, 0);
                sink.state(timeline, compute, 0, 600 + 400 * rank, 0);
              }
            });
    look = new Look(trace.overview(), Theme.LIGHT);
  }

  @AfterEach
  void close() {
    trace.close();
  }

  private static List<String> cells(Line line) {
    return Arrays.stream(Column.values()).map(column -> column.text(line)).toList();
  }

  @Test
  void clipsToTheScopeAndFindsTheLongestInIt() {
    try (Query query = trace.query()) {
      Figures figures =
          Figures.of(
              query,
              new Scope(new TimeRange(150, 650), BitSet.valueOf(new long[] {1})),
              Progress.NONE);
      Line line =
          new Listing("COMP", Grouping.NONE, Column.SHARE, false).lines(figures, look).get(0);
      assertEquals(
          List.of("compute", "80.0%", "400 ns", "450 ns", "1", "450 ns", "450 ns", "450 ns", "yes"),
          cells(line));
      BitSet compute = new BitSet();
      compute.set(line.category());
      assertEquals(600, figures.longest(query, compute, Progress.NONE).orElseThrow().end());
      assertEquals(
          1000,
          Figures.whole(trace.overview())
              .longest(query, compute, Progress.NONE)
              .orElseThrow()
              .end());
    }
  }

  @Test
  void groupsAndExportsNamesAsText() throws IOException {
    Look renamed = look.with(i -> i == 2 ? Choice.NONE.withLabel("=1+1") : Choice.NONE);
    List<Line> lines =
        new Listing("", Grouping.KIND, Column.SHARE, false)
            .lines(Figures.whole(trace.overview()), renamed);
    assertEquals(
        List.of("User", "=1+1", "Point-to-point", "MPI_Send", "MPI_Send"),
        lines.stream().map(Line::name).toList());
    assertEquals(List.of("10.0%", "200 ns", "", "2"), cells(lines.get(2)).subList(1, 5));
    assertEquals(
        "'=1+1,2,0.000001600,0.000001400,state,0.700000000,0.000000600,0.000000800,0.000001000,User,,compute,\"#ff0000\",true,true",
        ProfileCsv.of(lines, renamed).lines().toList().get(1));
  }

  @Test
  void readsVersionOneAndWhatItWrites() throws IOException {
    Look applied = ProfileFile.read(SAMPLE).applyTo(look);
    assertEquals("Stencil é", applied.name(2));
    assertEquals(
        List.of(1, 0xcc79a7, 0x009e73), IntStream.range(0, 3).mapToObj(applied::color).toList());
    Path file = folder.resolve("mine.legend.json");
    ProfileFile.write(file, ProfileFile.read(SAMPLE).updated(applied));
    assertEquals(
        ProfileFile.read(SAMPLE),
        ProfileFile.read(file),
        "checkpoint, which this trace lacks, is kept");
    Files.writeString(
        file, "\ufeff" + Files.readString(SAMPLE).replace("\n", "\r\n").replace("state", "State"));
    assertEquals(ProfileFile.read(SAMPLE), ProfileFile.read(file));
  }

  @Test
  void namesThePlaceOfAMistake() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("bad"), Files.readString(SAMPLE).replace("#009e73", "green"));
    assertEquals(
        file + ": line 4: \"green\" is not a colour such as #4682b4",
        assertThrows(IOException.class, () -> ProfileFile.read(file)).getMessage());
    Files.writeString(file, "{\"legendProfile\": 2}");
    assertTrue(
        assertThrows(IOException.class, () -> ProfileFile.read(file))
            .getMessage()
            .contains("version 2"));
  }

  @Test
  void givesTheCostliestCategoryTheFirstSafeColour() {
    Look safe = SafePalette.apply(look, trace.overview().totals());
    assertEquals(0x0072b2, safe.color(2));
    assertEquals(3, IntStream.range(0, 3).map(safe::color).distinct().count());
  }
}
