package org.rankline.trace.analysis.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * What one trace has at one line of its program.
 *
 * @param call the MPI call that waits there; empty for sampled work
 * @param figure has a place
 */
public record LineFigure(String call, Figure figure) {
  private static final double DEVIATIONS = 1.96;

  /** What two traces are matched by. It has no line, since an edit between them moves those. */
  record Key(String call, String function, String fileName) {
    /** Such as {@code solve} or {@code MPI_Recv in solve}. */
    String name() {
      return call.isEmpty() ? function : call + " in " + function;
    }
  }

  /** The samples' time by the program's own lines, without the spinning of idle threads. */
  static List<LineFigure> ofSamples(Query query, Progress progress) {
    ContextTimes times = new ContextTimes();
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      progress.checkCancelled();
      query.addContextTimes(timeline, TimeRange.ALL, times);
    }
    Contexts contexts = query.contexts();
    Map<CodePlace, Figure> sums = new HashMap<>();
    times.forEach(
        (context, category, nanos, count) -> {
          if (category == ContextTimes.SAMPLES
              && context != 0
              && contexts.frame(context).kind() != Frame.Kind.IDLE) {
            CodePlace place = contexts.place(context).orElseThrow();
            double margin = DEVIATIONS * nanos / Math.sqrt(Math.max(1, count));
            sums.merge(place, new Figure(nanos, 0, 0, false, margin, place), Figure::plus);
          }
        });
    return sums.values().stream().map(figure -> new LineFigure("", figure)).toList();
  }

  /** The waiting at each call site, of totals by site. */
  static List<LineFigure> ofWaits(Overview overview, List<WaitTotals.Total> totals) {
    Map<CallSite, Figure> sums = new HashMap<>();
    for (WaitTotals.Total total : totals) {
      if (total.site() != null) {
        Figure figure = new Figure(total.nanos(), total.count(), 0, total.key().atMost());
        String call = overview.categories().get(total.key().category()).name();
        sums.merge(new CallSite(call, total.site()), figure.at(total.site()), Figure::plus);
      }
    }
    List<LineFigure> lines = new ArrayList<>();
    sums.forEach((site, figure) -> lines.add(new LineFigure(site.call(), figure)));
    return lines;
  }

  /** The functions that lack a file in either trace, and so are matched by name alone. */
  static Set<String> withoutFiles(List<LineFigure> one, List<LineFigure> other) {
    return Stream.concat(one.stream(), other.stream())
        .map(line -> line.figure.place())
        .filter(place -> place.source().file().isEmpty())
        .map(CodePlace::function)
        .collect(Collectors.toSet());
  }

  /** The sum of each function, at its costliest line. */
  static Map<Key, Figure> byFunction(List<LineFigure> lines, Set<String> withoutFiles) {
    Comparator<LineFigure> largestFirst = Comparator.comparingDouble(line -> -line.figure.value());
    Map<Key, Figure> sums = new HashMap<>();
    lines.stream()
        .sorted(largestFirst.thenComparing(line -> line.figure.place().toString()))
        .forEachOrdered(line -> sums.merge(line.key(withoutFiles), line.figure, Figure::plus));
    return sums;
  }

  private Key key(Set<String> withoutFiles) {
    CodePlace place = figure.place();
    String file = withoutFiles.contains(place.function()) ? "" : place.source().file();
    return new Key(call, place.function(), new SourceLine(file, 0).brief());
  }
}
