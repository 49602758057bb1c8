package org.rankline.trace.analysis.causes;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/** Some exact time, as its samples divide it among contexts, and how far that can be trusted. */
final class SampledTime {
  /** Samples may lack this part of the time, beyond chance, and still stand for all of it. */
  private static final double LOSS = 0.1;

  /** A part of the stretches is hardly reached with this many times too few samples. */
  private static final double HARDLY = 4;

  /** So many standard deviations hold 95%. */
  static final double MARGIN = 2;

  private final CodeProfile.Part all = new CodeProfile.Part();
  private final CodeProfile.Part beside = new CodeProfile.Part();
  private final Map<Integer, Double> byContext = new HashMap<>();

  /** How often each sample was counted. */
  private final double reuse;

  private double scale = 1;
  private boolean fitted;

  /** The chosen gaps of these profiles together. */
  SampledTime(Collection<CodeProfile> profiles, Predicate<Gaps.Gap> chosen) {
    long uses = 0;
    long fresh = 0;
    for (CodeProfile profile : profiles) {
      uses += profile.uses;
      fresh += profile.uses - profile.reuses;
      profile.parts.forEach(
          (gap, part) -> {
            if (gap == CodeProfile.BESIDE) {
              beside.add(part);
            } else if (chosen.test(gap)) {
              all.add(part);
            }
          });
    }
    reuse = Math.max(1, (double) uses / Math.max(1, fresh));
    rescale();
  }

  /** Makes the samples add up to the exact time, unless they miss more of it than by chance. */
  void fit() {
    if (all.samples > 0 && all.exact - all.sampled < LOSS * all.exact + 3 * Math.sqrt(chance())) {
      fitted = true;
      scale = all.exact / all.sampled;
      rescale();
    }
  }

  private void rescale() {
    byContext.clear();
    all.byContext.forEach((context, nanos) -> byContext.put(context, scale * nanos));
    beside.byContext.forEach((context, nanos) -> byContext.merge(context, nanos, Double::sum));
  }

  Map<Integer, Double> byContext() {
    return byContext;
  }

  double exact() {
    return all.exact;
  }

  /** The sum of the samples' own weights. */
  double sampled() {
    return all.sampled;
  }

  /** The variance of that sum: a stretch gets a sample more or less by where it begins. */
  double chance() {
    return reuse * all.firstSquares / 2 + square(unit() / scale);
  }

  /** The time that one independent sample stands for; 0 if there is none. */
  double unit() {
    double sum = all.sampled + beside.sampled;
    return sum == 0 ? 0 : scale * reuse * (all.squares + beside.squares) / sum;
  }

  /**
   * The variance of a function's or a line's time. Samples come at even intervals, so one that runs
   * for many of them is only uncertain at its two ends.
   */
  double variance(double nanos, boolean ofLine) {
    double whole = scale * all.sampled + beside.sampled;
    if (whole == 0) {
      return 0;
    }
    double unit = unit();
    double share = Math.min(1, (nanos + unit) / (whole + 2 * unit));
    double ends = ofLine ? all.lineSquares : all.functionSquares;
    double drawn = Math.min(unit * whole * share * (1 - share), reuse * square(scale) * ends);
    return drawn + (fitted ? 0 : square(share) * chance()) + share * reuse * beside.squares;
  }

  /**
   * Steps that keep time with the samples are seen at the same points again and again. This is the
   * most time that a part of the stretches got too much or too little, beyond chance (Kuiper's
   * statistic).
   */
  double bias() {
    double sum = Arrays.stream(all.byPhase).sum();
    if (sum == 0) {
      return 0;
    }
    double ahead = 0;
    double most = 0;
    double least = 0;
    for (double weight : all.byPhase) {
      ahead += weight / sum - 1.0 / CodeProfile.PHASES;
      most = Math.max(most, ahead);
      least = Math.min(least, ahead);
    }
    return scale * Math.max(0, sum * (most - least) - Math.sqrt(reuse * all.squares));
  }

  /** The time in those parts of the stretches that samples hardly reached. */
  double unseen() {
    double least = Arrays.stream(all.byPhase).average().orElse(0) / HARDLY;
    long phases = Arrays.stream(all.byPhase).filter(weight -> weight < least).count();
    return all.exact * phases / CodeProfile.PHASES;
  }

  static double square(double value) {
    return value * value;
  }
}
