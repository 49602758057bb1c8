package org.rankline.trace.analysis.calltree;

import java.util.stream.LongStream;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;

/** How far apart a trace's samples are. */
final class SamplingPeriod {
  private static final int TIMELINES = 32;
  private static final int SAMPLES = 32;

  /** Where all that was sampled is sleep: twice a common tick of the kernel, in nanoseconds. */
  private static final long USUAL = 8_000_000;

  private SamplingPeriod() {}

  /**
   * The most time that chance gives one sample: twice the median of some from all over the trace in
   * which the thread is awake. A heavier one stands for a stretch that was measured, such as a
   * sleep.
   */
  static long longest(Query query) {
    LongStream.Builder weights = LongStream.builder();
    Stacks stacks = new Stacks(query.contexts());
    int timelines = query.overview().timelines().size();
    for (int timeline = 0; timeline < timelines; timeline += 1 + timelines / TIMELINES) {
      Samples samples = query.samples(timeline);
      for (long i = 0; i < samples.count(); i += 1 + samples.count() / SAMPLES) {
        if (!stacks.isAsleep(samples.context(i))) {
          weights.add(samples.weight(i));
        }
      }
    }
    long[] sorted = weights.build().sorted().toArray();
    return sorted.length == 0 ? USUAL : 2 * sorted[sorted.length / 2];
  }
}
