package org.rankline.trace.analysis.causes;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.code.CallSite;

/**
 * The critical path's time in one category and one function, or at one call.
 *
 * @param category as that of a {@link CriticalPath.Load}
 * @param code the function, with its dearest line; null if samples do not tell
 * @param next for work without a function, the call that follows it; for a call, itself
 * @param imbalance how much more that is than a rank spends there on average
 * @param margin how far off both figures may be, at 95%, as samples divided them
 * @param byProcess the nanoseconds of each rank
 */
public record PathPart(
    int category,
    String activity,
    @Nullable CodePlace code,
    @Nullable CallSite next,
    long nanos,
    long imbalance,
    long margin,
    Map<Integer, Long> byProcess) {
  /** As {@link Cause#describe}. */
  public String describe() {
    return Cause.describe(activity, code, next);
  }

  /** The line to open; null if the trace has none. */
  public @Nullable CodePlace line() {
    return code == null && next != null ? next.place() : code;
  }
}
