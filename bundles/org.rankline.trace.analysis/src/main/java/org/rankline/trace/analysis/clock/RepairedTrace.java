package org.rankline.trace.analysis.clock;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;

/**
 * A trace on clocks that agree. It has an index of its own, with the recorded trace's timelines and
 * categories, so whatever works on a trace works on it. Either may be closed before the other.
 */
public final class RepairedTrace implements AutoCloseable {
  /** Raise its number with any change to the times that a repair gives: they are cached. */
  private static final String NAME = "repaired4";

  /** The part of the work that comes before the second index, roughly. */
  private static final double SOLVING_SHARE = 0.6;

  private final Trace trace;
  private final Repair repair;

  private RepairedTrace(Trace trace, Repair repair) {
    this.trace = trace;
    this.repair = repair;
  }

  /**
   * Repairs the trace, or finds the repair in the cache. If no time moves, no index is built.
   *
   * @throws IOException if there is no room for the working files or the index
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public static RepairedTrace of(Trace recorded, Progress progress) throws IOException {
    try (Query query = recorded.query();
        Solver solver = new Solver(query, new ProgressShare(progress, 0, SOLVING_SHARE))) {
      MappedLongs words =
          query.derived(
              NAME,
              sink -> {
                Repair found = solver.repair();
                sink.add(found.violationsBefore());
                sink.add(found.violationsAfter());
                sink.add(found.largestShift());
                sink.add(found.droppedEdges());
              });
      Repair repair = new Repair(words.get(0), words.get(1), words.get(2), words.get(3));
      return new RepairedTrace(
          repair.largestShift() == 0
              ? recorded.share()
              : recorded.retimed(
                  NAME, solver::retiming, new ProgressShare(progress, SOLVING_SHARE, 1)),
          repair);
    } catch (InternalError fault) {
      // How Java reports a store to a mapped page that the disk cannot hold.
      throw new IOException("no space left for the working files of the clock repair", fault);
    }
  }

  /** Closing it is the same as closing this. */
  public Trace trace() {
    return trace;
  }

  public Repair repair() {
    return repair;
  }

  @Override
  public void close() {
    trace.close();
  }
}
