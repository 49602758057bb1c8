package org.rankline.trace.analysis.clock;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.index.open.Retiming;
import org.rankline.trace.index.query.Query;

/** Runs the steps of a repair, once, when their result is first wanted. */
final class Solver implements Closeable {
  private final Query query;
  private final Progress progress;
  private Points points;
  private Clocks clocks;
  private Repair repair;

  Solver(Query query, Progress progress) {
    this.query = query;
    this.progress = progress;
  }

  Repair repair() throws IOException {
    if (repair == null) {
      repair = solve();
    }
    return repair;
  }

  /** Good until this is closed. */
  Retiming retiming() throws IOException {
    repair();
    return clocks;
  }

  private Repair solve() throws IOException {
    try (Links links = Links.of(query, Analysis.NO_ROOT, new ProgressShare(progress, 0, 0.5))) {
      long violations = query.overview().backwardArrows() + links.collectives().violations();
      if (violations == 0) {
        return new Repair(0, 0, 0, 0);
      }
      int[] byHost = SharedClocks.byHost(query.overview());
      int[] declared = SharedClocks.declared(query.overview());
      Repair found = solve(links, byHost, violations);
      // Some tracers, such as EZTrace, count each process's time from its own start.
      return found.violationsAfter() == 0 || Arrays.equals(byHost, declared)
          ? found
          : solve(links, declared, violations);
    }
  }

  private Repair solve(Links links, int[] clockOf, long violations) throws IOException {
    close();
    points = new Points(query, links, clockOf);
    points.fill(links, new ProgressShare(progress, 0.5, 0.65));
    return solve(violations);
  }

  private Repair solve(long violations) {
    long[] offsets = Offsets.of(points, progress);
    progress.report("", 0.75);
    long dropped = new ForwardPass(points, offsets, progress).run();
    if (dropped > 0) {
      // The wrong pairs have had a say in the offsets.
      offsets = Offsets.of(points, progress);
      dropped += new ForwardPass(points, offsets, progress).run();
    }
    progress.report("", 0.9);
    clocks = new Clocks(points, offsets);
    clocks.spreadJumps(progress);
    return clocks.sumUp(violations, dropped, progress);
  }

  @Override
  public void close() throws IOException {
    if (points != null) {
      points.close();
      points = null;
    }
  }
}
