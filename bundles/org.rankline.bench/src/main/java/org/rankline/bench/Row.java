package org.rankline.bench;

/**
 * The raw timings of one message size.
 *
 * @param bytesMoved all payload sent during one timing, divided by the number of ranks
 * @param seconds by rank, then by case; not to be changed
 */
public record Row(long bytes, long bytesMoved, double[][] seconds) {
  /** The figures of all ranks together: a case ends with its slowest rank. */
  public Statistics aggregate() {
    return Statistics.of(slowest(), (double) seconds.length * bytesMoved);
  }

  double[] slowest() {
    double[] slowest = new double[seconds[0].length];
    for (double[] rank : seconds) {
      for (int c = 0; c < slowest.length; c++) {
        slowest[c] = Math.max(slowest[c], rank[c]);
      }
    }
    return slowest;
  }
}
