package org.rankline.trace.analysis;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Causes;
import org.rankline.trace.analysis.causes.Charges;
import org.rankline.trace.analysis.causes.Delays;
import org.rankline.trace.analysis.causes.PathPart;
import org.rankline.trace.analysis.causes.PathParts;
import org.rankline.trace.analysis.causes.Waiting;
import org.rankline.trace.analysis.code.ContextSink;
import org.rankline.trace.analysis.findings.Explanation;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.findings.Findings;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.hangs.Hangs;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.path.PathWalk;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.analysis.run.EndlessWaits;
import org.rankline.trace.analysis.run.Ledger;
import org.rankline.trace.analysis.run.Run;
import org.rankline.trace.analysis.run.Runs;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.ContextTimes;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Why a trace's run took as long as it did, on that trace's own clock. Its tables are worked out
 * once and kept with the index. Immutable; each query given to it must be of the same trace.
 */
public final class Analysis {
  /** As the assumed root: none. */
  public static final int NO_ROOT = -1;

  private final Overview overview;
  private final Waits waits;
  private final Runs runs;
  private final Threads threads;
  private final CriticalPath path;
  private final Ledger ledger;
  private final Efficiency efficiency;
  private final Optional<Hang> hang;
  private final Delays delays;
  private final Explanation explanation;
  private final List<Note> notes;

  /** What a second thread works out. */
  private static final class Parts {
    @Nullable CriticalPath path;
    @Nullable Ledger ledger;
    @Nullable Efficiency efficiency;
  }

  private Analysis(Query query, int assumedRoot, Progress progress) throws IOException {
    overview = query.overview();
    waits = Waits.of(query, assumedRoot, progress);
    runs = Runs.of(query, waits.lifetimes);
    Run run = runs.main();
    threads = Threads.of(query, waits, progress);
    Parts parts = new Parts();
    Progress silent = progress.silent();
    Parallel.Task rest =
        () -> {
          parts.path = PathWalk.of(query, waits, threads, runs, assumedRoot, silent);
          parts.ledger = new Ledger(query, waits, threads, runs, silent);
          parts.efficiency = parts.ledger.efficiency(query, TimeRange.ALL, silent);
        };
    delays = Delays.of(query, waits, threads, assumedRoot, rest, progress);
    progress.report("Summing up", 0.96);
    path = Objects.requireNonNull(parts.path);
    ledger = Objects.requireNonNull(parts.ledger);
    Efficiency measured = Objects.requireNonNull(parts.efficiency);
    hang = Hangs.find(query, progress);
    efficiency = withEndlessWaits(query, measured);
    explanation = Findings.of(query, waits, delays, threads, measured, path, hang, progress);
    notes = Notes.of(query, waits.coverage, run, assumedRoot);
  }

  /**
   * Analyses the trace.
   *
   * @param assumedRoot the world rank to take as the root of collectives that the file gives none,
   *     or {@link #NO_ROOT}
   * @throws IOException if there is no room for its working files
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public static Analysis of(Query query, int assumedRoot, Progress progress) throws IOException {
    return new Analysis(query, assumedRoot, progress);
  }

  public Overview overview() {
    return overview;
  }

  /** From the last exit of Init to the last entry to Finalize. */
  public TimeRange run() {
    return runs.main().range();
  }

  /** What the figures of the whole run cover. */
  public Span span() {
    return runs.main().span();
  }

  /** What those of a range cover: its part of the run, or of another program's that it lies in. */
  public Span span(TimeRange range) {
    return runs.span(range);
  }

  public Threads threads() {
    return threads;
  }

  /** A hang or crash first, then the dearest first; none for a healthy run. */
  public List<Finding> findings() {
    return explanation.findings();
  }

  /** Why the run did not finish; empty if it did. */
  public Optional<Hang> hang() {
    return hang;
  }

  /** The findings and causes of the run. */
  public Explanation explanation() {
    return explanation;
  }

