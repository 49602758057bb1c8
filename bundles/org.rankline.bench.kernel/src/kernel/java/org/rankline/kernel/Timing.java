package org.rankline.kernel;

import java.io.IOException;

/** Warms a pattern up and times it. All ranks make the same calls. */
final class Timing {
  private static final int BATCH_CALLS = 25;

  /** HotSpot compiles a method after some 256 calls. */
  private static final int LEAST_BATCHES = 16;

  private static final double STILL_FASTER = 0.95;
  private static final long MOST_NANOS = 1_000_000_000L;

  private final Transport transport;
  private final Pattern pattern;
  private final Payload votes;

  Timing(Transport transport, Pattern pattern) {
    this.transport = transport;
    this.pattern = pattern;
    votes = new Payload(transport, Long.BYTES);
  }

  /**
   * Runs the timed code until it is compiled and gets faster on no rank, or a second has passed.
   */
  void settle(int bytes) throws IOException {
    // The first exchange opens connections, which is no part of the allowance.
    time(bytes, 1);
    long start = System.nanoTime();
    double best = Double.POSITIVE_INFINITY;
    boolean more = true;
    for (int batch = 1; more; batch++) {
      double seconds = 0;
      for (int call = 0; call < BATCH_CALLS; call++) {
        seconds += time(bytes, 1);
      }
      boolean unsettled = batch < LEAST_BATCHES || seconds < STILL_FASTER * best;
      best = Math.min(best, seconds);
      more = onAnyRank(unsettled && System.nanoTime() - start < MOST_NANOS);
    }
  }

  /** This rank's time of one iteration, in each case. */
  double[] measure(int bytes, int iterations, int cases) throws IOException {
    double[] seconds = new double[cases];
    pattern.prepare(bytes);
    time(bytes, Math.max(2, iterations / 10));
    for (int c = 0; c < cases; c++) {
      seconds[c] = time(bytes, iterations);
    }
    // A rank that is done must not take memory bandwidth from one that is still timed.
    transport.barrier();
    pattern.verify(bytes);
    return seconds;
  }

  private double time(int bytes, int iterations) throws IOException {
    transport.barrier();
    long nanos =
        pattern.isCollective() ? timeEachCall(bytes, iterations) : nanos(bytes, iterations);
    return nanos / 1e9 / iterations;
  }

  /** As OSU does. Without the barrier, a rank that is done starts the next call: they overlap. */
  private long timeEachCall(int bytes, int calls) throws IOException {
    long nanos = 0;
    for (int call = 0; call < calls; call++) {
      nanos += nanos(bytes, 1);
      transport.barrier();
    }
    return nanos;
  }

  private long nanos(int bytes, int iterations) throws IOException {
    long start = System.nanoTime();
    pattern.run(bytes, iterations);
    return System.nanoTime() - start;
  }

  private boolean onAnyRank(boolean mine) throws IOException {
    transport.write(votes.out, 0, mine ? 1 : 0);
    transport.sum(votes.out, votes.in, Long.BYTES / Integer.BYTES);
    return transport.read(votes.in, 0) != 0;
  }
}
