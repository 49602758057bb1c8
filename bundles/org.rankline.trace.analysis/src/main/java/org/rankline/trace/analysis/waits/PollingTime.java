package org.rankline.trace.analysis.waits;

/**
 * A thread's time between the polls of its loops, other than work, in nanoseconds.
 *
 * @param idle spinning or sleeping
 * @param untold idle or work: the trace does not say. This includes the states that stand for a run
 *     of polls with all that lay between them.
 */
public record PollingTime(long idle, long untold) {}
