package org.rankline.trace.index.query;

import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** A timeline's samples or its states, in the order of their starts, as times of contexts. */
sealed interface ContextRecords {
  /** Takes one sample, or one state that has a site. */
  interface Visitor {
    void accept(int context, int category, long start, long end);
  }

  long count();

  /** About how many begin in the range. */
  long countIn(TimeRange range);

  /** Visits those from one position up to another. */
  void visit(long from, long to, Visitor visitor);

  /** Visits at least those that meet the range. */
  void visit(TimeRange range, Visitor visitor);

  /** A timeline's samples. */
  record OfSamples(Samples samples) implements ContextRecords {
    @Override
    public long count() {
      return samples.count();
    }

    @Override
    public long countIn(TimeRange range) {
      return samples.firstEndingAfter(range.to()) - samples.firstEndingAfter(range.from());
    }

    @Override
    public void visit(long from, long to, Visitor visitor) {
      for (long i = from; i < to; i++) {
        visitor.accept(samples.context(i), ContextTimes.SAMPLES, samples.start(i), samples.time(i));
      }
    }

    @Override
    public void visit(TimeRange range, Visitor visitor) {
      long end = Math.min(count(), samples.firstEndingAfter(range.to()) + 1L);
      visit(samples.firstEndingAfter(range.from()), end, visitor);
    }
  }

  /** A timeline's finished states. */
  record OfStates(Query query, int timeline) implements ContextRecords {
    @Override
    public long count() {
      return query.count(timeline, DrawableKind.STATES);
    }

    @Override
    public long countIn(TimeRange range) {
      Cursor states = query.cursor(timeline, DrawableKind.STATES, range);
      return states.startsBefore(range.to()) - states.startsBefore(range.from());
    }

    @Override
    public void visit(long from, long to, Visitor visitor) {
      Cursor state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
      for (long i = from; i < to; i++) {
        state.stepTo(i);
        give(state, visitor);
      }
    }

    @Override
    public void visit(TimeRange range, Visitor visitor) {
      for (Cursor state = query.cursor(timeline, DrawableKind.STATES, range); state.next(); ) {
        give(state, visitor);
      }
    }

    private static void give(Cursor state, Visitor visitor) {
      int site = state.site();
      if (site != 0) {
        visitor.accept(site, state.category(), state.start(), state.end());
      }
    }
  }
}
