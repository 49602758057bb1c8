package org.rankline.bench.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;

/**
 * Finds the tables of the classic report, OSU and IMB in a job's log. Whatever stands before a
 * heading (a rank, a host, a time) is the prefix of that table's rows, so the tables of several
 * writers may be interleaved.
 */
public final class TextTables {
  private static final long MAX_BYTES = 256L << 20;
  private static final int MAX_ROWS = 1_000_000;
  private static final int MAX_LINE = 500;
  private static final int MAX_NOTES = 20;

  private static final Pattern INVISIBLE = Pattern.compile("\\e\\[[0-9;]*[mK]|\\x{FEFF}");
  private static final Pattern BLANK = Pattern.compile("[\\h&&[^ ]]");
  private static final Pattern CLOCK = Pattern.compile("\\d:\\d\\d:\\d\\d|\\d\\.\\d{3,}]");
  private static final Pattern TITLE =
      mark("(?:# *)?\\b(OSU .*?) Test\\b|# *Benchmarking +(\\S+)|\\bCommunication:(.*)");
  private static final Pattern RANKS = mark("(?:# *#processes *=|Number of PEs:) *(\\d{1,9})$");
  private static final Pattern HEADING =
      mark(
          "(?:# *|^)Size +(.*(?:\\(us\\)|MB/s).*)|#bytes +(#repetitions.*)"
              + "|Bytes +Std +Dev +Min +Ave +Max");
  private static final Pattern END = mark("# *All processes entering|Rmin:");
  private static final Pattern ROW_LIKE =
      Pattern.compile("(\\d+|\\*{8}) +([\\d*]|out-of-mem|time-out|int-overflow).*");

  private final Path file;
  private final List<Table> tables = new ArrayList<>();
  private final Map<String, Table> byPrefix = new HashMap<>();
  private final List<String> notes = new ArrayList<>();
  private long lineNumber;
  private long noteCount;
  private int rows;

  private TextTables(Path file) {
    this.file = file;
  }

  /** Reads every table that has a row. It is an error if there is none. */
  public static SeriesFile read(Path file) throws IOException {
    if (Files.size(file) > MAX_BYTES) {
      throw new IOException(file + ": is larger than 256 MiB, the limit for a benchmark's text");
    }
    TextTables text = new TextTables(file);
    try (BufferedReader in =
        new BufferedReader(
            new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        text.lineNumber++;
        if (line.length() <= MAX_LINE) {
          text.line(BLANK.matcher(INVISIBLE.matcher(line).replaceAll("")).replaceAll(" ").strip());
        }
      }
    }
    return text.finish();
  }

  private static Pattern mark(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  private void line(String line) throws IOException {
    Matcher mark = TITLE.matcher(line);
    if (mark.find()) {
      String title = mark.group(mark.group(1) != null ? 1 : mark.group(2) != null ? 2 : 3);
      byPrefix.put(key(line, mark.start()), new Table(title.strip()));
    } else if (mark.usePattern(RANKS).find(0)) {
      Table table = byPrefix.get(key(line, mark.start()));
      if (table != null && table.layout == null) {
        table.pes = OptionalInt.of(Integer.parseInt(mark.group(1)));
      }
    } else if (mark.usePattern(HEADING).find(0)) {
      heading(key(line, mark.start()), mark.group(1), mark.group(2));
    } else if (mark.usePattern(END).find(0)) {
      byPrefix.remove(key(line, mark.start()));
    } else if (!byPrefix.isEmpty()) {
      row(line);
    }
    if (tables.size() + byPrefix.size() + rows > MAX_ROWS) {
      throw new IOException(
          file + ": line " + lineNumber + ": more than " + MAX_ROWS + " rows, the limit for text");
    }
  }

  /** What the prefixes of one writer have in common: all but the digits of a time stamp. */
  private static String key(String line, int end) {
    String prefix = line.substring(0, end).strip();
    return !prefix.isEmpty() && CLOCK.matcher(prefix).find()
        ? prefix.replaceAll("\\d+", "0").replace(" ", "")
        : prefix;
  }

  private void heading(String prefix, String osuColumns, String imbColumns) {
    Layout layout = new ClassicLayout();
    String untitled = "Untitled report";
    if (osuColumns != null || imbColumns != null) {
      ColumnLayout columns =
          osuColumns != null
              ? new ColumnLayout(Series.Source.OSU, osuColumns)
              : new ColumnLayout(Series.Source.IMB, imbColumns);
      if (!columns.readable()) {
        note("the table is left out: its heading does not name one time or one rate");
        byPrefix.remove(prefix);
        return;
      }
      layout = columns;
      untitled = "Untitled " + layout.source() + " table";
    }
    Table table = byPrefix.get(prefix);
    if (table == null || table.layout != null) {
      table = new Table(untitled);
      byPrefix.put(prefix, table);
    }
    table.layout = layout;
    tables.add(table);
  }

  private void row(String line) {
    // A prefix ends before a blank or after a mark such as a colon. The longest known one counts.
    for (int end = Math.min(line.length() - 1, 120); end >= 0; end--) {
      if (end > 0 && line.charAt(end - 1) == ' ') {
        continue;
      }
      if (end == 0 || line.charAt(end) == ' ' || ":]>|".indexOf(line.charAt(end - 1)) >= 0) {
        String prefix = key(line, end);
        Table table = byPrefix.get(prefix);
        if (table != null && table.layout != null) {
          row(prefix, table, line.substring(end).strip());
          return;
        }
      }
    }
  }

  private void row(String prefix, Table table, String text) {
    Optional<Point> point = table.layout.row(text);
    if (point.isEmpty()) {
      if (ROW_LIKE.matcher(text).matches()) {
        note("left out, as " + flaw(text) + ": " + text.replaceAll("[ \\p{Cc}]+", " "));
      }
    } else if (table.endsBefore(point.get())) {
      note("the size does not grow, so the table ends above this line");
      byPrefix.remove(prefix);
    } else {
      table.points.add(point.get());
      rows++;
    }
  }

  private static String flaw(String row) {
    if (row.startsWith("*")) {
      return "its size is printed as asterisks";
    }
    return row.matches(".*\\d,\\d.*")
        ? "a number has a comma where a decimal point is expected"
        : "its figures do not fit the column headings";
  }

  private void note(String text) {
    if (++noteCount <= MAX_NOTES) {
      notes.add("line " + lineNumber + ": " + text);
    }
  }

  private SeriesFile finish() throws IOException {
    List<Series> series =
        tables.stream().filter(table -> !table.points.isEmpty()).map(Table::series).toList();
    if (series.isEmpty()) {
      throw new IOException(file + ": " + whyNothing());
    }
    if (noteCount > MAX_NOTES) {
      notes.add(String.format(Locale.ROOT, "%d more lines are left out", noteCount - MAX_NOTES));
    }
    return new SeriesFile(series, Optional.empty(), notes);
  }

  private String whyNothing() {
    if (!notes.isEmpty()) {
      return "no row can be read; " + notes.get(0);
    }
    if (!tables.isEmpty()) {
      return "has the heading of a table, but no measurements";
    }
    return lineNumber == 0
        ? "the file is empty"
        : "is neither a result file nor UTF-8 text with a table of the classic report, OSU or IMB,"
            + " column headings included";
  }
}
