package org.rankline.trace.render.painter;

import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.render.filter.SearchCriteria;

/**
 * Criteria applied to one trace, in the categories and functions that are shown and searchable. One
 * thread may use it.
 */
public final class SearchMatcher {
  private final SearchCriteria criteria;
  private final Overview overview;
  private final BitSet categories = new BitSet();
  private final Set<DrawableKind> kinds = EnumSet.noneOf(DrawableKind.class);
  private int leftOut;
  private final Look look;
  private final Stacks stacks;

  /** The contexts that have the wanted code, if any is wanted. */
  private final Optional<BitSet> contexts;

  private final BitSet testedFunctions = new BitSet();
  private final BitSet functions = new BitSet();

  /** A category is found by the user's name for it and by the file's. */
  public SearchMatcher(SearchCriteria criteria, Overview overview, Look look, Stacks stacks) {
    this.look = look;
    this.stacks = stacks;
    contexts =
        Optional.of(criteria.code())
            .filter(code -> !code.equals(CodeFilter.NONE))
            .map(stacks::matching);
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
      if (contexts.isPresent() && category.shape() != Shape.STATE) {
        continue;
      }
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
        && (contexts.isEmpty() || hasCode(at, contexts.get()))
        && (criteria.info().isEmpty() || has(at.info(), criteria.info()));
  }

  /** A region of a trace without stacks has only its name and its first line. */
  private boolean hasCode(Cursor at, BitSet wanted) {
    Category category = overview.categories().get(at.category());
    return criteria.code().matches(category.name(), category.source())
        || category.shape() == Shape.STATE && wanted.get(at.site());
  }

  /** Whether samples can match. They have no info, and no duration of their own. */
  public boolean coversSamples() {
    return overview.samples() > 0
        && criteria.info().isEmpty()
        && criteria.shortest() == 0
        && criteria.longest() == Long.MAX_VALUE;
  }

  /**
   * Whether a sample of this context is a match. Its name is that of the function that colours it.
   */
  public boolean matchesSample(int context) {
    if (context == 0 || contexts.isPresent() && !contexts.get().get(context)) {
      return false;
    }
    int function = stacks.activity(context);
    if (!testedFunctions.get(function)) {
      testedFunctions.set(function);
      String name = stacks.name(function);
      Choice choice = look.functions().of(name);
      if (has(name, criteria.name()) || has(choice.label(), criteria.name())) {
        functions.set(function, choice.visible() && choice.searchable());
        leftOut += functions.get(function) ? 0 : 1;
      }
    }
    return functions.get(function);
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

  /**
   * How many categories, and functions met so far, have the name, but are hidden or not searchable.
   */
  public int leftOut() {
    return leftOut;
  }
}
