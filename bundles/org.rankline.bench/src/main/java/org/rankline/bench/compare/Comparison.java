package org.rankline.bench.compare;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedSet;
import java.util.TreeSet;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.Traffic;

/**
 * How a series differs from its baseline, size by size. docs/comparing.md has the method.
 *
 * @param notes why the comparison may mislead
 */
public record Comparison(Series base, Series other, List<Line> lines, List<String> notes) {
  /** The tolerance, in percent, unless the user names one. */
  public static final double DEFAULT_TOLERANCE = 10;

  private static final double QUARTILE_RANGE_IN_DEVIATIONS = 1.349;

  /** In percent. Keeps a change of exactly the tolerance from being decided by the last bit. */
  private static final double SLACK = 1e-9;

  /** What became of a size. ABSENT: a side lacks the size, or any figure that the other has. */
  public enum Verdict {
    SLOWER,
    FASTER,
    SAME,
    ABSENT
  }

  /**
   * One size.
   *
   * @param change by how many percent the same bytes take longer; negative if they take less
   * @param noise the change, in percent, that scatter and rounding explain
   * @param values the figures that were compared
   */
  public record Line(
      long bytes,
      Optional<Point> base,
      Optional<Point> other,
      OptionalDouble change,
      OptionalDouble noise,
      Verdict verdict,
      Optional<Values> values) {}

  /** Two rates in Mbyte/s, or else two times in microseconds. */
  public record Values(boolean rates, double base, double other) {}

  /** Compares whatever it is given; {@link #notes} tells of different patterns. */
  public static Comparison of(Series base, Series other, double tolerancePercent) {
    boolean alike = base.roundTrip() == other.roundTrip();
    Map<Long, Point> before = bySize(alike ? base : base.oneWay());
    Map<Long, Point> after = bySize(alike ? other : other.oneWay());
    boolean ranksDiffer =
        base.pes().isPresent() && other.pes().isPresent() && !base.pes().equals(other.pes());
    SortedSet<Long> sizes = new TreeSet<>(before.keySet());
    sizes.addAll(after.keySet());
    List<Line> lines = new ArrayList<>();
    for (long bytes : sizes) {
      lines.add(line(bytes, before.get(bytes), after.get(bytes), ranksDiffer, tolerancePercent));
    }
    List<String> notes = new ArrayList<>();
    if (!samePattern(base, other)) {
      notes.add(
          "\"%s\" and \"%s\" may be different patterns.".formatted(base.name(), other.name()));
    }
    if (ranksDiffer) {
      notes.add(
          "The baseline ran on %s ranks and the new run on %s."
              .formatted(base.pes().getAsInt(), other.pes().getAsInt()));
    }
    if (!alike) {
      notes.add("Round trips are halved, to match the one-way times of the other side.");
    }
    if (before.size() < base.points().size() || after.size() < other.points().size()) {
      notes.add("A size occurs more than once in a table; its first row is compared.");
    }
    return new Comparison(base, other, List.copyOf(lines), List.copyOf(notes));
  }

  /** Whether the titles are equal, or name the same pattern. */
  public static boolean samePattern(Series one, Series another) {
    return one.name().strip().equalsIgnoreCase(another.name().strip())
        || one.traffic() != Traffic.OTHER && one.traffic() == another.traffic();
  }

  /** The number of sizes with a verdict. */
  public long count(Verdict verdict) {
    return lines.stream().filter(line -> line.verdict() == verdict).count();
  }

  private static Map<Long, Point> bySize(Series series) {
    Map<Long, Point> points = new HashMap<>();
    series.points().forEach(point -> points.putIfAbsent(point.bytes(), point));
    return points;
  }

  private static Line line(long bytes, Point a, Point b, boolean preferTime, double tolerance) {
    double none = Double.POSITIVE_INFINITY;
    boolean both = a != null && b != null;
    double timeRounding = both ? rounding(a.time()) + rounding(b.time()) : none;
    double rateRounding = both ? rounding(a.rate()) + rounding(b.rate()) : none;
    if (timeRounding == none && rateRounding == none) {
      return new Line(
          bytes,
          Optional.ofNullable(a),
          Optional.ofNullable(b),
          OptionalDouble.empty(),
          OptionalDouble.empty(),
          Verdict.ABSENT,
          Optional.empty());
    }
    boolean rates = timeRounding == none || !preferTime && rateRounding <= timeRounding;
    boolean raw = a.quartileRange().isPresent() && b.quartileRange().isPresent();
    Values values = new Values(rates, typical(a, rates, raw), typical(b, rates, raw));
    double ratio = rates ? values.base() / values.other() : values.other() / values.base();
    double change = 100 * (ratio - 1);
    // The most that two equal figures can differ by once they are printed.
    double rounding =
        rates
            ? ratio * rounding(a.rate()) + rounding(b.rate())
            : rounding(a.time()) + ratio * rounding(b.time());
    double noise =
        100 * (Math.hypot(scatter(a, rates, raw), scatter(b, rates, raw) * ratio) + rounding);
    Verdict verdict = Verdict.SAME;
    if (Math.abs(change) > Math.max(tolerance, noise) + SLACK) {
      verdict = change > 0 ? Verdict.SLOWER : Verdict.FASTER;
    }
    return new Line(
        bytes,
        Optional.of(a),
        Optional.of(b),
        OptionalDouble.of(change),
        OptionalDouble.of(noise),
        verdict,
        Optional.of(values));
  }

  /** As a share of the mean; infinite if there is no figure to divide by. */
  private static double rounding(Figures figures) {
    double mean = figures.mean().orElse(0);
    return mean > 0 ? figures.rounding() / mean : Double.POSITIVE_INFINITY;
  }

  private static double typical(Point point, boolean rates, boolean raw) {
    Figures figures = rates ? point.rate() : point.time();
    double mean = figures.mean().getAsDouble();
    return raw ? figures.median().orElse(mean) : mean;
  }

  private static double scatter(Point point, boolean rates, boolean raw) {
    if (raw) {
      return point.quartileRange().getAsDouble() / QUARTILE_RANGE_IN_DEVIATIONS;
    }
    Figures figures = rates ? point.rate() : point.time();
    return figures.deviation().orElse(0) / figures.mean().getAsDouble();
  }
}
