package org.rankline.trace.analysis.table;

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
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.CriticalPath;
import org.rankline.trace.analysis.Efficiency;
import org.rankline.trace.analysis.Finding;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.WaitTotals.By;
import org.rankline.trace.analysis.WaitTotals.Key;
import org.rankline.trace.analysis.WaitTotals.Total;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/**
 * The results of an analysis as tables, which need no open query. Times are seconds. The columns
 * are those of the CSV files and JSON members that docs/command-line.md lists.
 */
public final class Tables {
  private static final int DECIMALS = 6;

  private Tables() {}

  /** The findings, each with the rank and time of its worst instance. */
  public static Table findings(Analysis analysis) {
    return Table.of(
        List.of("kind", "text", "seconds", "share", "atMost", "process", "from", "to", "advice"),
        () -> analysis.findings().stream().map(finding -> row(analysis.overview(), finding)));
  }

  private static Object[] row(Overview overview, Finding finding) {
    TimeRange worst = finding.place() == null ? null : finding.place().range();
    return new Object[] {
      finding.kind(),
      finding.text(),
      Times.seconds(finding.cost()),
      ratio(OptionalDouble.of(finding.share())),
      finding.atMost(),
      worst == null ? null : process(overview, finding.place().victim().timeline()),
      worst == null ? null : Times.seconds(worst.from()),
      worst == null ? null : Times.seconds(worst.to()),
      finding.advice()
    };
  }

  /**
   * Totals of waits, each with the rank that caused most of it and its longest wait.
   *
   * @param by what was given to {@link Analysis#totals}
   */
  public static Table measuredWaits(Overview overview, List<Total> totals, Set<By> by) {
    List<String> columns = new ArrayList<>(List.of("pattern"));
    keys(by).map(Tables::column).forEach(columns::add);
    Collections.addAll(
        columns, "seconds", "count", "atMost", "cause", "causeSeconds", "worstFrom", "worstTo");
    return Table.of(columns, () -> totals.stream().map(total -> row(overview, total, by)));
  }

  /** The same, and for a pattern that could not be measured a row that says why. */
  public static Table waits(Analysis analysis, List<Total> totals, Set<By> by) {
    Overview overview = analysis.overview();
    List<String> columns = new ArrayList<>(measuredWaits(overview, totals, by).columns());
    columns.add("notComputed");
    return Table.of(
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
      case CALL -> "call";
    };
  }

  private static Object cell(Overview overview, Key key, By part) {
    return switch (part) {
      case RANK -> key.process();
      case REGION -> key.region() < 0 ? null : overview.categories().get(key.region()).name();
      case CALL -> overview.categories().get(key.category()).name();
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

  private static Object[] missing(Analysis analysis, WaitPattern pattern, int width) {
    Object[] cells = new Object[width];
    cells[0] = pattern.word();
    cells[width - 1] = whyMissing(analysis, pattern);
    return cells;
  }

  /** Why a pattern was not computed. */
  public static String whyMissing(Analysis analysis, WaitPattern pattern) {
    return analysis.notes().stream()
        .filter(note -> note.missing() && note.patterns().contains(pattern))
        .map(Note::text)
        .collect(Collectors.joining(" "));
  }

  /** The critical path's time by name of category and rank, the longest first. */
  public static Table path(Analysis analysis) {
    record Part(String category, int process) {}

    Overview overview = analysis.overview();
    Map<Part, Long> parts = new LinkedHashMap<>();
    for (CriticalPath.Share share : analysis.path().shares()) {
      String name = CriticalPath.name(overview, share.category());
      parts.merge(new Part(name, process(overview, share.timeline())), share.nanos(), Long::sum);
    }
    return Table.of(
        List.of("category", "process", "seconds"),
        () ->
            parts.entrySet().stream()
                .sorted(Map.Entry.<Part, Long>comparingByValue().reversed())
                .map(
                    part ->
                        new Object[] {
                          part.getKey().category(),
                          part.getKey().process(),
                          Times.seconds(part.getValue())
                        }));
  }

  /** The critical path's time by category, and how much of that is imbalance. */
  public static Table pathLoads(Overview overview, List<CriticalPath.Load> loads) {
    return Table.of(
        List.of("category", "seconds", "imbalance"),
        () ->
            loads.stream()
                .map(
                    load ->
                        new Object[] {
                          CriticalPath.name(overview, load.category()),
                          Times.seconds(load.nanos()),
                          Times.seconds(load.imbalance())
                        }));
  }

  /** One row: the three efficiencies, and their range. */
  public static Table efficiency(Efficiency efficiency) {
    Object[] row = {
      ratio(efficiency.parallel()),
      ratio(efficiency.loadBalance()),
      ratio(efficiency.communication()),
      Times.seconds(efficiency.range().from()),
      Times.seconds(efficiency.range().to())
    };
    return new Table(
        List.of("parallel", "loadBalance", "communication", "from", "to"),
        Collections.singletonList(row));
  }

  /** How each rank spent the range. */
  public static Table ranks(Efficiency efficiency) {
    return Table.of(
        List.of("process", "useful", "waiting", "mpi", "tracer"),
        () ->
            efficiency.ranks().stream()
                .map(
                    rank ->
                        new Object[] {
                          rank.process(),
                          Times.seconds(rank.useful()),
                          Times.seconds(rank.waiting()),
                          Times.seconds(rank.mpi()),
                          Times.seconds(rank.tracer())
                        }));
  }

  /** A ratio as a cell: six decimals, or null where it is undefined. */
  public static BigDecimal ratio(OptionalDouble ratio) {
    return ratio.isPresent() && Double.isFinite(ratio.getAsDouble())
        ? BigDecimal.valueOf(ratio.getAsDouble()).setScale(DECIMALS, RoundingMode.HALF_EVEN)
        : null;
  }

  private static int process(Overview overview, int timeline) {
    return overview.timelines().get(timeline).process();
  }
}
