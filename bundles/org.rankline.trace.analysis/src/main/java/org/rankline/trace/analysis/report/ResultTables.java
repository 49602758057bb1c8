package org.rankline.trace.analysis.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.waits.WaitTotals.By;
import org.rankline.trace.analysis.waits.WaitTotals.Key;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;

/**
 * The results of an analysis as tables, which need no open query. Times are seconds. The columns
 * are those of the CSV files and JSON members that docs/command-line.md lists.
 */
public final class ResultTables {
  private static final int DECIMALS = 6;

  private ResultTables() {}

  /**
   * Totals of waits, each with the rank that caused most of it and its longest wait.
   *
   * @param by what the totals tell apart
   */
  public static ResultTable measuredWaits(Overview overview, List<Total> totals, Set<By> by) {
    List<String> columns = new ArrayList<>(List.of("pattern"));
    keys(by).map(ResultTables::column).forEach(columns::add);
    Collections.addAll(
        columns, "seconds", "count", "atMost", "cause", "causeSeconds", "worstFrom", "worstTo");
    return ResultTable.of(columns, () -> totals.stream().map(total -> row(overview, total, by)));
  }

  /** The same, and for a pattern that could not be measured a row that says why. */
  public static ResultTable waits(
      Overview overview, AnalysisReport analysis, List<Total> totals, Set<By> by) {
    List<String> columns = new ArrayList<>(measuredWaits(overview, totals, by).columns());
    columns.add("notComputed");
    return ResultTable.of(
        columns,
        () ->
            Stream.concat(
                totals.stream()
                    .map(total -> Arrays.copyOf(row(overview, total, by), columns.size())),
                Arrays.stream(WaitPattern.values())
                    .filter(analysis::isMissing)
                    .map(pattern -> missing(analysis, pattern, columns.size()))));
  }

  private static Stream<By> keys(Set<By> by) {
    return Stream.of(By.RANK, By.REGION, By.CALL).filter(by::contains);
  }

  private static String column(By key) {
    return switch (key) {
      case RANK -> "process";
      case REGION -> "region";
      case CALL, SITE -> "call";
    };
  }

  private static @Nullable Object cell(Overview overview, Key key, By part) {
    return switch (part) {
      case RANK -> key.process();
      case REGION -> key.region() < 0 ? null : overview.categories().get(key.region()).name();
      case CALL, SITE -> overview.categories().get(key.category()).name();
    };
  }

  private static Object[] row(Overview overview, Total total, Set<By> by) {
    List<Object> cells = new ArrayList<>(List.of(total.key().pattern().word()));
    keys(by).forEach(part -> cells.add(cell(overview, total.key(), part)));
    Collections.addAll(
        cells,
        Times.seconds(total.nanos()),
        total.count(),
        total.key().atMost(),
        total.causes().get(0).process(),
        Times.seconds(total.causes().get(0).nanos()),
        Times.seconds(total.worst().enter()),
        Times.seconds(total.worst().until()));
    return cells.toArray();
  }

  private static Object[] missing(AnalysisReport analysis, WaitPattern pattern, int width) {
    Object[] cells = new Object[width];
    cells[0] = pattern.word();
    cells[width - 1] = analysis.whyMissing(pattern);
    return cells;
  }

  /** The name of a category of the critical path, on which time in no state is one too. */
  public static String pathCategory(Overview overview, int category) {
    return CriticalPath.name(overview, category);
  }

