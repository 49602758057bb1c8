package org.rankline.trace.render.painter;

import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.Category;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.filter.SearchCriteria;

/** Criteria applied to one trace, in the categories that are shown and searchable. Immutable. */
public final class SearchMatcher {
  private final SearchCriteria criteria;
  private final Overview overview;
  private final BitSet categories = new BitSet();
  private final Set<DrawableKind> kinds = EnumSet.noneOf(DrawableKind.class);
  private int leftOut;

  /** A category is found by the user's name for it and by the file's. */
  public SearchMatcher(SearchCriteria criteria, Overview overview, Look look) {
    this.criteria = criteria;
    this.overview = overview;
    for (int i = 0; i < overview.categories().size(); i++) {
      Category category = overview.categories().get(i);
      if (!has(look.name(i), criteria.name()) && !has(category.name(), criteria.name())) {
        continue;
      }
      if (look.isHidden(i) || !look.isSearchable(i)) {
        leftOut++;
        continue;
      }
      categories.set(i);
      kinds.add(DrawableKind.LOOSE);
      kinds.add(
          switch (category.shape()) {
            case STATE -> DrawableKind.STATES;
            case EVENT -> DrawableKind.EVENTS;
            case ARROW -> DrawableKind.ARROWS;
          });
    }
  }

  private static boolean has(String text, String part) {
    return text.toLowerCase(Locale.ROOT).contains(part);
  }

  /** Whether this kind of table can hold a match. */
  public boolean covers(DrawableKind kind) {
    return kinds.contains(kind);
  }

  /** Whether this timeline can hold a match. A message counts for its sender. */
  public boolean covers(int timeline) {
    return criteria.hasRank(overview.timelines().get(timeline).process());
  }

  /** Whether the record, of a timeline that is covered, is a match. */
  public boolean matches(Cursor at) {
    long length = at.end() - at.start();
    return categories.get(at.category())
        && length >= criteria.shortest()
        && length <= criteria.longest()
        && (criteria.info().isEmpty() || has(at.info(), criteria.info()));
  }

  /** The kinds of table that can hold a match. */
  public Set<DrawableKind> kinds() {
    return Collections.unmodifiableSet(kinds);
  }

  /** The timelines that can hold a match. */
  public BitSet timelines() {
    BitSet timelines = new BitSet();
    IntStream.range(0, overview.timelines().size()).filter(this::covers).forEach(timelines::set);
    return timelines;
  }

  /** Whether a shown and searchable category has the name. */
  public boolean hasCategories() {
    return !categories.isEmpty();
  }

  /** How many categories have the name, but are hidden or not searchable. */
  public int leftOut() {
    return leftOut;
  }
}
