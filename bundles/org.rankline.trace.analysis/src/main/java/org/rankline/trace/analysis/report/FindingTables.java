package org.rankline.trace.analysis.report;

import static org.rankline.trace.analysis.report.CodeTables.joined;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Category;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Cause;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.findings.Finding.Consequence;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/** Findings and causes as tables, in the manner of {@link ResultTables}. */
public final class FindingTables {
  private static final List<String> FINDING =
      List.of(
          "kind",
          "text",
          "seconds",
          "share",
          "atMost",
          "process",
          "from",
          "to",
          "advice",
          "function",
          "file",
          "line");
  private static final List<String> WAIT =
      List.of(
          "pattern",
          "call",
          "text",
          "seconds",
          "atMost",
          "process",
          "from",
          "to",
          "function",
          "file",
          "line");

  /** Where a worst instance is: the timeline of its excess work, or else of what lost the time. */
  public record Worst(int timeline, TimeRange range) {
    /** Empty if the finding has no instance. */
    public static Optional<Worst> of(Finding finding) {
      Chain chain = finding.chain();
      return chain.steps().isEmpty()
          ? of(finding.place())
          : Optional.of(new Worst(chain.steps().get(0).timeline(), chain.range()));
    }

    private static Optional<Worst> of(@Nullable Place place) {
      return place == null || place.victim() == null
          ? Optional.empty()
          : Optional.of(new Worst(place.victim().timeline(), place.range()));
    }
  }

  private FindingTables() {}

  /** The findings, each with the rank and time of its worst instance. */
  public static ResultTable findings(Overview overview, List<Finding> findings) {
    return ResultTable.of(FINDING, () -> findings.stream().map(one -> row(overview, one)));
  }

  /**
   * The same with the ranks to blame, the waits that follow and the chain, which CSV can't hold.
   */
  public static ResultTable tree(Overview overview, List<Finding> findings) {
    return ResultTable.of(
        Stream.concat(FINDING.stream(), Stream.of("processes", "waits", "chain")).toList(),
        () ->
            findings.stream()
                .map(
                    finding ->
                        joined(
                            row(overview, finding),
                            finding.processes(),
                            ResultTable.of(WAIT, () -> waitRows(overview, finding)),
                            chain(overview, finding.chain()))));
  }

  /** The waits that follow from each finding, under its number from 1. */
  public static ResultTable consequences(Overview overview, List<Finding> findings) {
    return ResultTable.of(
        Stream.concat(Stream.of("finding"), WAIT.stream()).toList(),
        () ->
            IntStream.range(0, findings.size())
                .boxed()
                .flatMap(
                    i ->
                        waitRows(overview, findings.get(i))
                            .map(row -> joined(new Object[] {i + 1}, row))));
  }

  /** Waiting by the rank, activity and function that began it. */
  public static ResultTable causes(Overview overview, List<Cause> causes) {
    return ResultTable.of(
        CodeTables.columns(
            List.of("process"),
            CodeTables.PLACE,
            List.of("seconds", "activity", "atMost", "margin"),
            CodeTables.NEXT),
        () -> causes.stream().map(cause -> row(overview, cause)));
  }

  /** A region or a call is its own function. */
  private static Object[] row(Overview overview, Cause cause) {
    CodePlace place = cause.code();
    if (cause.category() >= 0) {
      Category own = overview.categories().get(cause.category());
      CodePlace line = cause.line();
      place = new CodePlace(own.name(), "", line == null ? own.source() : line.source());
    }
    Object[] figures =
        joined(
            joined(new Object[] {cause.process()}, CodeTables.cells(place)),
            Times.seconds(cause.nanos()),
            cause.function(),
            cause.atMost(),
            Times.seconds(cause.margin()));
    return joined(figures, CodeTables.next(cause.function(), cause.next()));
  }

  private static Object[] row(Overview overview, Finding finding) {
    Object[] figures = {
      finding.kind(),
      finding.text(),
      Times.seconds(finding.cost()),
      ResultTables.ratio(OptionalDouble.of(finding.share())),
      finding.atMost()
    };
    Object[] told = joined(joined(figures, cells(overview, Worst.of(finding))), finding.advice());
    return joined(told, CodeTables.cells(finding.code()));
  }

  private static Stream<Object[]> waitRows(Overview overview, Finding finding) {
    return finding.waits().stream().map(wait -> row(overview, wait, finding.atMost()));
  }

  private static Object[] row(Overview overview, Consequence wait, boolean atMost) {
    Object[] figures = {
      wait.pattern().word(), wait.call(), wait.text(), Times.seconds(wait.nanos()), atMost
    };
    return joined(
        joined(figures, cells(overview, Worst.of(wait.place()))), CodeTables.cells(wait.site()));
  }

  private static Object[] cells(Overview overview, Optional<Worst> worst) {
    return worst
        .map(
            at ->
                new Object[] {
                  ResultTables.process(overview, at.timeline()),
                  Times.seconds(at.range().from()),
                  Times.seconds(at.range().to())
                })
        .orElse(new Object[3]);
  }

  private static ResultTable chain(Overview overview, Chain chain) {
    return ResultTable.of(
        List.of("part", "process", "name", "from", "to", "waitsFor", "function", "file", "line"),
        () ->
            chain.steps().stream()
                .map(
                    step ->
                        joined(
                            new Object[] {
                              step.part().name().toLowerCase(Locale.ROOT),
                              ResultTables.process(overview, step.timeline()),
                              step.name(),
                              Times.seconds(step.from()),
                              Times.seconds(step.to()),
                              step.awaited() < 0 ? null : step.awaited()
                            },
                            CodeTables.cells(step.code()))));
  }
}
