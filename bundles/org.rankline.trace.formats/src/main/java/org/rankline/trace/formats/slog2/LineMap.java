package org.rankline.trace.formats.slog2;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A table that gives each line of the file a value in each column. */
final class LineMap {
  private static final int LONGEST_LABEL = 100;

  final String title;
  final List<String> columns;

  /** For each row, its line and then its values. */
  private final int[] cells;

  private final int width;

  LineMap(String title, List<String> columns, int[] cells) {
    this.title = title;
    this.columns = columns;
    this.cells = cells;
    width = columns.size() + 1;
  }

  int rows() {
    return cells.length / width;
  }

  int line(int row) {
    return cells[row * width];
  }

  int value(int row, int column) {
    return cells[row * width + 1 + column];
  }

  /** Orders rows by their values. */
  int compare(int a, int b) {
    return Arrays.compare(
        cells, a * width + 1, (a + 1) * width, cells, b * width + 1, (b + 1) * width);
  }

  /** Such as "commID 2, comm_rank 0". */
  String label(int row) {
    StringJoiner label = new StringJoiner(", ");
    for (int i = 0; i < columns.size() && label.length() < LONGEST_LABEL; i++) {
      String column = columns.get(i);
      label.add(
          column.substring(0, Math.min(column.length(), LONGEST_LABEL)) + " " + value(row, i));
    }
    return label.toString();
  }
}
