package org.rankline.trace.analysis.causes;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The exact time and the samples of one activity in some weighted intervals, gap by gap. */
final class CodeProfile {
  /** In place of a gap: what other threads did while this one was in MPI. */
  static final Gaps.Gap BESIDE = new Gaps.Gap(-1, 0, -1);

  static final int PHASES = 16;

  /** What lies in one gap. The squares are those of the samples' weights. */
  static final class Part {
    final Map<Integer, Double> byContext = new HashMap<>();

    /** The samples' weights by how far into their stretches they were taken. */
    final double[] byPhase = new double[PHASES];

    double exact;
    double sampled;
    double squares;

    /** Those of the first sample of each stretch. */
    double firstSquares;

    /** Those of the samples that begin a stretch, or a run in one function. */
    double functionSquares;

    /** The same for a run in one line. */
    double lineSquares;

    long samples;

    void add(Part other) {
      other.byContext.forEach((context, nanos) -> byContext.merge(context, nanos, Double::sum));
      Arrays.setAll(byPhase, phase -> byPhase[phase] + other.byPhase[phase]);
      exact += other.exact;
      sampled += other.sampled;
      squares += other.squares;
      firstSquares += other.firstSquares;
      functionSquares += other.functionSquares;
      lineSquares += other.lineSquares;
      samples += other.samples;
    }
  }

  final Map<Gaps.Gap, Part> parts = new HashMap<>();

  /** How often samples were added, and how often of those again, for another who waited. */
  long uses;

  long reuses;

  // The last intervals of one timeline, as far as they overlap each other.
  private int timeline = -1;
  private long from;
  private long to;

  Part part(Gaps.Gap gap) {
    return parts.computeIfAbsent(gap, key -> new Part());
  }

  /** Counts a sample of the interval that is being added. */
  void count(int of, long time) {
    uses++;
    reuses += of == timeline && time > from && time <= to ? 1 : 0;
  }

  /** Ends the adding of an interval. */
  void covered(int of, long start, long end) {
    boolean joins = of == timeline && start <= to && end >= from;
    timeline = of;
    from = joins ? Math.min(from, start) : start;
    to = joins ? Math.max(to, end) : end;
  }
}
