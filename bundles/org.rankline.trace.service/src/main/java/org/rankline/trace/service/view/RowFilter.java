package org.rankline.trace.service.view;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.filter.NumberList;

/**
 * Reads what a user types to choose rows: a list of ranks, or else a part of their names or hosts.
 */
final class RowFilter {
  private static final Pattern RANKS = Pattern.compile("\\d[-\u2013\\d,;\\h]*");

  private RowFilter() {}

  /** Throws an IllegalArgumentException for a list of ranks that makes no sense. */
  static void check(String text) {
    if (RANKS.matcher(text).matches()) {
      NumberList.parse(text);
    }
  }

  static Predicate<Rows.Row> of(String text, Overview overview) {
    if (RANKS.matcher(text).matches()) {
      NumberList ranks = NumberList.parse(text);
      return row ->
          Arrays.stream(row.timelines())
              .anyMatch(timeline -> ranks.contains(overview.timelines().get(timeline).process()));
    }
    String wanted = text.toLowerCase(Locale.ROOT);
    return row ->
        wanted.isEmpty()
            || (row.label() + " " + row.detail()).toLowerCase(Locale.ROOT).contains(wanted);
  }
}
