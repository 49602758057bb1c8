package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.render.FunctionColors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.render.filter.NumberList;
import org.rankline.trace.render.filter.SearchCriteria;
import org.rankline.trace.service.SearchRequest.FindLongestRun;
import org.rankline.trace.service.SearchRequest.FindMatch;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.TimelineRequest.DrawPicture;
import org.rankline.trace.service.TimelineRequest.LegendSums;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.TimelineRequest.SumActivity;
import org.rankline.trace.service.TimelineRequest.SumLegend;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.legend.LegendColumn;
import org.rankline.trace.service.legend.LegendCsv;
import org.rankline.trace.service.legend.LegendFigures;
import org.rankline.trace.service.legend.LegendGrouping;
import org.rankline.trace.service.legend.LegendLine;
import org.rankline.trace.service.legend.LegendListing;
import org.rankline.trace.service.legend.LegendProfile;
import org.rankline.trace.service.legend.LegendProfileFile;
import org.rankline.trace.service.search.SearchPosition;
import org.rankline.trace.service.search.SearchResult;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.FrameImage;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.Unfolding;
import org.rankline.trace.service.view.ViewSettings;

/**
 * Functions, stacks and counters in pictures, details, searches and the legend. A pixel is a
 * millisecond. Thread 0 solves until 400, sends until 500, packs until 700, writes within a region
 * until 900 and then sleeps. Thread 1 has only samples: it solves until 200, and then idles.
 */
class SampledTimelineTest extends ServiceCase {
  private static final long MS = 1_000_000;
  private static final int WIDTH = 1000;
  private static final int ROW = 40;
  private static final int SEND = 0x4169e1;
  private static final int REGION = 0x009e73;
  private static final String WRITE = "write<a&b>";
  private static final Theme THEME = Theme.LIGHT;
  private static final Counter MEMORY = new Counter("Memory", "B");
  private static final RowArrangement UNFOLDED =
      RowArrangement.DEFAULT.withUnfolding(new Unfolding(NumberList.parse("0"), false));

  private Look look;
  private RowArrangement rows = RowArrangement.DEFAULT;
  private TimeRange range = new TimeRange(0, 1000 * MS);
  private double rowHeight = ROW;

  private static int call(TraceSink sink, int parent, String function, int line)
      throws IOException {
    SourceLine source = new SourceLine("/src/app.c", line);
    return sink.context(parent, new Frame(function, "app", source, Frame.Kind.PROGRAM, false));
  }

  private static int library(TraceSink sink, int parent, String function, Frame.Kind kind)
      throws IOException {
    return sink.context(parent, new Frame(function, "libc.so", SourceLine.NONE, kind, false));
  }

  private static void sample(ThreadStream thread, long from, long to, int context)
      throws IOException {
    for (long time = from + 4; time <= to; time += 4) {
      thread.sample(time * MS, 4 * MS, context);
    }
  }

