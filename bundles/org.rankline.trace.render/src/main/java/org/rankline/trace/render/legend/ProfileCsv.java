package org.rankline.trace.render.legend;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.rankline.core.Csv;
import org.rankline.trace.Category;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Look;

/** The legend's lines as CSV, with times in seconds. */
public final class ProfileCsv {
  private ProfileCsv() {}

  /** A row for each category among the lines, in their order. */
  public static String of(List<Line> lines, Look look) throws IOException {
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
            "searchable");
    for (Line line : lines) {
      if (!line.isHeading()) {
        int number = line.category();
        Category category = look.categories().get(number);
        csv.row(
            line.name(),
            line.tally().count(),
            seconds(Column.INCLUSIVE, line),
            seconds(Column.EXCLUSIVE, line),
            line.shape().word(),
            line.takesTime() ? BigDecimal.valueOf(Math.round(line.share() * 1e9), 9) : null,
            seconds(Column.SHORTEST, line),
            seconds(Column.MEAN, line),
            seconds(Column.LONGEST, line),
            Grouping.KIND.heading(category),
            category.group(),
            category.name(),
            ProfileFile.hex(look.color(number)),
            !look.isHidden(number),
            line.searchable());
      }
    }
    return text.toString();
  }

  private static BigDecimal seconds(Column column, Line line) {
    long nanos = column.figure(line);
    return nanos < 0 ? null : Times.seconds(nanos);
  }
}
