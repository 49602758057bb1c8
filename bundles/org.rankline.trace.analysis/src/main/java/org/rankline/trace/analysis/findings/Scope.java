package org.rankline.trace.analysis.findings;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Waiting;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** What the findings of one span are made from. */
record Scope(
    Query query, Waits waits, Activities activities, Efficiency efficiency, Progress progress) {
  private static final long LEAST_NANOS = 1_000_000;

  Overview overview() {
    return query.overview();
  }

  Span span() {
    return efficiency.span();
  }

  int process(int timeline) {
    return overview().timelines().get(timeline).process();
  }

  /** As a part of all ranks' time. The threads of a rank can together wait for longer. */
  double share(double nanos) {
    return Math.min(1, nanos / ((double) span().length() * efficiency.ranks().size()));
  }

  boolean matters(double nanos, double leastShare) {
    return nanos >= LEAST_NANOS && share(nanos) >= leastShare;
  }

  Waiting waiting(boolean bounds, Waiting.Filter filter) {
    return new Waiting(overview(), waits, span(), bounds, filter, progress);
  }

  /** The line that made a call; null if the trace does not tell. */
  @Nullable CodePlace site(Drawable call) {
    TimeRange start = new TimeRange(call.start(), call.start() + 1);
    for (Cursor state = query.cursor(call.timeline(), DrawableKind.STATES, start); state.next(); ) {
      if (state.start() == call.start() && state.category() == call.category()) {
        return waits.stacks.place(state.site());
      }
    }
    return null;
  }

  /** Such as "rank 3" or "ranks 1-15". */
  static String ranks(Collection<Integer> processes) {
    return Phrases.ranks(processes.stream().mapToInt(Integer::intValue));
  }
}
