package org.rankline.trace.analysis.causes;

import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.code.CallSite;

/**
 * The waiting that one activity of one rank began, in one function if the trace has stacks.
 *
 * @param category that of its states; -1 for computation, start-up and time off the core
 * @param function "computation", a user's region, an MPI call, the tracer's flush, "off the core"
 *     or "idling"
 * @param nanos the waiting, summed over all who waited
 * @param atMost whether this is the rank's part in the waits that are only upper bounds
 * @param code the function or region, with its dearest line; null if it is not known
 * @param next for computation without a function, the call that follows it; for a call, itself
 * @param margin how far off the nanoseconds may be, at 95%, as samples divided them
 */
public record Cause(
    int process,
    int category,
    String function,
    long nanos,
    boolean atMost,
    @Nullable CodePlace code,
    @Nullable CallSite next,
    long margin) {
  /** Such as "solve (cg.c:12)", "computation before MPI_Send at ring.c:40" or "off the core". */
  public String describe() {
    return describe(function, code, next);
  }

  static String describe(String activity, @Nullable CodePlace code, @Nullable CallSite next) {
    if (code != null) {
      return code.toString();
    } else if (next == null) {
      return activity;
    }
    return (next.call().equals(activity) ? "" : activity + " before ") + next;
  }

  /** The line to open; null if the trace has none. */
  public @Nullable CodePlace line() {
    return code == null && next != null ? next.place() : code;
  }
}
