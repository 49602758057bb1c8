package org.rankline.trace.analysis.clock;

import org.rankline.core.Progress;

/** The progress of one part of a repair, as a stretch of the whole's. */
record ProgressShare(Progress whole, double from, double to) implements Progress {
  @Override
  public void report(String phase, double fraction) {
    whole.report("Repairing the clocks", from + fraction * (to - from));
  }

  @Override
  public boolean isCancelled() {
    return whole.isCancelled();
  }
}
