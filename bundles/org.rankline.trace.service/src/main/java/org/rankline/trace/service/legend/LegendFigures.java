package org.rankline.trace.service.legend;

import java.util.List;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.service.view.Scope;

/** The exact tally of every category over a scope. */
public record LegendFigures(Overview overview, Scope scope, List<Tally> tallies) {
  /** Those of the whole trace, which need no query. */
  public static LegendFigures whole(Overview overview) {
    return new LegendFigures(overview, Scope.WHOLE, overview.totals());
  }
}
