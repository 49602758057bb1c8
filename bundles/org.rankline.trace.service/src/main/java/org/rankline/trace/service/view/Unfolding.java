package org.rankline.trace.service.view;

import java.util.BitSet;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.filter.NumberList;

/**
 * Which rows show their stacks and counters.
 *
 * @param timelines those whose rows are unfolded
 * @param allCounters whether counters show beneath folded rows too
 */
public record Unfolding(NumberList timelines, boolean allCounters) {
  public static final Unfolding NONE = new Unfolding(NumberList.EMPTY, false);

  /** Unfolds these timelines too, or folds them. */
  public Unfolding with(BitSet which, boolean unfolded, Overview overview) {
    BitSet all = timelines.setBelow(overview.timelines().size());
    which.stream().forEach(timeline -> all.set(timeline, unfolded));
    return new Unfolding(NumberList.of(all.stream()), allCounters);
  }

  public Unfolding withAllCounters(boolean shown) {
    return new Unfolding(timelines, shown);
  }
}
