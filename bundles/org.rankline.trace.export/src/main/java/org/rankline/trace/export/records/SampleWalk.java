package org.rankline.trace.export.records;

import org.rankline.trace.index.query.Samples;
import org.rankline.trace.model.TimeRange;

/** Goes through the samples of a timeline that have time in a range. It begins at the first. */
public final class SampleWalk {
  private final Samples samples;
  private final TimeRange range;
  private int at;

  public SampleWalk(Samples samples, TimeRange range) {
    this.samples = samples;
    this.range = range;
    at = samples.firstEndingAfter(range.from());
  }

  /** Whether it is at a sample. */
  public boolean hasMore() {
    return at < samples.count() && range.meets(samples.start(at), time());
  }

  public void next() {
    at++;
  }

  public long time() {
    return samples.time(at);
  }

  public long weight() {
    return samples.weight(at);
  }

  public int context() {
    return samples.context(at);
  }
}
