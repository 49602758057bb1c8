package org.rankline.trace.service.legend;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rankline.trace.Category;
import org.rankline.trace.model.Tally;
import org.rankline.trace.render.Look;

/**
 * Which lines the legend has, and in which order.
 *
 * @param filter words, of which the user's or the file's name must hold one, in any letter case
 */
public record LegendListing(
    String filter, LegendGrouping grouping, LegendColumn order, boolean reversed) {
  /** The lines, each heading before its members. */
  public List<LegendLine> lines(LegendFigures figures, Look look) {
    Predicate<String> wanted = matcher(filter);
    double capacity = figures.scope().capacity(figures.overview());
    // A timeline that stops early does not say how long the run went on.
    boolean atLeast = figures.scope().isUnderstated(figures.overview());
    boolean unmeasured = atLeast || figures.scope().outlastsTimeline(figures.overview());
    List<LegendLine> lines = new ArrayList<>();
    for (Tally tally : figures.tallies()) {
      Category category = look.categories().get(tally.category());
      String name = look.name(tally.category());
      if (wanted.test(name) || wanted.test(look.ownName(tally.category()))) {
        double share = unmeasured ? Double.NaN : capacity == 0 ? 0 : tally.exclusive() / capacity;
        lines.add(
            new LegendLine(
                name,
                category.shape(),
                tally,
                share,
                atLeast,
                look.isSearchable(tally.category()),
                List.of(),
                Optional.empty()));
      }
    }
    for (FunctionTimes.Entry function : figures.functions().costliest()) {
      if (wanted.test(function.name()) || wanted.test(look.functionName(function.name()))) {
        double share =
            unmeasured ? Double.NaN : capacity == 0 ? 0 : function.exclusive() / capacity;
        // Samples end with the timeline, and have no totals beyond it.
        lines.add(LegendLine.of(function, share, unmeasured, look));
      }
    }
    lines.sort(order.order(reversed));
    return grouping == LegendGrouping.NONE ? lines : grouped(lines, look);
  }

  /** Whether a name passes this filter. */
  public static Predicate<String> matcher(String filter) {
    List<String> words = List.of(filter.strip().toLowerCase(Locale.ROOT).split("\\s+"));
    return filter.isBlank()
        ? name -> true
        : name -> words.stream().anyMatch(name.toLowerCase(Locale.ROOT)::contains);
  }

  private List<LegendLine> grouped(List<LegendLine> lines, Look look) {
    return lines.stream()
        .collect(
            Collectors.groupingBy(
                line ->
                    line.isFunction()
                        ? LegendGrouping.FUNCTIONS
                        : grouping.heading(look.categories().get(line.category())),
                LinkedHashMap::new,
                Collectors.toList()))
        .entrySet()
        .stream()
        .map(group -> LegendLine.heading(group.getKey(), group.getValue()))
        .sorted(order.order(reversed))
        .flatMap(heading -> Stream.concat(Stream.of(heading), heading.members().stream()))
        .toList();
  }
}