  /**
   * The critical path's time by name of category and rank, the longest first.
   *
   * @param parts those of the path, of which each row names its largest
   */
  public static ResultTable path(Overview overview, AnalysisReport analysis, List<PathPart> parts) {
    record Row(String category, int process) {}

    Map<Row, Long> rows = new LinkedHashMap<>();
    for (CriticalPath.Share share : analysis.pathShares()) {
      String name = CriticalPath.name(overview, share.category());
      rows.merge(new Row(name, process(overview, share.timeline())), share.nanos(), Long::sum);
    }
    Map<String, List<PathPart>> byName =
        parts.stream().collect(Collectors.groupingBy(it -> pathCategory(overview, it.category())));
    return ResultTable.of(
        CodeTables.columns(
            List.of("category", "process", "seconds", "estimated"), CodeTables.PLACE),
        () ->
            rows.entrySet().stream()
                .sorted(Map.Entry.<Row, Long>comparingByValue().reversed())
                .map(
                    entry -> {
                      Row row = entry.getKey();
                      Object[] cells = {
                        row.category,
                        row.process,
                        Times.seconds(entry.getValue()),
                        analysis.pathEstimated()
                      };
                      return CodeTables.joined(
                          cells,
                          CodeTables.dearest(
                              byName.getOrDefault(row.category, List.of()).stream(),
                              part -> part.byProcess().getOrDefault(row.process, 0L)));
                    }));
  }

  /**
   * The critical path's time by category, and how much of that is imbalance.
   *
   * @param parts those of the path, of which each row names that with the most imbalance
   */
  public static ResultTable pathLoads(
      Overview overview,
      AnalysisReport analysis,
      List<CriticalPath.Load> loads,
      List<PathPart> parts) {
    return ResultTable.of(
        CodeTables.columns(
            List.of("category", "seconds", "imbalance", "estimated"), CodeTables.PLACE),
        () -> loads.stream().map(load -> loadRow(overview, analysis, load, parts)));
  }

  private static Object[] loadRow(
      Overview overview, AnalysisReport analysis, CriticalPath.Load load, List<PathPart> parts) {
    Object[] cells = {
      CriticalPath.name(overview, load.category()),
      Times.seconds(load.nanos()),
      Times.seconds(load.imbalance()),
      analysis.pathEstimated()
    };
    Stream<PathPart> own = parts.stream().filter(part -> part.category() == load.category());
    return CodeTables.joined(cells, CodeTables.dearest(own, PathPart::imbalance));
  }

  /** One row: the three efficiencies, their span, and whether they are estimates. */
  public static ResultTable efficiency(Efficiency efficiency) {
    Object[] row = {
      ratio(efficiency.parallel()),
      ratio(efficiency.loadBalance()),
      ratio(efficiency.communication()),
      Times.seconds(efficiency.range().from()),
      Times.seconds(efficiency.range().to()),
      Times.seconds(efficiency.span().paused()),
      !efficiency.estimates().isEmpty(),
      why(efficiency.estimates())
    };
    return new ResultTable(
        List.of(
            "parallel",
            "loadBalance",
            "communication",
            "from",
            "to",
            "paused",
            "estimated",
            "whyEstimated"),
        Collections.singletonList(row));
  }

  /** Why a figure is an estimate, as a cell: null if it is exact. */
  public static @Nullable String why(Set<Estimate> estimates) {
    return estimates.isEmpty() ? null : Estimate.describe(estimates);
  }

  /** How each rank spent the range. */
  public static ResultTable ranks(Efficiency efficiency) {
    return ResultTable.of(
        List.of("process", "useful", "waiting", "mpi", "tracer", "offCore", "idle"),
        () ->
            efficiency.ranks().stream()
                .map(
                    rank ->
                        new Object[] {
                          rank.process(),
                          Times.seconds(rank.useful()),
                          Times.seconds(rank.waiting()),
                          Times.seconds(rank.mpi()),
                          Times.seconds(rank.tracer()),
                          Times.seconds(rank.offCore()),
                          Times.seconds(rank.idle())
                        }));
  }

  /** A ratio as a cell: six decimals, or null where it is undefined. */
  public static @Nullable BigDecimal ratio(OptionalDouble ratio) {
    return ratio.isPresent() && Double.isFinite(ratio.getAsDouble())
        ? BigDecimal.valueOf(ratio.getAsDouble()).setScale(DECIMALS, RoundingMode.HALF_EVEN)
        : null;
  }

  static int process(Overview overview, int timeline) {
    return overview.timelines().get(timeline).process();
  }
}
