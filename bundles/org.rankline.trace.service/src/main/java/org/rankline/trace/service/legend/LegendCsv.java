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

  /** A row for each category and function among the lines, in their order. */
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
        Category category = line.isFunction() ? null : look.categories().get(line.category());
        csv.row(
            line.name(),
            category == null ? null : line.tally().count(),
            seconds(LegendColumn.INCLUSIVE, line),
            seconds(LegendColumn.EXCLUSIVE, line),
            category == null ? LegendProfileFile.FUNCTION : category.shape().word(),
            line.hasShare() ? BigDecimal.valueOf(Math.round(line.share() * 1e9), 9) : null,
            seconds(LegendColumn.SHORTEST, line),
            seconds(LegendColumn.MEAN, line),
            seconds(LegendColumn.LONGEST, line),
            category == null ? LegendGrouping.FUNCTIONS : LegendGrouping.KIND.heading(category),
            category == null ? "" : category.group(),
            category == null ? line.ownName(look) : category.name(),
            LegendProfileFile.hex(line.color(look)),
            line.choice(look).visible(),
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
