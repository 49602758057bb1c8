package org.rankline.trace.service.legend;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;

/**
 * A line of the legend: a category, or the heading of a group.
 *
 * @param shape null for a heading, whose tally has only a count and an exclusive time
 * @param share the exclusive time as a part of the scope's, from 0 to 1; NaN if that is not known
 * @param atLeast whether the recording may lack some of its calls
 * @param members the categories under a heading; empty for a category
 */
public record LegendLine(
    String name,
    @Nullable Shape shape,
    Tally tally,
    double share,
    boolean atLeast,
    boolean searchable,
    List<LegendLine> members) {
  static LegendLine heading(String name, List<LegendLine> members) {
    long count = members.stream().mapToLong(line -> line.tally.count()).sum();
    long exclusive = members.stream().mapToLong(line -> line.tally.exclusive()).sum();
    return new LegendLine(
        name,
        null,
        new Tally(-1, count, 0, 0, exclusive, 0, 0),
        members.stream().mapToDouble(LegendLine::share).sum(),
        members.stream().anyMatch(LegendLine::atLeast),
        members.stream().allMatch(LegendLine::searchable),
        members);
  }

  public boolean isHeading() {
    return shape == null;
  }

  /** The category's number; -1 for a heading. */
  public int category() {
    return tally.category();
  }

  /** The categories that a change to this line goes to. */
  public IntStream categories() {
    return isHeading() ? members.stream().mapToInt(LegendLine::category) : IntStream.of(category());
  }

  /** Whether it has an exclusive time and a share. */
  public boolean takesTime() {
    return shape == Shape.STATE || members.stream().anyMatch(LegendLine::takesTime);
  }

  public boolean hasShare() {
    return takesTime() && !Double.isNaN(share);
  }

  boolean hasLengths() {
    return tally.count() > 0
        && tally.longest() >= 0
        && (shape == Shape.STATE || shape == Shape.ARROW);
  }
}
