package org.rankline.trace.analysis.causes;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.model.TimeRange;

/**
 * How one delay spread.
 *
 * @param steps the excess work, the waits that lead from it to the farthest victim, and then the
 *     other waits; each comes after the step that it waits for
 * @param omitted how many more waits follow from it
 */
public record Chain(List<Step> steps, int omitted) {
  /** Of a finding that is not about waiting. */
  public static final Chain NONE = new Chain(List.of(), 0);

  /** What a timeline does in a step. */
  public enum Part {
    WORK,
    /** It waits, and is waited for. */
    RELAY,
    VICTIM
  }

  /**
   * A stretch of one timeline.
   *
   * @param nanos the excess, or the time waited
   * @param name the activity, or the call that waits
   * @param awaited the position of the step that this one waits for; -1 for the work
   * @param code the line to blame, or that made the call; null if the trace has none
   */
  public record Step(
      Part part,
      int timeline,
      long from,
      long to,
      long nanos,
      String name,
      int awaited,
      @Nullable CodePlace code) {}

  /** From the earliest step's start to the latest one's end. There must be a step. */
  public TimeRange range() {
    return new TimeRange(
        steps.stream().mapToLong(Step::from).min().orElseThrow(),
        steps.stream().mapToLong(Step::to).max().orElseThrow());
  }

  /** The same, with its work at this line. */
  public Chain withWorkAt(@Nullable CodePlace line) {
    UnaryOperator<Step> placed =
        it ->
            it.part == Part.WORK
                ? new Step(it.part, it.timeline, it.from, it.to, it.nanos, it.name, -1, line)
                : it;
    return new Chain(steps.stream().map(placed).toList(), omitted);
  }
}
