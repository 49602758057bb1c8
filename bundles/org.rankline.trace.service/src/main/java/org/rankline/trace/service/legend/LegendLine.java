package org.rankline.trace.service.legend;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;

/**
 * A line of the legend: a category, a sampled function, or the heading of a group.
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
    List<LegendLine> members,
    Optional<FunctionTimes.Entry> function) {
  static LegendLine of(FunctionTimes.Entry function, double share, boolean atLeast, Look look) {
    return new LegendLine(
        look.functionName(function.name()),
        Shape.STATE,
        new Tally(-1, 0, 0, function.inclusive(), function.exclusive(), -1, -1),
        share,
        atLeast,
        look.functions().of(function.name()).searchable(),
        List.of(),
        Optional.of(function));
  }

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
        members,
        Optional.empty());
  }

  public boolean isHeading() {
    return shape == null;
  }

  /** The category's number; -1 for a heading or a function. */
  public int category() {
    return tally.category();
  }

  public boolean isFunction() {
    return function.isPresent();
  }

  /** Whether its times come from samples, which do not count calls. */
  public boolean isSampled() {
    return leaves().allMatch(LegendLine::isFunction);
  }

  /** The lines that a change to this one goes to. */
  public Stream<LegendLine> leaves() {
    return isHeading() ? members.stream() : Stream.of(this);
  }

  /** Of a line that is no heading: what the user has changed. */
  public Choice choice(Look look) {
    return function
        .map(found -> look.functions().of(found.name()))
        .orElseGet(() -> look.choice(category()));
  }

  /** Of a line that is no heading: its name in the trace. */
  public String ownName(Look look) {
    return function.map(FunctionTimes.Entry::name).orElseGet(() -> look.ownName(category()));
  }

  public int color(Look look) {
    if (isHeading()) {
      return look.theme().faint();
    }
    return isFunction() ? look.functionColor(ownName(look)) : look.color(category());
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
