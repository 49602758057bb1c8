package org.rankline.trace.analysis.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;

/** The tables of waits and of the critical path by place in the code. */
public final class CodeTables {
  /** The columns of a place. */
  static final List<String> PLACE = List.of("function", "file", "line");

  /** Those of the call that follows some work. */
  static final List<String> NEXT = List.of("nextCall", "nextFunction", "nextFile", "nextLine");

  /** The waiting at one line's call, of all patterns. */
  public record SiteWaits(CallSite site, boolean atMost, long nanos, long count) {}

  private CodeTables() {}

  /**
   * The longest first, and the bounds after the exact ones.
   *
   * @param totals by site
   */
  public static List<SiteWaits> sites(Overview overview, List<WaitTotals.Total> totals) {
    Map<List<Object>, SiteWaits> sums = new LinkedHashMap<>();
    for (WaitTotals.Total total : totals) {
      String call = overview.categories().get(total.key().category()).name();
      CallSite site = new CallSite(call, total.site());
      boolean atMost = total.key().atMost();
      sums.merge(
          List.of(site, atMost),
          new SiteWaits(site, atMost, total.nanos(), total.count()),
          (one, other) ->
              new SiteWaits(site, atMost, one.nanos + other.nanos, one.count + other.count));
    }
    return sums.values().stream()
        .sorted(Comparator.comparing(SiteWaits::atMost).thenComparingLong(it -> -it.nanos))
        .toList();
  }

  /** A row for each. */
  public static ResultTable waits(List<SiteWaits> sites) {
    return ResultTable.of(
        List.of("call", "function", "file", "line", "seconds", "count", "atMost"),
        () -> sites.stream().map(CodeTables::row));
  }

  private static Object[] row(SiteWaits waits) {
    Object[] start = joined(new Object[] {waits.site.call()}, cells(waits.site.place()));
    return joined(start, Times.seconds(waits.nanos), waits.count, waits.atMost);
  }

  /** The critical path by function or call site. */
  public static ResultTable path(AnalysisReport analysis, List<PathPart> parts) {
    return ResultTable.of(
        columns(
            List.of("category"),
            PLACE,
            List.of("seconds", "imbalance", "margin", "estimated"),
            NEXT),
        () -> parts.stream().map(part -> row(part, analysis.pathEstimated())));
  }

  private static Object[] row(PathPart part, boolean estimated) {
    Object[] figures =
        joined(
            joined(new Object[] {part.activity()}, cells(part)),
            Times.seconds(part.nanos()),
            Times.seconds(part.imbalance()),
            Times.seconds(part.margin()),
            estimated);
    return joined(figures, next(part.activity(), part.next()));
  }

  /** The place of the part that has most of this figure; no place if none has any. */
  static Object[] dearest(Stream<PathPart> parts, ToLongFunction<PathPart> figure) {
    return parts
        .filter(part -> part.line() != null && figure.applyAsLong(part) > 0)
        .max(Comparator.comparingLong(figure))
        .map(CodeTables::cells)
        .orElse(cells((CodePlace) null));
  }

  /** That of its function, or for a call that of the line which made it. */
  private static Object[] cells(PathPart part) {
    CallSite next = part.next();
    return cells(next != null && next.call().equals(part.activity()) ? next.place() : part.code());
  }

  /** One for each of {@link #PLACE}, which is null where it is not known. */
  static Object[] cells(@Nullable CodePlace place) {
    SourceLine source = place == null ? SourceLine.NONE : place.source();
    return new Object[] {
      place == null ? null : place.function(),
      source.file().isEmpty() ? null : source.file(),
      source.line() > 0 ? source.line() : null
    };
  }

  /** One for each of {@link #NEXT}. A call's own time has no next call. */
  static Object[] next(String activity, @Nullable CallSite next) {
    return next == null || next.call().equals(activity)
        ? new Object[NEXT.size()]
        : joined(new Object[] {next.call()}, cells(next.place()));
  }

  @SafeVarargs
  static List<String> columns(List<String>... lists) {
    List<String> all = new ArrayList<>();
    for (List<String> list : lists) {
      all.addAll(list);
    }
    return all;
  }

  static Object[] joined(Object[] first, Object... rest) {
    Object[] all = Arrays.copyOf(first, first.length + rest.length);
    System.arraycopy(rest, 0, all, first.length, rest.length);
    return all;
  }
}