  /** Those of a range's span. */
  public Explanation explanation(Query query, TimeRange range, Progress progress)
      throws IOException {
    if (span(range).equals(span())) {
      return explanation;
    }
    Efficiency within = ledger.efficiency(query, range, progress);
    return Findings.of(
        query, waits, delays, threads, within, path(query, range, progress), hang, progress);
  }

  /** What was not computed, or only in part. */
  public List<Note> notes() {
    return notes;
  }

  /** Whether the trace tells nothing of this pattern, so that its total is unknown and not 0. */
  public boolean isMissing(WaitPattern pattern) {
    return notes.stream().anyMatch(note -> note.missing() && note.patterns().contains(pattern));
  }

  /** The messages that arrive before they are sent, and the collective calls that end too soon. */
  public long clockViolations() {
    return overview.backwardArrows() + waits.coverage.violations();
  }

  public Waits waits() {
    return waits;
  }

  /**
   * The waits in a range's span, by pattern and what else is asked for, in the order of their keys.
   */
  public List<WaitTotals.Total> totals(
      Query query, TimeRange range, Set<WaitTotals.By> by, Progress progress) {
    Span span = span(range);
    return WaitTotals.of(query.overview(), waits, span.parts(), span::has, by, progress);
  }

  public CriticalPath path() {
    return path;
  }

  /** What a range's span holds of the critical path. */
  public CriticalPath path(Query query, TimeRange range, Progress progress) {
    return path.within(query, span(range), progress);
  }

  /** The critical path's time by category, the longest first. */
  public List<CriticalPath.Load> pathLoads(Query query, Progress progress) {
    return pathLoads(query, run(), progress);
  }

  /** The same for a range's span. */
  public List<CriticalPath.Load> pathLoads(Query query, TimeRange range, Progress progress) {
    return path(query, range, progress).loads(query, waits, threads, progress);
  }

  /** The same by function or call site, the longest first. */
  public List<PathPart> pathParts(Query query, TimeRange range, Progress progress)
      throws IOException {
    return PathParts.of(query, waits, threads, path(query, range, progress), span(range), progress);
  }

  /** Gives the sink these ranks' exact waits in a range's span, by the site of the call. */
  public void waitingBySite(
      Query query, TimeRange range, IntPredicate processes, Progress progress, ContextSink sink) {
    Span span = span(range);
    ContextTimes sums = new ContextTimes();
    Waits.Visitor add =
        (wait, nanos) ->
            sums.add(waits.site(wait), waits.category(wait), waits.isBound(wait) ? 0 : nanos, 1);
    for (int i = 0; i < query.overview().timelines().size(); i++) {
      progress.checkCancelled();
      int process = overview.timelines().get(i).process();
      if (span.has(process) && processes.test(process)) {
        for (TimeRange part : span.parts()) {
          waits.scan(i, part, add);
        }
        sums.forEach((site, category, nanos, count) -> sink.add(process, site, category, nanos));
        sums.clear();
      }
    }
  }

  /** Gives the sink the exact waiting in a range's span that these ranks caused, by context. */
  public void waitingCaused(
      Query query, TimeRange range, IntPredicate processes, Progress progress, ContextSink sink)
      throws IOException {
    Activities activities = new Activities(query, waits, progress);
    Waiting exact =
        new Waiting(overview, waits, span(range), false, (line, wait) -> true, progress);
    Charges charges = new Charges(query, delays, threads, activities, exact, progress);
    new Causes(overview, charges, activities).byContext(processes, sink);
  }

  /** That of the run. */
  public Efficiency efficiency() {
    return efficiency;
  }

  /** That of a range's span. */
  public Efficiency efficiency(Query query, TimeRange range, Progress progress) {
    return withEndlessWaits(query, ledger.efficiency(query, range, progress));
  }

  private Efficiency withEndlessWaits(Query query, Efficiency measured) {
    return hang.map(it -> EndlessWaits.counted(query, threads, it, measured)).orElse(measured);
  }
}
