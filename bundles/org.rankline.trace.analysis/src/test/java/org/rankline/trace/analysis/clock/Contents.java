package org.rankline.trace.analysis.clock;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/** Reads what the tests compare out of a trace. */
final class Contents {
  private Contents() {}

  static List<Drawable> drawables(Trace trace, int timeline, DrawableKind kind) {
    List<Drawable> found = new ArrayList<>();
    try (Query query = trace.query()) {
      for (Cursor at = query.cursor(timeline, kind, TimeRange.ALL); at.next(); ) {
        found.add(at.drawable());
      }
    }
    return found;
  }

  /** As the analysis counts them. */
  static long violations(Trace trace) throws IOException {
    try (Query query = trace.query()) {
      return Analysis.of(query, Analysis.NO_ROOT, Progress.NONE).clockViolations();
    }
  }
}
