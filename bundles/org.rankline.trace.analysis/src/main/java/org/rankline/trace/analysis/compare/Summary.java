package org.rankline.trace.analysis.compare;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;

/**
 * All that a comparison needs of one trace, which may then be closed.
 *
 * @param efficiency that of the run, whose length and ranks it also gives
 * @param waits the sum of each pattern that could be measured
 * @param categories the sum of the states and events of each name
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
    Map<String, Figure> categories,
    boolean stopped,
    List<String> notes) {

  /** Sums up the analysis of the query's trace, whose clock this repair made. */
  public static Summary of(
      String name, Query query, Analysis analysis, Optional<Repair> repair, Progress progress) {
    Overview overview = query.overview();
    return new Summary(
        name,
        overview.format(),
        analysis.efficiency(),
        overview.count(Shape.ARROW),
        overview.arrowBytes(),
        waits(query, analysis, progress),
        categories(overview),
        overview.stopped().isPresent(),
        notes(overview, AnalysisReport.of(analysis, repair)));
  }

  public int ranks() {
    return efficiency.ranks().size();
  }

  private static Map<WaitPattern, Figure> waits(Query query, Analysis analysis, Progress progress) {
    Map<WaitPattern, Figure> waits = new EnumMap<>(WaitPattern.class);
    for (WaitPattern pattern : WaitPattern.values()) {
      if (!analysis.isMissing(pattern)) {
        waits.put(pattern, Figure.ZERO);
      }
    }
    for (WaitTotals.Total total : analysis.totals(query, analysis.run(), Set.of(), progress)) {
      Figure more = new Figure(total.nanos(), total.count(), 0, total.key().atMost());
      waits.computeIfPresent(total.key().pattern(), (pattern, sum) -> sum.plus(more));
    }
    return waits;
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
    notes.addAll(report.notesOnWaits());
    return notes;
  }
}
