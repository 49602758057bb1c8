package org.rankline.core;

import java.io.IOException;
import java.math.BigDecimal;
import org.apache.commons.csv.CSVFormat;

/** Writes CSV whose text cells a spreadsheet will not take for formulas. */
public final class Csv {
  private static final CSVFormat FORMAT =
      CSVFormat.RFC4180.builder().setRecordSeparator('\n').build();
  private static final String FORMULA_STARTS = "=+-@\t\r";

  private final Appendable out;

  /** Starts a table by writing its header. */
  public Csv(Appendable out, String... header) throws IOException {
    this.out = out;
    row((Object[]) header);
  }

  /**
   * Writes a row. A {@link String} is text, and gets a leading apostrophe if it starts as a formula
   * does. Pass numbers as {@link Number}, and null for an empty cell.
   */
  public void row(Object... cells) throws IOException {
    Object[] written = new Object[cells.length];
    for (int i = 0; i < cells.length; i++) {
      written[i] = cells[i] instanceof String text ? guarded(text) : plain(cells[i]);
    }
    FORMAT.printRecord(out, written);
  }

  private static String guarded(String text) {
    return !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0 ? "'" + text : text;
  }

  private static Object plain(Object cell) {
    return cell instanceof BigDecimal number ? number.toPlainString() : cell;
  }
}
