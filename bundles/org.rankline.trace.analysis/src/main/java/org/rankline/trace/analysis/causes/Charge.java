package org.rankline.trace.analysis.causes;

import org.jspecify.annotations.Nullable;

/** The waiting that one activity of one timeline began, and what is known of its instances. */
public final class Charge {
  private final int timeline;
  private final int process;
  private final int activity;
  private final double[] byContrast = new double[Delays.Contrast.values().length];

  /** The position among the delays of the wait through which it cost most. */
  long worstPosition;

  double worst;

  // How the timeline, and those who waited for it, spent the time before; null without stacks.
  @Nullable CodeProfile late;
  @Nullable CodeProfile others;

  Charge(int timeline, int process, int activity) {
    this.timeline = timeline;
    this.process = process;
    this.activity = activity;
  }

  void add(Delays wait, double nanos) {
    byContrast[wait.contrast().ordinal()] += nanos;
    if (nanos > worst) {
      worst = nanos;
      worstPosition = wait.position();
    }
  }

  public int timeline() {
    return timeline;
  }

  public int process() {
    return process;
  }

  public int activity() {
    return activity;
  }

  /** All of it. */
  public double nanos() {
    double sum = 0;
    for (double part : byContrast) {
      sum += part;
    }
    return sum;
  }

  /** The part from instances with this contrast. */
  public double nanos(Delays.Contrast contrast) {
    return byContrast[contrast.ordinal()];
  }
}
