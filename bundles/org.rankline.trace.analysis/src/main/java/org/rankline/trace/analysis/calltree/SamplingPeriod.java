package org.rankline.trace.analysis.calltree;

import java.util.stream.LongStream;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;

/** How far apart a trace's samples are. */
final class SamplingPeriod {
  private static final int TIMELINES = 32;
  private static final int SAMPLES = 32;

  private SamplingPeriod() {}

  /**
   * The most time that chance gives one sample: twice the median of some from all over the trace. A
   * heavier one stands for a stretch that was measured, such as a sleep.
   */
  static long longest(Query query) {
    LongStream.Builder weights = LongStream.builder();
    int timelines = query.overview().timelines().size();
    for (int timeline = 0; timeline < timelines; timeline += 1 + timelines / TIMELINES) {
      Samples samples = query.samples(timeline);
      for (long i = 0; i < samples.count(); i += 1 + samples.count() / SAMPLES) {
        weights.add(samples.weight(i));
      }
    }
    long[] sorted = weights.build().sorted().toArray();
    return sorted.length == 0 ? Long.MAX_VALUE : 2 * sorted[sorted.length / 2];
  }
}
