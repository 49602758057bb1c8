package org.rankline.trace.analysis.causes;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.code.Stacks;

/**
 * Where in the code some timelines spent more than others. The exact times between calls say how
 * much that is and in which gaps; samples only divide it, and only where they show more than
 * chance.
 */
public final class Excess {
  /** Of a trace without stacks. */
  public static final Excess UNKNOWN = new Excess(List.of(Part.NOWHERE), null, null);

  /**
   * A share of the excess.
   *
   * @param code the function, with the line that has most of it; null if samples do not tell
   * @param next for work without a function, the call that follows it; for MPI's time, that call
   * @param idle whether the thread waited for another one that the trace does not show at work
   * @param margin how far off the share may be, at 95%
   * @param samples about how many it rests on
   * @param contexts the parts of it, which add up to 1, by sampled context or by site
   */
  public record Part(
      @Nullable CodePlace code,
      @Nullable CallSite next,
      boolean idle,
      double share,
      double margin,
      long samples,
      Map<Integer, Double> contexts) {
    static final Part NOWHERE = new Part(null, null, false, 1, 0, 0, Map.of(0, 1.0));

    /** The line to open. */
    public @Nullable CodePlace line() {
      return code == null && next != null ? next.place() : code;
    }
  }

  private final List<Part> parts;
  private final @Nullable CodePlace commonCaller;
  private final @Nullable CodePlace reachedFrom;

  Excess(List<Part> parts, @Nullable CodePlace commonCaller, @Nullable CodePlace reachedFrom) {
    this.parts = parts;
    this.commonCaller = commonCaller;
    this.reachedFrom = reachedFrom;
  }

  /**
   * Compares sampled times alone, as those of a rank's threads.
   *
   * @param late samples' nanoseconds by context
   * @param others the same, as the mean of those to compare with
   * @param period what one sample weighs
   */
  public static Excess between(
      Stacks stacks, Map<Integer, Double> late, Map<Integer, Double> others, double period) {
    return new ExcessSearch(
            stacks,
            category -> "",
            List.of(profile(late, period)),
            List.of(profile(others, period)))
        .find();
  }

  private static CodeProfile profile(Map<Integer, Double> byContext, double period) {
    CodeProfile profile = new CodeProfile();
    CodeProfile.Part part = profile.part(new Gaps.Gap(Activities.COMPUTATION, 0, -1));
    part.byContext.putAll(byContext);
    part.sampled = byContext.values().stream().mapToDouble(Double::doubleValue).sum();
    part.exact = part.sampled;
    part.samples = Math.round(part.sampled / period);
    part.squares = part.sampled * period;
    part.functionSquares = part.squares;
    part.lineSquares = part.squares;
    return profile;
  }

  /** The largest first. Their shares add up to 1. */
  public List<Part> parts() {
    return parts;
  }

  /** The parts that have a function. */
  public List<Part> named() {
    return parts.stream().filter(part -> part.code != null).toList();
  }

  /** The innermost function beneath which several named ones lie, unless that is the outermost. */
  public @Nullable CodePlace commonCaller() {
    return commonCaller;
  }

  /** If the first named function is reached in several ways: the line that leads to its excess. */
  public @Nullable CodePlace reachedFrom() {
    return reachedFrom;
  }

  /** The line to open; null if the trace has none. */
  public @Nullable CodePlace line() {
    return parts.get(0).line();
  }
}
