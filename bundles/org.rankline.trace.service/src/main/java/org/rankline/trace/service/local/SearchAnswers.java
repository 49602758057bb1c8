package org.rankline.trace.service.local;

import java.io.IOException;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.rankline.core.Progress;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.DrawableFinder;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.painter.ArrowMatcher;
import org.rankline.trace.render.painter.SearchMatcher;
import org.rankline.trace.render.painter.Stacks;
import org.rankline.trace.service.SearchRequest;
import org.rankline.trace.service.SearchRequest.CountDrawables;
import org.rankline.trace.service.SearchRequest.FindAnomaly;
import org.rankline.trace.service.SearchRequest.FindLongest;
import org.rankline.trace.service.SearchRequest.FindLongestRun;
import org.rankline.trace.service.SearchRequest.FindMatch;
import org.rankline.trace.service.SearchRequest.FindMessage;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.SearchRequest.LocateDrawable;
import org.rankline.trace.service.search.SearchPosition;
import org.rankline.trace.service.search.SearchResult;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.Scope;

/** Answers each {@link SearchRequest}, and keeps the pager of the last scope. */
final class SearchAnswers {
  private static final int CHECK_EVERY = 1 << 12;
  private static final String NOWHERE = "No match in the whole trace";

  private final TimelineAnswers timeline;
  private final LastValue<Scope, DrawablePager> pagers = new LastValue<>();

  SearchAnswers(TimelineAnswers timeline) {
    this.timeline = timeline;
  }

  Object answer(SearchRequest<?> request, Query query, Progress progress) throws IOException {
    if (request instanceof FindMatch find) {
      return match(find, query, progress);
    }
    if (request instanceof FindAnomaly find) {
      return anomaly(find, query, progress);
    }
    if (request instanceof FindLongest find) {
      return longest(find, query, progress);
    }
    if (request instanceof FindLongestRun find) {
      return longestRun(find, query, progress);
    }
    if (request instanceof FindMessage find) {
      return message(find, query, progress);
    }
    if (request instanceof CountDrawables count) {
      return pager(count.scope(), query, progress).size();
    }
    if (request instanceof ListDrawables list) {
      return pager(list.scope(), query, progress).page(query, list.first(), list.most(), progress);
    }
    LocateDrawable locate = (LocateDrawable) request;
    return pager(locate.scope(), query, progress).indexOf(query, locate.drawable());
  }

  private DrawablePager pager(Scope scope, Query query, Progress progress) throws IOException {
    return pagers.get(
        scope, () -> new DrawablePager(query, scope.range(), scope.timelines(), progress));
  }

  private SearchResult match(FindMatch find, Query query, Progress progress) throws IOException {
    SearchMatcher matcher =
        new SearchMatcher(
            find.criteria(),
            query.overview(),
            timeline.look(find.look(), query),
            timeline.stacks(query));
    DrawableFinder finder =
        new DrawableFinder(query, matcher.timelines(), matcher.kinds(), matcher::matches);
    Optional<DrawableFinder.Place> found =
        finder.step(place(find.from()), find.forward(), progress);
    SampleFinder samples = new SampleFinder(query, matcher::matchesSample, progress);
    Optional<SearchPosition> run = Optional.empty();
    if (matcher.coversSamples()) {
      SearchPosition otherEnd =
          SearchPosition.before(find.forward() ? Long.MIN_VALUE : Long.MAX_VALUE);
      run =
          samples
              .nearest(matcher.timelines(), find.from(), find.forward())
              .or(() -> samples.nearest(matcher.timelines(), otherEnd, find.forward()));
    }
    if (run.isPresent() && (found.isEmpty() || isNearer(run.get(), position(found.get()), find))) {
      int first = (int) run.get().number();
      return new SearchResult.Match(
          run.get(),
          timeline
              .code(find.look(), query)
              .ofRun(samples.runAt(run.get().timeline(), first), first));
    }
    return found.isEmpty()
        ? new SearchResult.NoMatch(whyNone(matcher, query))
        : describe(found.get(), find.look(), query, progress);
  }

  /** What lies ahead is nearer than what is reached by going round the trace's end. */
  private static boolean isNearer(SearchPosition one, SearchPosition other, FindMatch find) {
    int step = find.forward() ? 1 : -1;
    boolean ahead = step * one.compareTo(find.from()) > 0;
    return ahead == step * other.compareTo(find.from()) > 0
        ? step * one.compareTo(other) < 0
        : ahead;
  }

