package org.rankline.bench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import org.rankline.bench.Measure.Setting;
import org.rankline.bench.Point;
import org.rankline.bench.Series;

/**
 * How a series differs from its baseline, size by size.
 *
 * @param base as it was judged: with round trips halved, say, if the other side has one-way times
 * @param notes what a reader should know of how the two were compared
 */
public record Comparison(Series base, Series other, List<Line> lines, List<String> notes) {
  /** The tolerance, in percent, unless the user names one. */
  public static final double DEFAULT_TOLERANCE = 10;

  private static final int LEAST_STALLED_SIZES = 3;

  /** What became of a size. */
  public enum Verdict {
    SLOWER,
    FASTER,
    SAME,
    /** The timings scatter too much to tell whether it is slower. */
    UNCLEAR,
    /** The baseline has a figure, and the new run has none to set against it. */
    MISSING,
    /** The baseline has no figure. */
    NEW
  }

  /** One size. It has a change unless it is missing or new. */
  public record Line(
      long bytes, Optional<Point> base, Optional<Point> other, Optional<SizeChange> change) {
    /** What became of it. */
    public Verdict verdict() {
      return change
          .map(SizeChange::verdict)
          .orElse(base.filter(SizeChange::measured).isPresent() ? Verdict.MISSING : Verdict.NEW);
    }
  }

  /** Compares two series whose measures match. */
  public static Comparison of(Series baseline, Series run, double tolerancePercent) {
    Series base = baseline.beside(run);
    Series other = run.beside(baseline);
    boolean medians = base.raw() && other.raw();
    Map<Long, Point> before = bySize(base, medians);
    Map<Long, Point> after = bySize(other, medians);
    SortedSet<Long> sizes = new TreeSet<>(before.keySet());
    sizes.addAll(after.keySet());
    List<Line> lines = new ArrayList<>();
    for (long bytes : sizes) {
      Optional<Point> a = Optional.ofNullable(before.get(bytes));
      Optional<Point> b = Optional.ofNullable(after.get(bytes));
      Optional<SizeChange> change =
          a.flatMap(from -> b.flatMap(to -> SizeChange.of(from, to, medians, tolerancePercent)));
      lines.add(new Line(bytes, a, b, change));
    }
    List<String> notes = new ArrayList<>();
    long stalled = lines.stream().filter(line -> stalls(line, tolerancePercent)).count();
    long compared = lines.stream().filter(line -> line.change().isPresent()).count();
    if (stalled >= LEAST_STALLED_SIZES && 2 * stalled > compared) {
      lines.replaceAll(line -> stalls(line, tolerancePercent) ? unclear(line) : line);
      notes.add("Single cases stall at most sizes: the medians hold, but the means have doubled.");
    }
    if (baseline.roundTrip() != run.roundTrip()) {
      notes.add("Round trips are halved, to match the one-way times of the other side.");
    }
    if (base.meanOfRanks().size() + other.meanOfRanks().size()
        < baseline.meanOfRanks().size() + run.meanOfRanks().size()) {
      notes.add("Times are the mean of the ranks, as on the other side, not the slowest rank's.");
    }
    if (statesRanks(base) != statesRanks(other)) {
      notes.add("One side does not say on how many ranks it ran; they are taken to be the same.");
    }
    if (before.size() < base.points().size() || after.size() < other.points().size()) {
      notes.add("A size occurs more than once in a table; its slowest row is compared.");
    }
    return new Comparison(base, other, List.copyOf(lines), List.copyOf(notes));
  }

  /** Whether medians are judged, or else means. */
  public boolean medians() {
    return base.raw() && other.raw();
  }

  /** The number of sizes with a verdict. */
  public long count(Verdict verdict) {
    return lines.stream().filter(line -> line.verdict() == verdict).count();
  }

  /** A figure that grows with the time that a point takes; NaN if it has none. */
  static double slowness(Point point, boolean medians) {
    double time = point.time().typical(medians);
    return time > 0 ? time : 1 / point.rate().typical(medians);
  }

  private static boolean statesRanks(Series series) {
    return series.measure().settings().containsKey(Setting.RANKS);
  }

  /** A median passes over a stray case, but one at nearly every size is no accident. */
  private static boolean stalls(Line line, double tolerance) {
    return (line.verdict() == Verdict.SAME || line.verdict() == Verdict.FASTER)
        && line.other().orElseThrow().time().typical(false)
            > line.base().orElseThrow().time().typical(false) * (2 + tolerance / 100);
  }

  private static Line unclear(Line line) {
    return new Line(
        line.bytes(), line.base(), line.other(), line.change().map(SizeChange::unclear));
  }

  private static Map<Long, Point> bySize(Series series, boolean medians) {
    Map<Long, Point> points = new HashMap<>();
    for (Point point : series.points()) {
      points.merge(
          point.bytes(), point, (a, b) -> slowness(b, medians) > slowness(a, medians) ? b : a);
    }
    return points;
  }
}
