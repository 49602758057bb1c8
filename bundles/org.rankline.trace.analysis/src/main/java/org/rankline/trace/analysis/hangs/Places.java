package org.rankline.trace.analysis.hangs;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** Finds where on the timeline some ranks are stuck. */
final class Places {
  private final Query query;
  private final long end;

  Places(Query query) {
    this.query = query;
    Overview overview = query.overview();
    end = overview.jobEnd().orElse(overview.extent().to() - 1);
  }

  /** From when the first of them stood still, to the job's end. */
  @Nullable Place of(List<RankEnd> ranks) {
    return first(ranks).map(rank -> place(rank, since(rank))).orElse(null);
  }

  /** The same for all ranks, pointing at one of those in front. */
  @Nullable Place of(List<RankEnd> front, List<RankEnd> all) {
    return first(front)
        .or(() -> first(all))
        .map(rank -> place(rank, Math.min(since(rank), since(first(all).orElse(rank)))))
        .orElse(null);
  }

  /** The line at which all of them stand; null if they differ, or the trace has none. */
  @Nullable CodePlace code(List<RankEnd> ranks) {
    List<Optional<CodePlace>> lines =
        ranks.stream().map(rank -> query.contexts().place(rank.stack)).distinct().limit(2).toList();
    return lines.size() == 1 ? lines.get(0).orElse(null) : null;
  }

  private static Optional<RankEnd> first(List<RankEnd> ranks) {
    return ranks.stream()
        .filter(rank -> since(rank) != Long.MIN_VALUE)
        .min(Comparator.comparingLong(Places::since));
  }

  private static long since(RankEnd rank) {
    return rank.call().map(call -> call.since).orElse(rank.history.lastCall);
  }

  private @Nullable Place place(RankEnd rank, long from) {
    int timeline = rank.call().map(call -> call.timeline).orElse(rank.timelines.get(0));
    Drawable last = last(timeline);
    return last == null ? null : new Place(last, null, new TimeRange(from, Math.max(from, end)));
  }

  /** The state that never ended, or else the last that did. */
  private @Nullable Drawable last(int timeline) {
    long open = -1;
    Cursor half = query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL);
    while (half.next()) {
      open = half.oddity() == Oddity.UNFINISHED_STATE ? half.position() : open;
    }
    long position = open >= 0 ? open : query.count(timeline, DrawableKind.STATES) - 1;
    if (position < 0) {
      return null;
    }
    Cursor found =
        query.cursor(timeline, open >= 0 ? DrawableKind.LOOSE : DrawableKind.STATES, TimeRange.ALL);
    found.moveTo(position);
    return found.drawable();
  }
}