  private Optional<Details> longestRun(FindLongestRun find, Query query, Progress progress)
      throws IOException {
    Stacks stacks = timeline.stacks(query);
    CodeDetails code = timeline.code(find.look(), query);
    return new SampleFinder(
            query,
            context ->
                context != 0 && find.functions().contains(stacks.name(stacks.activity(context))),
            progress)
        .longest(find.scope().timelines(query.overview()), find.scope().range())
        .map(run -> code.ofRun(run, run.first()));
  }

  private static String whyNone(SearchMatcher matcher, Query query) {
    if (matcher.timelines().isEmpty()) {
      return "No match: the trace has no such rank";
    }
    if (matcher.leftOut() > 0) {
      return "No match; the legend hides "
          + matcher.leftOut()
          + (matcher.leftOut() == 1 ? " category or excludes it" : " categories or excludes them")
          + " from the search";
    }
    if (matcher.hasCategories() || matcher.coversSamples()) {
      return NOWHERE;
    }
    return "No match: no category has this name"
        + (query.overview().samples() > 0 ? ", and samples have no info or duration" : "");
  }

  private SearchResult anomaly(FindAnomaly find, Query query, Progress progress)
      throws IOException {
    Oddity half = find.anomaly().half().orElse(null);
    DrawableFinder finder =
        half == null
            ? new DrawableFinder(
                query, allTimelines(query), Set.of(DrawableKind.ARROWS), Cursor::isBackward)
            : new DrawableFinder(
                query, allTimelines(query), Set.of(DrawableKind.LOOSE), at -> at.oddity() == half);
    Optional<DrawableFinder.Place> found =
        finder.step(place(find.from()), find.forward(), progress);
    return found.isEmpty()
        ? new SearchResult.NoMatch(NOWHERE)
        : describe(found.get(), find.look(), query, progress);
  }

  private static DrawableFinder.Place place(SearchPosition at) {
    boolean sample = at.table() == SampleFinder.TABLE;
    return new DrawableFinder.Place(
        at.start(),
        at.timeline(),
        DrawableKind.values()[sample ? at.table() - 1 : at.table()],
        sample ? Long.MAX_VALUE : at.number());
  }

  private static SearchPosition position(DrawableFinder.Place place) {
    return new SearchPosition(
        place.start(), place.timeline(), place.kind().ordinal(), place.position());
  }

  private SearchResult describe(
      DrawableFinder.Place place, LookSettings look, Query query, Progress progress)
      throws IOException {
    return new SearchResult.Match(
        position(place), timeline.details(place.drawable(query), look, query, progress));
  }

  private static Optional<Drawable> longest(FindLongest find, Query query, Progress progress) {
    // The totals of the whole run may have a longer call that is on no timeline.
    TimeRange range = find.scope().range();
    Scope drawn =
        query.overview().isWhole(range)
            ? new Scope(new TimeRange(range.from(), Limits.TIME), find.scope().timelines())
            : find.scope();
    List<Tally> tallies = ProfileAnswers.profile(query, drawn, progress);
    return find.categories().stream()
        .mapToObj(tallies::get)
        .filter(tally -> tally.count() > 0)
        .max(Comparator.comparingLong(Tally::longest))
        .flatMap(tally -> longest(tally, find.scope(), query, progress));
  }

  private static Optional<Drawable> longest(
      Tally tally, Scope scope, Query query, Progress progress) {
    DrawableKind kind =
        switch (query.overview().categories().get(tally.category()).shape()) {
          case STATE -> DrawableKind.STATES;
          case EVENT -> DrawableKind.EVENTS;
          case ARROW -> DrawableKind.ARROWS;
        };
    TimeRange range = scope.range();
    for (int timeline : scope.timelines(query.overview())) {
      for (Cursor at = query.cursor(timeline, kind, range, tally.longest()); at.next(); ) {
        progress.checkCancelled();
        long inside = Math.min(at.end(), range.to()) - Math.max(at.start(), range.from());
        if (at.category() == tally.category() && inside == tally.longest()) {
          return Optional.of(at.drawable());
        }
      }
    }
    return Optional.empty();
  }

  private static Optional<Drawable> message(FindMessage find, Query query, Progress progress) {
    ArrowMatcher matcher = new ArrowMatcher(find.filter(), query);
    for (int sender : matcher.narrow(allTimelines(query)).stream().toArray()) {
      int seen = 0;
      for (Cursor arrow = query.cursor(sender, DrawableKind.ARROWS, find.range()); arrow.next(); ) {
        if (seen++ % CHECK_EVERY == 0) {
          progress.checkCancelled();
        }
        if (matcher.passes(sender, arrow)) {
          return Optional.of(arrow.drawable());
        }
      }
    }
    return Optional.empty();
  }

  private static BitSet allTimelines(Query query) {
    BitSet all = new BitSet();
    all.set(0, query.overview().timelines().size());
    return all;
  }
}
