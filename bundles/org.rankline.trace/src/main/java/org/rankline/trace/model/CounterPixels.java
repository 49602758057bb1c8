package org.rankline.trace.model;

/**
 * A counter over a range, by pixel. The mean is weighted by time. All three are NaN in a pixel
 * before the counter's first value or after its last.
 */
public record CounterPixels(double[] min, double[] mean, double[] max) {}
