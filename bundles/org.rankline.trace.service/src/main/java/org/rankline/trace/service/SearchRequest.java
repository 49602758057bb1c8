package org.rankline.trace.service;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.SearchCriteria;
import org.rankline.trace.service.search.Anomaly;
import org.rankline.trace.service.search.SearchPosition;
import org.rankline.trace.service.search.SearchResult;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.Scope;

/** Requests that find and list drawables. */
public sealed interface SearchRequest<A> extends Request<A> {
  /** The nearest match after or before a position; past the trace's end it goes on at the other. */
  record FindMatch(SearchCriteria criteria, LookSettings look, SearchPosition from, boolean forward)
      implements SearchRequest<SearchResult> {}

  /** The same for an anomaly. */
  record FindAnomaly(Anomaly anomaly, LookSettings look, SearchPosition from, boolean forward)
      implements SearchRequest<SearchResult> {}

  /** The drawable of these categories that has most time in the scope. */
  record FindLongest(Scope scope, BitSet categories) implements SearchRequest<Optional<Drawable>> {}

  /** The longest run of samples in one of these functions, in the scope. */
  record FindLongestRun(Scope scope, Set<String> functions, LookSettings look)
      implements SearchRequest<Optional<Details>> {}

  /** The first message in the range that passes the filter, of the lowest sender that has one. */
  record FindMessage(ArrowFilter filter, TimeRange range)
      implements SearchRequest<Optional<Drawable.Arrow>> {}

  /** How many drawables have time in the scope. */
  record CountDrawables(Scope scope) implements SearchRequest<Long> {}

  /** Up to so many of them, by start, from this number on. */
  record ListDrawables(Scope scope, long first, int most)
      implements SearchRequest<List<Drawable>> {}

  /** The number of one of them, or -1. */
  record LocateDrawable(Scope scope, Drawable drawable) implements SearchRequest<Long> {}
}
