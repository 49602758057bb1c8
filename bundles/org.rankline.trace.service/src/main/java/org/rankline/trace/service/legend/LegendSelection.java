package org.rankline.trace.service.legend;

import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.rankline.trace.render.Choice;
import org.rankline.trace.render.Look;

/**
 * The categories and functions that a change in the legend goes to.
 *
 * @param lines no heading is among them
 */
public record LegendSelection(List<LegendLine> lines) {
  /** These lines, with its members in place of each heading. */
  public static LegendSelection of(Stream<LegendLine> lines) {
    return new LegendSelection(lines.flatMap(LegendLine::leaves).distinct().toList());
  }

  public BitSet categories() {
    BitSet categories = new BitSet();
    lines.stream()
        .filter(line -> !line.isFunction())
        .forEach(line -> categories.set(line.category()));
    return categories;
  }

  public List<FunctionTimes.Entry> functions() {
    return lines.stream().flatMap(line -> line.function().stream()).toList();
  }

  /** The look with one change made to each of them. */
  public Look change(Look look, UnaryOperator<Choice> change) {
    List<String> names = functions().stream().map(FunctionTimes.Entry::name).toList();
    return look.with(categories(), change).with(look.functions().with(names, change));
  }

  /** The look with all else hidden. */
  public Look showOnly(Look look) {
    return change(
        look.withAll(choice -> choice.withVisible(false)), choice -> choice.withVisible(true));
  }
}
