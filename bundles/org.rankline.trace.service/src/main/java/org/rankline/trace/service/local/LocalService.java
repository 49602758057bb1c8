package org.rankline.trace.service.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.model.Overview;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.Answer;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.Request;
import org.rankline.trace.service.StaleTraceException;
import org.rankline.trace.service.TraceService;

/** Answers from a trace's indexes, and builds them again if they prove damaged. */
final class LocalService implements TraceService {
  private final Traces traces;
  private final List<Path> files;
  private final Overview overview;
  private final long generation;
  private final boolean whole;

  /** Held while the index is built again, so that one request does it for all. */
  private final Object rebuilding = new Object();

  private volatile ClockChooser indexes;
  private volatile @Nullable DamagedIndexException damage;
  private volatile boolean closed;

  /** Takes over the trace, which is that of these files or, unless {@code whole}, its beginning. */
  LocalService(Traces traces, List<Path> files, Trace trace, long generation, boolean whole) {
    this.traces = traces;
    this.files = List.copyOf(files);
    this.generation = generation;
    this.whole = whole;
    overview = trace.overview();
    indexes = new ClockChooser(trace, this.files);
  }

  @Override
  public <A> Answer<A> ask(Request<A> request, Clock clock, Progress progress) throws IOException {
    boolean complete = whole && overview.facts().complete();
    boolean metDamage = false;
    while (true) {
      ClockChooser used = sound(progress);
      try {
        int root =
            request instanceof AnalysisRequest<A> analysis ? analysis.root() : Analysis.NO_ROOT;
        OpenIndex index = used.choose(clock, root, progress);
        return new Answer<>(index.answer(request, progress), index.clock(), generation, complete);
      } catch (DamagedIndexException e) {
        discard(used, e);
        if (metDamage) {
          throw new IOException(e.getMessage(), e);
        }
        metDamage = true;
      } catch (CancellationException e) {
        // Another request may have discarded the index under this one.
        if (closed || progress.isCancelled() || damage == null && used == indexes) {
          throw e;
        }
      }
    }
  }

  private void discard(ClockChooser damaged, DamagedIndexException cause) {
    synchronized (rebuilding) {
      if (damaged == indexes && damage == null) {
        damage = cause;
        damaged.discard();
      }
    }
  }

  private ClockChooser sound(Progress progress) throws StaleTraceException {
    synchronized (rebuilding) {
      DamagedIndexException found = damage;
      if (found != null && !closed) {
        indexes = new ClockChooser(reopen(found, progress), files);
        damage = null;
        if (closed) {
          indexes.close();
        }
      }
      return indexes;
    }
  }

  /** Callers hold numbers of timelines and categories, so the new index must be like the old. */
  private Trace reopen(DamagedIndexException cause, Progress progress) throws StaleTraceException {
    if (!whole) {
      throw new StaleTraceException(Failures.describe(cause), cause);
    }
    progress.report("Indexing again", 0);
    Trace trace;
    try {
      trace = traces.open(files, progress, Trace::close);
    } catch (IOException e) {
      throw new StaleTraceException(Failures.describe(e), e);
    }
    if (!trace.overview().equals(overview)) {
      trace.close();
      throw new StaleTraceException(
          files.get(0) + ": changed while it was open; open it again", cause);
    }
    return trace;
  }

  @Override
  public void close() {
    closed = true;
    indexes.close();
  }
}
