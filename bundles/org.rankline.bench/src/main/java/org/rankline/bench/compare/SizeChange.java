package org.rankline.bench.compare;

import java.util.Optional;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Point.Quartiles;
import org.rankline.bench.compare.Comparison.Verdict;

/**
 * How one size differs from its baseline. docs/comparing.md has the method.
 *
 * @param rates whether the figures are rates in Mbyte/s, or else times in microseconds
 * @param percent by how much the same bytes take longer; negative if they take less
 * @param noise in percent, how far scatter and rounding may move the change towards another verdict
 */
public record SizeChange(
    boolean rates, double base, double other, double percent, double noise, Verdict verdict) {
  /** How far above the tolerance, in percent, the scatter of a size may reach for it to pass. */
  static final double MOST_SCATTER = 50;

  private static final double QUARTILE_IN_DEVIATIONS = 0.6745;

  /** In percent. Keeps a change of exactly the tolerance from being decided by the last bit. */
  private static final double SLACK = 1e-9;

  /** Empty unless both have a time, or both a rate. */
  static Optional<SizeChange> of(Point a, Point b, boolean medians, double tolerance) {
    double timeRounding = rounding(a.time(), medians) + rounding(b.time(), medians);
    double rateRounding = rounding(a.rate(), medians) + rounding(b.rate(), medians);
    if (Double.isInfinite(Math.min(timeRounding, rateRounding))) {
      return Optional.empty();
    }
    boolean rates = rateRounding <= timeRounding;
    Figures before = rates ? a.rate() : a.time();
    Figures after = rates ? b.rate() : b.time();
    double base = before.typical(medians);
    double other = after.typical(medians);
    double ratio = rates ? base / other : other / base;
    double change = 100 * (ratio - 1);
    // The most that two equal figures can differ by once they are printed.
    double printing = 100 * (before.rounding() + after.rounding()) / (rates ? other : base);
    Quartiles from = quartiles(a, rates, medians);
    Quartiles to = quartiles(b, rates, medians);
    double least = 100 * (ratio * to.lower() / from.upper() - 1);
    double most = 100 * (ratio * to.upper() / from.lower() - 1);

    double allowed = Math.max(tolerance, Math.min(printing, MOST_SCATTER)) + SLACK;
    Verdict verdict;
    if (change > allowed) {
      verdict = least > printing + SLACK ? Verdict.SLOWER : Verdict.UNCLEAR;
    } else if (change < -allowed && most < -printing - SLACK) {
      verdict = Verdict.FASTER;
    } else {
      verdict = most <= tolerance + MOST_SCATTER + SLACK ? Verdict.SAME : Verdict.UNCLEAR;
    }
    double noise = printing + (change > allowed ? change - least : most - change);
    return Optional.of(new SizeChange(rates, base, other, change, noise, verdict));
  }

  /** Whether a point has a figure that could be compared. */
  static boolean measured(Point point) {
    return point.time().typical(false) > 0 || point.rate().typical(false) > 0;
  }

  SizeChange unclear() {
    return new SizeChange(rates, base, other, percent, noise, Verdict.UNCLEAR);
  }

  /** As a share of the figure; infinite if there is none to divide by. */
  private static double rounding(Figures figures, boolean medians) {
    double typical = figures.typical(medians);
    return typical > 0 ? figures.rounding() / typical : Double.POSITIVE_INFINITY;
  }

  /** Around a mean, those of a normal distribution, but not beyond the extremes. */
  private static Quartiles quartiles(Point point, boolean rates, boolean medians) {
    if (medians && point.quartiles().isPresent()) {
      return point.quartiles().get();
    }
    Figures figures = rates ? point.rate() : point.time();
    double mean = figures.typical(false);
    double reach = QUARTILE_IN_DEVIATIONS * figures.deviation().orElse(0);
    double low = Math.min(mean, Math.max(mean - reach, figures.min().orElse(0)));
    double high = Math.max(mean, Math.min(mean + reach, figures.max().orElse(Double.MAX_VALUE)));
    return rates ? new Quartiles(mean / high, mean / low) : new Quartiles(low / mean, high / mean);
  }
}
