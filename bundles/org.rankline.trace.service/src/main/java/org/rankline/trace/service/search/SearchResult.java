package org.rankline.trace.service.search;

import org.rankline.trace.service.view.Details;

/** What one step of a search found. */
public sealed interface SearchResult {
  /** A drawable, and the position from which the next step goes on. */
  record Match(SearchPosition position, Details details) implements SearchResult {}

  /** Nothing, for a reason that is told to the user. */
  record NoMatch(String why) implements SearchResult {}
}
