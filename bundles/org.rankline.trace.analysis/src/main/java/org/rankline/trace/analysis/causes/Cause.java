package org.rankline.trace.analysis.causes;

/**
 * The waiting that one activity of one rank began.
 *
 * @param category that of its states; -1 for computation, start-up and time off the core
 * @param function "computation", a user's region, an MPI call, the tracer's flush or "off the core"
 * @param nanos the waiting, summed over all who waited
 * @param atMost whether this is the rank's part in the waits that are only upper bounds
 */
public record Cause(int process, int category, String function, long nanos, boolean atMost) {}
