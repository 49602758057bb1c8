package org.rankline.cli.output;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Rows in aligned columns: to the right where a column has numbers, else to the left. */
public final class TextTable {
  /** A name from a file must not break a row or steer the terminal. */
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private final List<String[]> rows = new ArrayList<>();
  private final int[] widths;
  private final boolean[] numeric;

  public TextTable(Object... firstRow) {
    widths = new int[firstRow.length];
    numeric = new boolean[firstRow.length];
    row(firstRow);
  }

  public void row(Object... cells) {
    String[] texts = Arrays.stream(cells).map(TextTable::text).toArray(String[]::new);
    for (int i = 0; i < cells.length; i++) {
      widths[i] = Math.max(widths[i], width(texts[i]));
      numeric[i] |= cells[i] instanceof Number;
    }
    rows.add(texts);
  }

  /** Aligns the columns from one up to, and without, another to the right, numbers or not. */
  public TextTable right(int from, int to) {
    Arrays.fill(numeric, from, to, true);
    return this;
  }

  public void print(PrintWriter out) {
    print(out, "");
  }

  void print(PrintWriter out, String indent) {
    for (String[] row : rows) {
      StringBuilder line = new StringBuilder(indent);
      for (int i = 0; i < row.length; i++) {
        String padding = " ".repeat(widths[i] - width(row[i]));
        line.append(numeric[i] ? padding : "").append(row[i]);
        line.append(numeric[i] ? "" : padding).append("  ");
      }
      out.println(line.toString().stripTrailing());
    }
  }

  /** The cell as text without control characters. */
  public static String text(Object cell) {
    return cell instanceof BigDecimal number
        ? number.toPlainString()
        : CONTROL.matcher(cell.toString()).replaceAll("?");
  }

  private static int width(String text) {
    return text.codePointCount(0, text.length());
  }
}
