package org.rankline.trace.render.legend;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** The exact tally of every category over a scope. */
public record Figures(Overview overview, Scope scope, List<Tally> tallies) {
  /** Those of the whole trace, which need no query. */
  public static Figures whole(Overview overview) {
    return new Figures(overview, Scope.WHOLE, overview.totals());
  }

  /** Asks the index. */
  public static Figures of(Query query, Scope scope, Progress progress) {
    Overview overview = query.overview();
    return new Figures(
        overview, scope, query.profile(scope.range(), scope.timelines(overview), progress));
  }

  /** The drawable of these categories that has most time in the scope, if they have any there. */
  public Optional<Drawable> longest(Query query, BitSet categories, Progress progress) {
    return categories.stream()
        .mapToObj(tallies::get)
        .filter(tally -> tally.count() > 0)
        .max(Comparator.comparingLong(Tally::longest))
        .map(tally -> find(query, tally, progress));
  }

  private Drawable find(Query query, Tally tally, Progress progress) {
    DrawableKind kind =
        switch (overview.categories().get(tally.category()).shape()) {
          case STATE -> DrawableKind.STATES;
          case EVENT -> DrawableKind.EVENTS;
          case ARROW -> DrawableKind.ARROWS;
        };
    TimeRange range = scope.range();
    for (int timeline : scope.timelines(overview)) {
      for (Cursor at = query.cursor(timeline, kind, range, tally.longest()); at.next(); ) {
        progress.checkCancelled();
        long inside = Math.min(at.end(), range.to()) - Math.max(at.start(), range.from());
        if (at.category() == tally.category() && inside == tally.longest()) {
          return at.drawable();
        }
      }
    }
    return null;
  }
}
