package org.rankline.trace.service;

import java.util.List;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.chart.RankAmounts;
import org.rankline.trace.service.view.Scope;

/** Requests for the exact time and count of categories. */
public sealed interface ProfileRequest<A> extends Request<A> {
  /** A tally for every category, in their order. */
  record Profile(Scope scope) implements ProfileRequest<List<Tally>> {}

  /** The profile of each rank, in their order. */
  record ProfileByRank(TimeRange range) implements ProfileRequest<List<RankProfile>> {}

  /** The tallies of the categories that a rank's threads have. */
  record RankProfile(int process, List<Tally> tallies) {}

  /** How much of one category each rank has. */
  record CategoryByRank(TimeRange range, int category) implements ProfileRequest<RankAmounts> {}
}
