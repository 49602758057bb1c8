package org.rankline.trace.service.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.clock.RepairedTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.service.AnalysisRequest.Analyze;
import org.rankline.trace.service.Clock;

/** A trace's index on the recorded clocks and, once that is wanted, the one on the repaired. */
final class ClockChooser {
  private final Trace trace;
  private final List<Path> files;
  private final OpenIndex recorded;
  private @Nullable OpenIndex repaired;
  private boolean closed;

  /** Takes over the trace. */
  ClockChooser(Trace trace, List<Path> files) {
    this.trace = trace;
    this.files = files;
    recorded = new OpenIndex(trace, Optional.empty(), files);
  }

  /** The index of a clock. The assumed root has a say in whether collectives contradict it. */
  OpenIndex choose(Clock clock, int root, Progress progress) throws IOException {
    return clock == Clock.REPAIRED || clock == Clock.AUTO && disagree(root, progress)
        ? repaired(progress)
        : recorded;
  }

  private boolean disagree(int root, Progress progress) throws IOException {
    return trace.overview().backwardArrows() > 0
        || recorded.answer(new Analyze(root), progress).clockViolations() > 0;
  }

  /** Two threads may both repair; neither waits for the other, so both can cancel. */
  private OpenIndex repaired(Progress progress) throws IOException {
    synchronized (this) {
      if (repaired != null) {
        return repaired;
      }
    }
    RepairedTrace made = RepairedTrace.of(trace, progress);
    synchronized (this) {
      if (repaired == null && !closed) {
        repaired = new OpenIndex(made.trace(), Optional.of(made.repair()), files);
        return repaired;
      }
      made.close();
      if (repaired == null) {
        throw new CancellationException();
      }
      return repaired;
    }
  }

  /** Closes both indexes and deletes them. */
  void discard() {
    close();
    trace.discard();
  }

  synchronized void close() {
    closed = true;
    if (repaired != null) {
      repaired.close();
    }
    recorded.close();
  }
}
