package org.rankline.trace.service.navigation;

import java.util.Comparator;
import org.rankline.trace.model.TimeRange;

/** A note on a stretch of time, or with an empty range on an instant. */
public record Bookmark(TimeRange range, String note) {
  public static final Comparator<Bookmark> ORDER =
      Comparator.comparingLong((Bookmark mark) -> mark.range.from())
          .thenComparingLong(mark -> mark.range.to())
          .thenComparing(Bookmark::note);
}
