package org.rankline.trace.service.local;

import java.util.function.IntPredicate;
import org.rankline.trace.index.query.Samples;

/**
 * Samples of one timeline that follow each other with no long pause, from the first to the last.
 */
record SampleRun(int timeline, int first, int last) {
  /** A longer pause than so many times a sample's weight ends a run. */
  private static final int MOST_PAUSE = 3;

  /** The run around a sample in which all contexts pass, up to so many samples each way. */
  static SampleRun around(int timeline, Samples samples, int sample, IntPredicate test, int most) {
    int first = sample;
    while (sample - first < most
        && joins(samples, first)
        && test.test(samples.context(first - 1))) {
      first--;
    }
    int last = sample;
    while (last - sample < most
        && joins(samples, last + 1)
        && test.test(samples.context(last + 1))) {
      last++;
    }
    return new SampleRun(timeline, first, last);
  }

  /** Whether the sample and the one before it are near enough for one run. */
  static boolean joins(Samples samples, int sample) {
    return sample > 0
        && sample < samples.count()
        && (samples.start(sample) - samples.time(sample - 1)) / MOST_PAUSE
            <= samples.weight(sample);
  }

  int count() {
    return last - first + 1;
  }

  /** The nanoseconds that its samples stand for. */
  long weight(Samples samples) {
    long sum = 0;
    for (int sample = first; sample <= last; sample++) {
      sum += samples.weight(sample);
    }
    return sum;
  }
}
