package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** The waiting that each call path suffered and caused. Only exact waits count. */
final class PathWaits {
  final SparseSums waiting = new SparseSums();
  final SparseSums caused = new SparseSums();

  private final Query query;
  private final Analysis analysis;
  private final CallPaths paths;
  private final Progress progress;

  PathWaits(Query query, Analysis analysis, CallPaths paths, Progress progress) {
    this.query = query;
    this.analysis = analysis;
    this.paths = paths;
    this.progress = progress;
  }

  /** Adds the waits of whole ranks, which these timelines make up. */
  void add(ThreadTimes times, TimeRange range, int[] timelines) throws IOException {
    Set<Integer> ranks =
        Arrays.stream(timelines)
            .mapToObj(timeline -> query.overview().timelines().get(timeline).process())
            .collect(Collectors.toSet());
    if (times.byStacks()) {
      analysis.waitingBySite(
          query,
          range,
          ranks::contains,
          progress,
          (process, site, category, nanos) -> waiting.add(paths.call(site, category), nanos, 0));
    } else {
      Span span = analysis.span(range);
      for (int timeline : timelines) {
        if (span.has(query.overview().timelines().get(timeline).process())) {
          span.parts().forEach(part -> addWithinStates(timeline, part));
        }
      }
    }
    analysis.waitingCaused(
        query,
        range,
        ranks::contains,
        progress,
        (process, context, category, nanos) ->
            caused.add(causePath(times, context, category), nanos, 0));
  }

  private int causePath(ThreadTimes times, int context, int category) {
    if (category < 0) {
      return context != 0 && times.byStacks() ? paths.context(context) : times.uncovered();
    }
    if (!times.byStacks()) {
      return paths.somewhere(category, context);
    }
    return paths.kindOf(category) == Procedure.Kind.REGION
        ? times.uncovered()
        : paths.call(context, category);
  }

  /** Finds each wait's state in one sweep, since a wait knows only its innermost region. */
  private void addWithinStates(int timeline, TimeRange range) {
    progress.checkCancelled();
    Waits waits = analysis.waits();
    StateSweep sweep = new StateSweep(paths::state, (path, nanos, calls) -> {}, range.from());
    Cursor state = query.cursor(timeline, DrawableKind.STATES, range);
    boolean[] more = {state.next()};
    waits.scan(
        timeline,
        range,
        (wait, nanos) -> {
          if (waits.isBound(wait)) {
            return;
          }
          long enter = Math.max(range.from(), waits.enter(wait));
          for (; more[0] && state.start() <= enter; more[0] = state.next()) {
            sweep.enter(state, false);
          }
          sweep.advance(enter);
          waiting.add(sweep.current(), nanos, 0);
        });
  }
}
