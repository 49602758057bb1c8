package org.rankline.bench;

import java.util.List;

/** The rows of one pattern. A PE is a rank; a case is one timing, which every rank takes. */
public record Report(String title, int pes, long iterations, int cases, List<Row> rows) {
  /** With no cases there is nothing in a row, so none is kept. */
  public Report {
    rows = cases == 0 ? List.of() : List.copyOf(rows);
  }
}
