package org.rankline.trace.service.legend;

import java.util.List;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.service.view.Scope;

/** The exact tally of every category over a scope, and the estimated times of functions. */
public record LegendFigures(
    Overview overview, Scope scope, List<Tally> tallies, FunctionTimes functions) {
  /** Without functions. */
  public LegendFigures(Overview overview, Scope scope, List<Tally> tallies) {
    this(overview, scope, tallies, FunctionTimes.NONE);
  }

  /** Those of the whole trace, which need no query. */
  public static LegendFigures whole(Overview overview) {
    return new LegendFigures(overview, Scope.WHOLE, overview.totals());
  }

  /** The same with only the counts of messages, for clocks that do not tell how long they took. */
  public LegendFigures withoutMessageTimes() {
    return new LegendFigures(
        overview, scope, tallies.stream().map(this::untimed).toList(), functions);
  }

  private Tally untimed(Tally tally) {
    return overview.categories().get(tally.category()).shape() == Shape.ARROW
        ? new Tally(tally.category(), tally.count(), 0, 0, 0, -1, -1)
        : tally;
  }
}
