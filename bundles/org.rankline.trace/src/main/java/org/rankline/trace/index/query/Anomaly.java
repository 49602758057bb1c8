package org.rankline.trace.index.query;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;

/** A kind of thing that a sound trace does not have, to be counted and stepped through. */
public record Anomaly(String counted, DrawableKind kind, Predicate<Cursor> test) {
  /** Those that the trace has. */
  public static List<Anomaly> in(Overview overview) {
    List<Anomaly> found = new ArrayList<>();
    for (Oddity oddity : Oddity.values()) {
      long count = overview.oddities().getOrDefault(oddity, 0L);
      if (count > 0) {
        found.add(
            new Anomaly(oddity.counted(count), DrawableKind.LOOSE, at -> at.oddity() == oddity));
      }
    }
    if (overview.backwardArrows() > 0) {
      found.add(new Anomaly(overview.backwardWarning(), DrawableKind.ARROWS, Cursor::isBackward));
    }
    return found;
  }

  /** A finder of its instances on every timeline. */
  public DrawableFinder finder(Query query) {
    BitSet all = new BitSet();
    all.set(0, query.overview().timelines().size());
    return new DrawableFinder(query, all, Set.of(kind), test);
  }
}
