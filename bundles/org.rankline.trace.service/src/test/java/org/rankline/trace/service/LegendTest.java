package org.rankline.trace.service;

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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Shape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.SearchRequest.FindLongest;
import org.rankline.trace.service.legend.LegendColumn;
import org.rankline.trace.service.legend.LegendCsv;
import org.rankline.trace.service.legend.LegendFigures;
import org.rankline.trace.service.legend.LegendGrouping;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendListing;
import org.rankline.trace.service.legend.LegendProfileFile;
import org.rankline.trace.service.legend.SafePalette;
import org.rankline.trace.service.view.Scope;

class LegendTest extends ServiceCase {
  private static final Path SAMPLE =
      Path.of(System.getProperty("rankline.root"), "testdata/legend/version1.legend.json");

  private Look look;

  /** Two ranks for 1000 ns. Each computes, 0 to 600 and 0 to 1000, and sends from 100 to 200. */
  @BeforeEach
  void open() throws IOException {
    make(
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

  private static List<String> cells(LegendLine line) {
    return Arrays.stream(LegendColumn.values()).map(column -> column.text(line)).toList();
  }

  @Test
  void clipsToTheScopeAndFindsTheLongestInIt() throws IOException {
    Scope scope = new Scope(new TimeRange(150, 650), BitSet.valueOf(new long[] {1}));
    LegendFigures figures = new LegendFigures(trace.overview(), scope, ask(new Profile(scope)));
    LegendLine line =
        new LegendListing("COMP", LegendGrouping.NONE, LegendColumn.SHARE, false)
            .lines(figures, look)
            .get(0);
    assertEquals(
        List.of("compute", "80.0%", "400 ns", "450 ns", "1", "450 ns", "450 ns", "450 ns", "yes"),
        cells(line));
    BitSet compute = new BitSet();
    compute.set(line.category());
    assertEquals(600, ask(new FindLongest(scope, compute)).orElseThrow().end());
    assertEquals(1000, ask(new FindLongest(Scope.WHOLE, compute)).orElseThrow().end());
  }

  @Test
  void groupsAndExportsNamesAsText() throws IOException {
    Look renamed = look.with(i -> i == 2 ? Choice.NONE.withLabel("=1+1") : Choice.NONE);
    List<LegendLine> lines =
        new LegendListing("", LegendGrouping.KIND, LegendColumn.SHARE, false)
            .lines(LegendFigures.whole(trace.overview()), renamed);
    assertEquals(
        List.of("User", "=1+1", "Point-to-point", "MPI_Send", "MPI_Send"),
        lines.stream().map(LegendLine::name).toList());
    assertEquals(List.of("10.0%", "200 ns", "", "2"), cells(lines.get(2)).subList(1, 5));
    assertEquals(
        "'=1+1,2,0.000001600,0.000001400,state,0.700000000,0.000000600,0.000000800,0.000001000,User,,compute,\"#ff0000\",true,true,false",
        LegendCsv.of(lines, renamed).lines().toList().get(1));
  }

  @Test
  void readsVersionOneAndWhatItWrites() throws IOException {
    Look applied = LegendProfileFile.read(SAMPLE).applyTo(look);
    assertEquals("Stencil é", applied.name(2));
    assertEquals(
        List.of(1, 0xcc79a7, 0x009e73), IntStream.range(0, 3).mapToObj(applied::color).toList());
    Path file = folder.resolve("mine.legend.json");
    LegendProfileFile.write(file, LegendProfileFile.read(SAMPLE).updated(applied));
    assertEquals(
        LegendProfileFile.read(SAMPLE),
        LegendProfileFile.read(file),
        "checkpoint, which this trace lacks, is kept");
    Files.writeString(
        file, "\ufeff" + Files.readString(SAMPLE).replace("\n", "\r\n").replace("state", "State"));
    assertEquals(LegendProfileFile.read(SAMPLE), LegendProfileFile.read(file));
  }

  @Test
  void namesThePlaceOfAMistake() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("bad"), Files.readString(SAMPLE).replace("#009e73", "green"));
    assertEquals(
        file + ": line 4: \"green\" is not a colour such as #4682b4",
        assertThrows(IOException.class, () -> LegendProfileFile.read(file)).getMessage());
    Files.writeString(file, "{\"legendProfile\": 2}");
    assertTrue(
        assertThrows(IOException.class, () -> LegendProfileFile.read(file))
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
