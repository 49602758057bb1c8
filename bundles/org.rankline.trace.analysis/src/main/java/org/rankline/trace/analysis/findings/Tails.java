package org.rankline.trace.analysis.findings;

/** Chernoff's bound on how far the mean of draws from a sample strays by chance. */
final class Tails {
  private static final int SLOPES = 32;
  private static final double STEEPEST = 8;
  private static final double FINER = 0.8;

  private final double[] slopes = new double[2 * SLOPES];
  private final double[] cumulants = new double[2 * SLOPES];

  /** Of a sample with mean 0, whose values are within a few times the scale. */
  Tails(double[] sample, double scale) {
    for (int i = 0; i < slopes.length; i++) {
      slopes[i] = (i < SLOPES ? 1 : -1) * STEEPEST * Math.pow(FINER, i % SLOPES) / scale;
      double sum = 0;
      for (double value : sample) {
        sum += Math.exp(slopes[i] * value);
      }
      cumulants[i] = Math.log(sum / sample.length);
    }
  }

  /** The mean of n draws is this far out with a probability of at most exp(-n * rate). */
  double rate(double mean) {
    double rate = 0;
    for (int i = 0; i < slopes.length; i++) {
      rate = Math.max(rate, slopes[i] * mean - cumulants[i]);
    }
    return rate;
  }
}
