package org.rankline.trace.formats.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.rankline.trace.ViewMap;

/** Gathers the rows of a view map up to a cap. The title of a map that was cut short says so. */
public final class ViewRows {
  /** Timelines summed over the rows of one map. */
  public static final int CAP = 100_000;

  private final List<ViewMap.Row> rows = new ArrayList<>();
  private long entries;

  /** Adds a row, unless it is empty or the map is full. */
  public void add(String label, List<Integer> timelines) {
    entries += timelines.size();
    if (entries <= CAP && !timelines.isEmpty()) {
      rows.add(new ViewMap.Row(label, timelines));
    }
  }

  public ViewMap toMap(String title) {
    String cut = String.format(Locale.ROOT, " (first %,d rows)", rows.size());
    return new ViewMap(entries > CAP ? title + cut : title, rows);
  }
}
