package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.calltree.Branches.Branch;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.model.Times;

/**
 * The time of some timelines in a range, by call path. The paths are the call stacks where the
 * trace has samples, and else its nested states. It keeps sums over the ranks, and reads a rank
 * again if there was no room to keep its own. Safe for any thread; each query given to it must be
 * of the same trace.
 */
public final class CallProfile {
  private final int[] timelines;
  private final CallPaths paths;
  private final ThreadTimes times;
  private final KeptTimes kept = new KeptTimes();
  private final PathSums sums;
  private final boolean hasWaits;

  /** Whether the calls that are on no timeline count too. */
  private final boolean hasAllCalls;

  private final Set<Procedure.Kind> atLeast = EnumSet.noneOf(Procedure.Kind.class);
  private final List<String> notes = new ArrayList<>();

  /**
   * Sums up these ascending timelines.
   *
   * @param analysis null to leave waiting out
   */
  public CallProfile(
      Query query, TimeRange range, int[] timelines, @Nullable Analysis analysis, Progress progress)
      throws IOException {
    this.timelines = timelines.clone();
    paths = new CallPaths(query);
    times = new ThreadTimes(query, paths, range, progress);
    SparseSums exact = new SparseSums();
    SparseSums estimated = new SparseSums();
    SparseSums own = new SparseSums();
    for (int timeline : timelines) {
      progress.checkCancelled();
      times.read(
          query,
          timeline,
          (path, nanos, samples, calls) -> {
            (samples > 0 ? estimated : exact).add(path, nanos, samples + calls);
            own.add(path, nanos, 0);
          });
      kept.add(own);
      own.clear();
    }
    hasAllCalls = query.overview().isWhole(range);
    noteTimes(query.overview(), range);
    long period = SamplingPeriod.longest(query);
    hasWaits = analysis != null && areWholeRanks(query.overview());
    if (analysis != null && hasWaits) {
      PathWaits waits = new PathWaits(query, analysis, paths, progress);
      waits.add(times, range, timelines);
      sums = new PathSums(paths, exact, estimated, waits.waiting, waits.caused, period);
    } else {
      sums = new PathSums(paths, exact, estimated, new SparseSums(), new SparseSums(), period);
    }
    if (analysis != null) {
      noteWaits(analysis);
    }
  }

  private boolean areWholeRanks(Overview overview) {
    List<Timeline> all = overview.timelines();
    Set<Integer> ranks = new HashSet<>();
    Arrays.stream(timelines).forEach(timeline -> ranks.add(all.get(timeline).process()));
    return all.stream().filter(row -> ranks.contains(row.process())).count() == timelines.length;
  }

  private void noteTimes(Overview overview, TimeRange range) {
    if (overview.samples() == 0 && overview.has(Capability.CALL_SITES)) {
      notes.add("The trace has no samples, so a function has only the time of its calls.");
      atLeast.addAll(List.of(Procedure.Kind.PROGRAM, Procedure.Kind.SYSTEM));
    }
    if (overview.stopped().isPresent() && range.to() > overview.stopped().getAsLong()) {
      notes.add(
          "The timeline stops at "
              + Times.instant(overview.stopped().getAsLong())
              + ", so functions and regions have only their time until then.");
      atLeast.addAll(EnumSet.allOf(Procedure.Kind.class));
    }
  }

  private void noteWaits(Analysis analysis) {
    if (!hasWaits) {
      notes.add("Waiting is shown for whole ranks; select all threads of each.");
    } else if (analysis.notes().stream().anyMatch(note -> !note.patterns().isEmpty())) {
      notes.add("Waiting has only the waits that the trace tells exactly; see the Analysis view.");
    }
  }

  public FunctionCosts functions() {
    Set<Procedure.Kind> bounds = new HashSet<>(atLeast);
    if (hasAllCalls) {
      bounds.remove(Procedure.Kind.MPI);
    }
    return new FunctionCosts(CostLists.functions(sums), bounds, List.copyOf(notes));
  }

  public LineCosts lines() {
    return CostLists.lines(sums, atLeast.contains(Procedure.Kind.PROGRAM));
  }

  /**
   * The node at the end of a path, with about so many of the weightiest nodes below it.
   *
   * @param skip how many of its children to leave out
   */
  public synchronized CallTree tree(
      Query query, TreeShape shape, List<Step> path, int skip, int nodes, Progress progress) {
    Branches branches = new Branches(sums, shape);
    Branch top = branches.root();
    int depth = 0;
    for (Step step : path) {
      Optional<Branch> next =
          branches.children(top).stream().filter(child -> child.step.equals(step)).findFirst();
      if (next.isEmpty()) {
        break;
      }
      top = next.get();
      depth++;
    }
    PrunedTree pruned = new PrunedTree(branches, top, skip, nodes, progress);
    Spreads spreads = new Spreads(sums, pruned.origins());
    List<Timeline> all = query.overview().timelines();
    for (int i = 0; i < timelines.length; i++) {
      progress.checkCancelled();
      if (!kept.addTo(spreads, i)) {
        times.read(query, timelines[i], (at, nanos, samples, calls) -> spreads.add(at, nanos));
      }
      int process = all.get(timelines[i]).process();
      if (i + 1 == timelines.length || all.get(timelines[i + 1]).process() != process) {
        spreads.endRank(process);
      }
    }
    return new CallTree(
        List.copyOf(path.subList(0, depth)),
        pruned.finish(spreads),
        sums.time(),
        spreads.ranks(),
        hasWaits,
        Set.copyOf(atLeast),
        List.copyOf(notes));
  }
}
