package org.rankline.trace.analysis.report;

import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.rankline.core.AtomicFiles;
import org.rankline.core.Csv;

/**
 * Named columns, and rows that are made as they are read. A cell is a {@link String}, a {@link
 * Number}, a {@link Boolean}, or null where there is no value. A table that is only for JSON may
 * also hold a list of numbers, or another table.
 */
public record ResultTable(List<String> columns, Iterable<Object[]> rows) {
  /** A table whose rows come from a new stream each time. */
  public static ResultTable of(List<String> columns, Supplier<Stream<Object[]>> rows) {
    return new ResultTable(columns, () -> rows.get().iterator());
  }

  /** Writes the header and every row. */
  public void writeCsv(Appendable out) throws IOException {
    Csv csv = new Csv(out, columns.toArray(String[]::new));
    for (Object[] row : rows) {
      csv.row(row);
    }
  }

  /** Writes a CSV file in UTF-8, whole or not at all. */
  public void save(Path file) throws IOException {
    AtomicFiles.write(
        file,
        out -> {
          Writer text = new OutputStreamWriter(out, StandardCharsets.UTF_8);
          writeCsv(text);
          text.flush();
        });
  }
}
