package org.rankline.trace.analysis.compare;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.messages.Flow;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.messages.Traffic;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.Times;

/**
 * All that a comparison needs of one trace, which may then be closed.
 *
 * @param efficiency that of the run, whose length and ranks it also gives
 * @param waits the sum of the exact waits of each pattern that could be measured
 * @param bounds the sum of the upper bounds of each pattern that has any
 * @param categories the sum of the states and events of each name
 * @param work the sampled time by line; empty if the trace has no samples
 * @param sites the waiting by call site; empty if the trace has no call sites
 * @param stopped whether its timeline stops early, so that only the categories cover the whole run
 * @param notes what limits these figures
 */
public record Summary(
    String name,
    String format,
    Efficiency efficiency,
    long messages,
    long bytes,
    Map<WaitPattern, Figure> waits,
    Map<WaitPattern, Figure> bounds,
    Map<String, Figure> categories,
    Optional<List<LineFigure>> work,
    Optional<List<LineFigure>> sites,
    boolean stopped,
    List<String> notes) {

  /** Sums up the analysis of the query's trace, whose clock this repair made. */
  public static Summary of(
      String name, Query query, Analysis analysis, Optional<Repair> repair, Progress progress)
      throws IOException {
    Overview overview = query.overview();
    MessageScope scope = MessageScope.of(analysis.span().programs());
    Flow sent = Traffic.of(query, scope, false, progress).total();
    List<WaitTotals.Total> totals = analysis.totals(query, analysis.run(), Set.of(), progress);
    List<LineFigure> work = overview.samples() > 0 ? LineFigure.ofSamples(query, progress) : null;
    List<LineFigure> sites =
        overview.has(Capability.CALL_SITES) && !query.contexts().isEmpty()
            ? LineFigure.ofWaits(
                overview,
                analysis.totals(query, analysis.run(), Set.of(WaitTotals.By.SITE), progress))
            : null;
    return new Summary(
        name,
        overview.format(),
        analysis.efficiency(),
        sent.count(),
        sent.bytes(),
        waits(analysis, totals),
        sums(totals, true),
        categories(overview),
        Optional.ofNullable(work),
        Optional.ofNullable(sites),
        overview.stopped().isPresent(),
        notes(overview, AnalysisReport.of(analysis, repair)));
  }

  public int ranks() {
    return efficiency.ranks().size();
  }

  private static Map<WaitPattern, Figure> waits(Analysis analysis, List<WaitTotals.Total> totals) {
    Map<WaitPattern, Figure> waits = sums(totals, false);
    Arrays.stream(WaitPattern.values()).forEach(pattern -> waits.putIfAbsent(pattern, Figure.ZERO));
    waits.keySet().removeIf(analysis::isMissing);
    return waits;
  }

  private static Map<WaitPattern, Figure> sums(List<WaitTotals.Total> totals, boolean atMost) {
    Map<WaitPattern, Figure> sums = new EnumMap<>(WaitPattern.class);
    for (WaitTotals.Total total : totals) {
      if (total.key().atMost() == atMost) {
        Figure more = new Figure(total.nanos(), total.count(), 0, atMost);
        sums.merge(total.key().pattern(), more, Figure::plus);
      }
    }
    return sums;
  }

  private static Map<String, Figure> categories(Overview overview) {
    Map<String, Figure> categories = new HashMap<>();
    for (Tally tally : overview.totals()) {
      Category category = overview.categories().get(tally.category());
      if (category.shape() != Shape.ARROW && tally.count() > 0) {
        Figure figure = new Figure(tally.exclusive(), tally.count(), tally.inclusive(), false);
        categories.merge(category.name(), figure, Figure::plus);
      }
    }
    return categories;
  }

  private static List<String> notes(Overview overview, AnalysisReport report) {
    List<String> notes = new ArrayList<>(overview.damage());
    report.repair().map(Repair::describe).ifPresent(notes::add);
    report.clockWarning().map(text -> "Beware: " + text + ".").ifPresent(notes::add);
    Efficiency efficiency = report.efficiency();
    if (efficiency.span().paused() > 0) {
      notes.add(
          "The run's length leaves out pauses of "
              + Times.duration(efficiency.span().paused())
              + ".");
    }
    if (!efficiency.estimates().isEmpty()) {
      notes.add(
          "The efficiencies are estimates: " + Estimate.describe(efficiency.estimates()) + ".");
    }
    notes.addAll(report.notesOnWaits());
    return notes;
  }
}