  private static void run(TraceSink sink) throws IOException {
    int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, SEND);
    int output = MadeTrace.define(sink, "output", Shape.STATE, REGION);
    int main = call(sink, library(sink, 0, "_start", Frame.Kind.SYSTEM), "main", 9);
    int solve = call(sink, call(sink, main, "solve", 33), "solve", 30);
    int site = call(sink, main, "exchange", 21);
    int copy = library(sink, call(sink, main, "exchange", 25), "memcpy", Frame.Kind.SYSTEM);
    int write = call(sink, main, WRITE, 50);
    int idle = library(sink, 0, "spin", Frame.Kind.IDLE);
    int memory = sink.counter(0, MEMORY);
    sink.counterValue(memory, 0, 0);
    sink.counterValue(memory, 500 * MS, 1 << 20);
    sink.counterValue(memory, 1000 * MS, 4 << 20);
    sink.readProcesses(
        1,
        (index, process) -> {
          ThreadStream first = process.stream(sink.timeline(0, 0));
          sample(first, 0, 400, solve);
          first.enter(send, 400 * MS);
          first.site(site);
          first.leave(send, 500 * MS);
          // This one reaches back over half of the call.
          first.sample(504 * MS, 54 * MS, copy);
          sample(first, 504, 700, copy);
          first.enter(output, 700 * MS);
          first.leave(output, 900 * MS);
          sample(first, 700, 900, write);
          ThreadStream second = process.stream(sink.timeline(0, 1));
          sample(second, 0, 200, solve);
          sample(second, 200, 1000, idle);
        });
  }

  private void open(MadeTrace.Content content) throws IOException {
    make(content);
    look = new Look(trace.overview(), THEME);
  }

  private ViewSettings view() {
    return new ViewSettings(range, WIDTH, 300, rows, rowHeight, 0);
  }

  private FrameImage draw() throws IOException {
    return ask(new DrawFrame(view(), LookSettings.of(look), 1));
  }

  private static int pixel(FrameImage image, int x, int y) {
    return ByteBuffer.wrap(image.pixels())
        .order(ByteOrder.LITTLE_ENDIAN)
        .getInt(4 * (y * WIDTH + x));
  }

  private static int color(String function) {
    return FunctionColors.of(function, THEME);
  }

  private Optional<Details> point(int x, int y) throws IOException {
    return ask(new DetailsAt(view(), LookSettings.of(look), x, y));
  }

  private static List<Integer> lines(Details details) {
    return details.stack().stream().map(CodePlace::source).map(SourceLine::line).toList();
  }

  @Test
  void computationHasItsFunctionsColourAndCoversNothing() throws IOException {
    open(SampledTimelineTest::run);
    FrameImage image = draw();
    assertEquals(color("solve"), pixel(image, 133, 20));
    assertEquals(SEND, pixel(image, 477, 20));
    assertEquals(color("exchange"), pixel(image, 633, 20));
    assertEquals(REGION, pixel(image, 833, 8));
    assertEquals(color(WRITE), pixel(image, 833, 30));
    assertEquals(THEME.background(), pixel(image, 933, 20));
    assertEquals(color("solve"), pixel(image, 133, ROW + 20));
    assertEquals(FunctionColors.idle(THEME), pixel(image, 633, ROW + 20));
    assertEquals(
        Set.of("solve", "MPI_Send", "exchange", "output", WRITE, FunctionColors.IDLE),
        image.labels().stream().map(Labels.Label::text).collect(Collectors.toSet()));

    look = look.with(i -> look.choice(i).withVisible(false));
    look = look.with(look.functions().with(List.of("solve"), choice -> choice.withVisible(false)));
    look = look.with(look.functions().with(List.of(WRITE), choice -> choice.withColor(0x123456)));
    image = draw();
    assertEquals(THEME.background(), pixel(image, 133, 20));
    assertEquals(THEME.background(), pixel(image, 477, 20), "a hidden call is no computation");
    assertEquals(0x123456, pixel(image, 833, 8));
  }

  @Test
  void theOverviewStacksFunctionsOnCalls() throws IOException {
    open(SampledTimelineTest::run);
    int[] strip = ask(new SumActivity()).paint(look, 100, 10);
    assertEquals(color("solve"), strip[10]);
    assertEquals(color("solve"), strip[9 * 100 + 10]);
    assertEquals(FunctionColors.idle(THEME), strip[2 * 100 + 42]);
    assertEquals(SEND, strip[8 * 100 + 42]);
  }

  @Test
  void thinRowsBlendFunctionsWithCalls() throws IOException {
    open(SampledTimelineTest::run);
    rowHeight = 2;
    FrameImage image = draw();
    assertEquals(color("solve"), pixel(image, 133, 1));
    assertEquals(SEND, pixel(image, 477, 1));
  }

  @Test
  void zoomedInOnlyTheInstantOfSamplesIsCertain() throws IOException {
    open(SampledTimelineTest::run);
    range = new TimeRange(499 * MS, 509 * MS);
    FrameImage image = draw();
    int between = pixel(image, 333, 20);
    assertNotEquals(color("exchange"), between);
    assertNotEquals(THEME.background(), between);
    assertNotEquals(between, pixel(image, 499, 20));
    assertEquals(pixel(image, 499, 20), pixel(image, 899, 20));
    assertTrue(image.labels().stream().anyMatch(label -> label.text().equals("≈ exchange")));
  }

  @Test
  void denseSamplesShareTheirColumnsByTime() throws IOException {
    open(
        sink -> {
          int often = call(sink, 0, "often", 1);
          int seldom = call(sink, 0, "seldom", 2);
          sink.readProcesses(
              1,
              (index, process) -> {
                ThreadStream thread = process.stream(sink.timeline(0, 0));
                for (int i = 1; i <= 200_000; i++) {
                  thread.sample(i * 5000L, 5000, i % 4 == 0 ? seldom : often);
                }
              });
        });
    FrameImage image = draw();
    long seldom = 0;
    for (int y = 2; y < ROW - 2; y++) {
      for (int x = 0; x < WIDTH; x++) {
        seldom += pixel(image, x, y) == color("seldom") ? 1 : 0;
      }
    }
    assertEquals(0.25, seldom / (WIDTH * (ROW - 4.0)), 0.03);
    for (int y = 3; y < ROW - 8; y += 4) {
      assertEquals(pixel(image, 501, y), point(501, y).orElseThrow().color());
    }
  }

  @Test
  void anUnfoldedRowHasItsStackAndCounters() throws IOException {
    open(SampledTimelineTest::run);
    assertEquals(List.of(), view().toViewport(rows.rows(trace.overview())).subrows());
    rows = RowArrangement.parse(UNFOLDED.toText());
    Viewport view = view().toViewport(rows.rows(trace.overview()));
    Subrow counter = view.subrows().get(1);
    assertEquals(counter.bottom(), view.band(1).top());
    assertEquals(0, view.rowAt(counter.bottom() - 1));
    assertEquals(1, view.rowAt(counter.bottom()));
    FrameImage image = draw();
    assertEquals(List.of(color("main"), color("solve"), color("solve")), stackAt(image, 133));
    assertEquals(List.of(color("main"), color("exchange"), SEND), stackAt(image, 477));
    assertEquals(List.of(color("main"), color("exchange"), color("memcpy")), stackAt(image, 633));
    assertEquals(THEME.background(), stackAt(image, 933).get(0));

    int quarter = lineOfChart(image, counter, 133);
    int full = lineOfChart(image, counter, 633);
    assertEquals(0.25, (counter.bottom() - 4.0 - quarter) / (counter.bottom() - 4 - full), 0.03);
    assertEquals("1 MiB", point(133, counter.top() + 9).orElseThrow().facts().get("Value"));
    assertEquals(List.of(33, 9), lines(point(133, ROW + Subrow.LEVEL + 8).orElseThrow()));
    assertEquals("MPI_Send", point(477, ROW + 2 * Subrow.LEVEL + 8).orElseThrow().title());

    byte[] svg = ask(new DrawPicture(PictureFormat.SVG, WIDTH, 400, view(), true, plainLook()));
    assertTrue(new String(svg, StandardCharsets.UTF_8).contains(">write&lt;a&amp;b&gt;<"));
  }

  private static List<Integer> stackAt(FrameImage image, int x) {
    return IntStream.range(0, 3)
        .mapToObj(i -> pixel(image, x, ROW + i * Subrow.LEVEL + 8))
        .toList();
  }

  private static int lineOfChart(FrameImage image, Subrow counter, int x) {
    return IntStream.range(counter.top(), counter.bottom())
        .filter(y -> pixel(image, x, y) == THEME.accent())
        .findFirst()
        .orElseThrow();
  }

  @Test
  void pinnedAndScrolledRowsKeepClearOfSubrows() throws IOException {
    open(SampledTimelineTest::run);
    BitSet second = new BitSet();
    second.set(1);
    rows = UNFOLDED.togglePins(second, trace.overview());
    Viewport view = new Viewport(range, WIDTH, 100, rows.rows(trace.overview()), ROW, 0);
    for (Viewport shown : List.of(view, view.scrollTo(1000))) {
      assertEquals(0, shown.band(1).top());
      assertEquals(ROW, shown.band(0).top());
      assertEquals(2 * ROW, shown.subrows().get(0).top());
    }
    Viewport fitted = view.resize(WIDTH, 200).fitRows();
    assertEquals(200, fitted.fullHeight(), 1e-9);
  }

  @Test
  void countersShowAtOnceIfThereIsNothingElse() throws IOException {
    open(
        sink -> {
          for (int rank = 0; rank < 2; rank++) {
            int memory = sink.counter(rank, MEMORY);
            sink.counterValue(memory, 0, 1);
            sink.counterValue(memory, 1000 * MS, 2);
          }
        });
    assertEquals(2, Viewport.of(trace.overview(), WIDTH, 300).subrows().size());
  }

  @Test
  void pointingTellsTheLineAndTheStack() throws IOException {
    open(SampledTimelineTest::run);
    Details solve = point(133, 20).orElseThrow();
    assertEquals("solve", solve.title());
    assertEquals(List.of(30, 33, 9), lines(solve));
    assertEquals(new Drawable.Span(0, 0, 400 * MS, Drawable.Span.IN_ROW), solve.drawable());
    assertEquals(List.of(21, 9), lines(point(477, 20).orElseThrow()));
    assertEquals(List.of(25, 9), lines(point(633, 20).orElseThrow()));
    assertEquals("output", point(833, 12).orElseThrow().title());
    assertEquals(WRITE, point(833, 25).orElseThrow().title());
    assertFalse(point(933, 20).isPresent());
  }

  private List<String> matches(SearchCriteria criteria, boolean forward, int count)
      throws IOException {
    List<String> found = new ArrayList<>();
    SearchPosition at = SearchPosition.before(forward ? 0 : 1000 * MS);
    while (found.size() < count
        && ask(new FindMatch(criteria, LookSettings.of(look), at, forward))
            instanceof SearchResult.Match match) {
      at = match.position();
      found.add(match.details().title() + " " + at.timeline() + " " + at.start() / MS);
    }
    return found;
  }

  @Test
  void searchesFindCallsAndSamples() throws IOException {
    open(SampledTimelineTest::run);
    SearchCriteria named = SearchCriteria.parse("SOLV", "", "", "", "");
    assertEquals(List.of("solve 0 0", "solve 1 0", "solve 0 0"), matches(named, true, 3));
    SearchCriteria function = SearchCriteria.NONE.withCode(CodeFilter.ofFunction("exchange"));
    assertEquals(
        List.of("exchange 0 450", "MPI_Send 0 400", "exchange 0 450"), matches(function, false, 3));
    SearchCriteria line = SearchCriteria.NONE.withCode(CodeFilter.ofLine("/src/app.c", 21));
    assertEquals(List.of("MPI_Send 0 400", "MPI_Send 0 400"), matches(line, true, 2));
    Details longest =
        ask(new FindLongestRun(Scope.WHOLE, Set.of("solve"), plainLook())).orElseThrow();
    assertEquals(400 * MS, longest.drawable().end());

    look = look.seeking(named);
    FrameImage image = draw();
    assertEquals(0xffe600, pixel(image, 133, 4));
    assertNotEquals(0xffe600, pixel(image, 633, 4));
    look = look.with(look.functions().withAll(choice -> choice.withSearchable(false)));
    assertEquals(List.of(), matches(named, true, 1));
  }

  @Test
  void theLegendSumsFunctionsAndRemembersThem() throws IOException {
    open(SampledTimelineTest::run);
    Map<String, List<Long>> times =
        ask(new SumLegend(Scope.of(new TimeRange(0, 440 * MS)), "", Set.of()))
            .functions()
            .costliest()
            .stream()
            .collect(
                Collectors.toMap(
                    FunctionTimes.Entry::name,
                    entry -> List.of(entry.exclusive() / MS, entry.inclusive() / MS)));
    assertEquals(
        Map.of(
            "solve",
            List.of(600L, 600L),
            "main",
            List.of(0L, 640L),
            "exchange",
            List.of(0L, 40L),
            FunctionColors.IDLE,
            List.of(240L, 240L)),
        times);
    assertEquals(
        1, ask(new SumLegend(Scope.WHOLE, "SOL", Set.of())).functions().costliest().size());

    assertEquals(2000.0 * MS, Scope.WHOLE.capacity(trace.overview()));

    LegendSums sums = ask(new SumLegend(Scope.WHOLE, "", Set.of()));
    List<LegendLine> lines =
        new LegendListing("exch", LegendGrouping.NONE, LegendColumn.SHARE, false)
            .lines(
                new LegendFigures(trace.overview(), Scope.WHOLE, sums.tallies(), sums.functions()),
                look);
    assertEquals("≈ 250 ms", LegendColumn.EXCLUSIVE.text(lines.get(0)));
    assertTrue(
        LegendCsv.of(lines, look).contains("exchange,,0.350000000,0.250000000,function,0.125"));

    Look changed = look.withAll(choice -> choice.withVisible(false));
    changed =
        changed.with(
            changed
                .functions()
                .with(List.of("solve"), choice -> choice.withVisible(true).withColor(7)));
    Path file = folder.resolve("saved.legend.json");
    LegendProfileFile.write(file, LegendProfile.of(changed));
    Look restored = LegendProfileFile.read(file).applyTo(look);
    assertEquals(7, restored.functionColor("solve"));
    assertTrue(restored.functions().of("solve").visible());
    assertFalse(restored.functions().of("main").visible());
  }
}
