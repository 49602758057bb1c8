package org.rankline.trace;

import java.util.List;

/** Another arrangement of a trace's timelines, such as by communicator, that its file offers. */
public record ViewMap(String title, List<ViewMap.Row> rows) {
  /** A row shows one or more timelines; a timeline can be in several rows, or in none. */
  public record Row(String label, List<Integer> timelines) {
    public Row {
      timelines = List.copyOf(timelines);
    }
  }

  public ViewMap {
    rows = List.copyOf(rows);
  }
}
