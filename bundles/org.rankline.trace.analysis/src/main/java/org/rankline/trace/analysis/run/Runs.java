package org.rankline.trace.analysis.run;

import java.util.List;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/**
 * The runs of a trace: one, unless a script started several programs in turn.
 *
 * @param all in order of time
 * @param main the one that a report covers unless a range asks for another
 */
public record Runs(List<Run> all, Run main) {
  public static Runs of(Query query, Lifetimes lifetimes) {
    Ranks ranks = new Ranks(query.overview());
    List<Stage> stages = Stage.all(query.overview(), ranks, lifetimes);
    if (stages.size() < 2) {
      Run only = Run.of(query, ranks, lifetimes, List.of());
      return new Runs(List.of(only), only);
    }
    List<Run> all =
        stages.stream()
            .map(own -> stages.stream().filter(stage -> !stage.equals(own)).toList())
            .map(others -> Run.of(query, ranks, lifetimes, others))
            .toList();
    return new Runs(all, all.get(stages.indexOf(Stage.main(stages))));
  }

  /** The main run if the range holds it or meets none, and else the one that it has most of. */
  public Run in(TimeRange range) {
    if (range.from() <= main.range().from() && range.to() >= main.range().to()) {
      return main;
    }
    Run best = main;
    for (Run run : all) {
      if (Span.clamp(range, run.range()).length() > Span.clamp(range, best.range()).length()) {
        best = run;
      }
    }
    return best;
  }

  /** What figures for this range cover. */
  public Span span(TimeRange range) {
    return in(range).span().cut(range);
  }
}
