package org.rankline.trace.render.search;

import java.util.BitSet;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.Category;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.DrawableFinder;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Look;

/** Criteria applied to one trace, in the categories that are shown and searchable. Immutable. */
public final class Search {
  private final Criteria criteria;
  private final Overview overview;
  private final BitSet categories = new BitSet();
  private final Set<DrawableKind> kinds = EnumSet.noneOf(DrawableKind.class);
  private int leftOut;

  /** A category is found by the user's name for it and by the file's. */
  public Search(Criteria criteria, Overview overview, Look look) {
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

  public DrawableFinder finder(Query query) {
    return new DrawableFinder(query, timelines(), kinds, this::matches);
  }

  private BitSet timelines() {
    BitSet timelines = new BitSet();
    IntStream.range(0, overview.timelines().size()).filter(this::covers).forEach(timelines::set);
    return timelines;
  }

  /** What to tell the user when nothing was found. */
  public String noMatch() {
    if (timelines().isEmpty()) {
      return "No match: the trace has no such rank";
    }
    if (leftOut > 0) {
      return "No match; the legend hides "
          + leftOut
          + (leftOut == 1 ? " category or excludes it" : " categories or excludes them")
          + " from the search";
    }
    return categories.isEmpty()
        ? "No match: no category has this name"
        : "No match in the whole trace";
  }
}
