package org.rankline.trace.service.legend;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Csv;
import org.rankline.trace.Category;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;

/** The legend's lines as CSV, with times in seconds. */
public final class LegendCsv {
  private LegendCsv() {}

  /** A row for each category among the lines, in their order. */
  public static String of(List<LegendLine> lines, Look look) throws IOException {
    StringBuilder text = new StringBuilder();
    Csv csv =
        new Csv(
            text,
            "name",
            "count",
            "inclusive",
            "exclusive",
            "kind",
            "share",
            "shortest",
            "mean",
            "longest",
            "group",
            "class",
            "original_name",
            "color",
            "visible",
            "searchable",
            "at_least");
    for (LegendLine line : lines) {
      if (!line.isHeading()) {
        int number = line.category();
        Category category = look.categories().get(number);
        csv.row(
            line.name(),
            line.tally().count(),
            seconds(LegendColumn.INCLUSIVE, line),
            seconds(LegendColumn.EXCLUSIVE, line),
            category.shape().word(),
            line.hasShare() ? BigDecimal.valueOf(Math.round(line.share() * 1e9), 9) : null,
            seconds(LegendColumn.SHORTEST, line),
            seconds(LegendColumn.MEAN, line),
            seconds(LegendColumn.LONGEST, line),
            LegendGrouping.KIND.heading(category),
            category.group(),
            category.name(),
            LegendProfileFile.hex(look.color(number)),
            !look.isHidden(number),
            line.searchable(),
            line.atLeast());
      }
    }
    return text.toString();
  }

  private static @Nullable BigDecimal seconds(LegendColumn column, LegendLine line) {
    long nanos = column.figure(line);
    return nanos < 0 ? null : Times.seconds(nanos);
  }
}
