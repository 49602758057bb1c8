package org.rankline.trace.formats.common;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

  /** Short labels for communicators with these numbers and names, no two of them alike. */
  public static Map<Long, String> labels(Map<Long, String> names) {
    Map<String, Integer> bearers = new HashMap<>();
    names.values().forEach(name -> bearers.merge(name, 1, Integer::sum));
    Map<Long, String> labels = new HashMap<>();
    names.forEach(
        (number, name) -> {
          String own = bearers.getOrDefault(name, 0) > 1 ? name + " #" + number : name;
          labels.put(number, name.isBlank() ? "comm " + number : own);
        });
    return labels;
  }

  public ViewMap toMap(String title) {
    String cut = String.format(Locale.ROOT, " (first %,d rows)", rows.size());
    return new ViewMap(entries > CAP ? title + cut : title, rows);
  }
}
