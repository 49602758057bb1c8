package org.rankline.bench.text;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.bench.Series;
import org.rankline.bench.Series.Source;
import org.rankline.bench.SeriesFile;

/**
 * Finds the tables of the classic report, OSU, IMB and NetPIPE in a job's log. Whatever stands
 * before a heading (a rank, a host, a time) is the prefix of that table's rows, so the tables of
 * several writers may be interleaved.
 */
public final class TextTables {
  private static final int MAX_ROWS = 1_000_000;
  private static final int MAX_LINE = 500;
  private static final int MAX_PREFIX = 120;
  private static final Layout NETPIPE = new NetPipeLayout();

  private static final Pattern INVISIBLE = Pattern.compile("\\e\\[[0-9;]*[mK]|\\x{FEFF}");
  private static final Pattern BLANK = Pattern.compile("[\\h&&[^ ]]");
  private static final Pattern CLOCK = Pattern.compile("\\d:\\d\\d:\\d\\d|\\d\\.\\d{3,}]");
  private static final Pattern TITLE =
      mark("(?:# *)?\\b(OSU .*?) Test\\b|# *Benchmarking +(\\S+)|\\bCommunication:(.*)");
  private static final Pattern OSU_TITLE = Pattern.compile("# *OSU (?!.*Hello World)");
  private static final Pattern RANKS = mark("(?:# *#processes *=|Number of PEs:) *(\\d{1,9})$");
  private static final Pattern HEADING =
      mark(
          "(?:\"?# *|^\"?)(Size\\b.*(?:\\(us\\)|MB/s).*|(?:Avg Latency|Overall)\\(us\\).*)"
              + "|((?:Group +)?(?:#bytes +)?#repetitions.*)"
              + "|Bytes +Std +Dev +Min +Ave +Max");
  private static final Pattern END = mark("# *All processes entering|Rmin:");
  private static final Pattern FAILED_CHECK =
      Pattern.compile("DATA VALIDATION ERROR|Integrity check failed|Got invalid buffer");
  private static final Pattern DEATH =
      Pattern.compile(
          "srun: error: .*task|\\*\\*\\* (?:JOB|STEP) .* CANCELLED|Segmentation fault"
              + "|\\*\\*\\* Process received signal|noticed that process rank|BAD TERMINATION"
              + "|MPI_ABORT was invoked|PBS: job killed");
  private static final Pattern SIZE_FIRST = Pattern.compile("\"?(\\d{1,18}|\\*{8})\"?([ ,;].*|)");
  private static final Pattern FIGURES = Pattern.compile("(?i)[,;].*| +([\\d*].*|-|n/a)");
  private static final Pattern SUMMARY =
      mark("(average|avg|mean|median|min|minimum|max|maximum|sum|total):?");
  private static final Pattern SKIPPED = Pattern.compile(" +(out-of-mem|time-out|int-overflow).*");

  private final Path file;
  private final List<TableBuilder> tables = new ArrayList<>();
  private final Map<String, TableBuilder> byPrefix = new HashMap<>();
  private final Map<String, Preamble> preambles = new HashMap<>();
  private final Remarks remarks = new Remarks();
  private long lineNumber;
  private int rows;

  private TextTables(Path file) {
    this.file = file;
  }

  /** Reads every table that has a row, and names the others. It is an error if there is neither. */
  public static SeriesFile read(Path name, InputStream content) throws IOException {
    TextTables text = new TextTables(name);
    BufferedReader in = new BufferedReader(new InputStreamReader(content, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      text.lineNumber++;
      if (line.length() <= MAX_LINE) {
        text.line(BLANK.matcher(INVISIBLE.matcher(line).replaceAll("")).replaceAll(" ").strip());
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
      open(key(line, mark.start()), new TableBuilder(title.strip(), lineNumber)).certain =
          OSU_TITLE.matcher(line).find();
    } else if (mark.usePattern(RANKS).find(0)) {
      TableBuilder table = byPrefix.get(key(line, mark.start()));
      if (table != null && table.layout == null) {
        table.pes = OptionalInt.of(Integer.parseInt(mark.group(1)));
        table.certain = true;
      }
    } else if (mark.usePattern(HEADING).find(0)) {
      heading(key(line, mark.start()), mark.group(1), mark.group(2));
    } else if (mark.usePattern(END).find(0)) {
      byPrefix.remove(key(line, mark.start()));
    } else if (mark.usePattern(Preamble.LINE).find(0)) {
      String prefix = key(line, mark.start());
      if (Preamble.startsRun(mark)) {
        preambles.remove(prefix);
      }
      preamble(prefix).take(mark);
    } else if (mark.usePattern(FAILED_CHECK).find(0)) {
      remarks.failedCheck(lineNumber, line.substring(mark.start()));
    } else if (mark.usePattern(DEATH).find(0)) {
      death(line);
    } else if (!setting(line) && !netPipeRow(line) && !byPrefix.isEmpty()) {
      row(line);
    }
    if (tables.size() + preambles.size() + rows > MAX_ROWS) {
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

  private TableBuilder open(String prefix, TableBuilder table) {
    byPrefix.put(prefix, table);
    tables.add(table);
    return table;
  }

  private Preamble preamble(String prefix) {
    return preambles.computeIfAbsent(prefix, writer -> new Preamble());
  }

  private boolean setting(String line) {
    Optional<SettingLine> setting = line.contains("#") ? SettingLine.in(line) : Optional.empty();
    if (setting.isEmpty()) {
      return false;
    }
    String prefix = key(line, setting.get().start());
    TableBuilder table = byPrefix.get(prefix);
    if (table == null) {
      table = open(prefix, TableBuilder.untitled(Source.OSU, lineNumber));
    } else if (table.layout != null) {
      table = open(prefix, table.next(lineNumber));
    }
    table.set(setting.get());
    return true;
  }

  private void heading(String prefix, String osuColumns, String imbColumns) {
    Layout layout = new ClassicLayout();
    if (osuColumns != null || imbColumns != null) {
      layout =
          osuColumns != null
              ? new ColumnLayout(Source.OSU, osuColumns)
              : new ColumnLayout(Source.IMB, imbColumns);
    }
    TableBuilder table = byPrefix.get(prefix);
    if (table == null || table.layout != null) {
      table = open(prefix, TableBuilder.untitled(layout.source(), lineNumber));
    }
    if (layout instanceof ColumnLayout columns && !columns.readable()) {
      gap(table, "is left out: its heading does not name one time or one rate");
      byPrefix.remove(prefix);
    } else {
      table.start(layout, preamble(prefix));
    }
  }

  /** A launcher's or scheduler's word that the job died cuts off the tables that are still open. */
  private void death(String line) {
    for (TableBuilder table : byPrefix.values()) {
      if (table.certain && !table.flawed && !table.isWhole()) {
        gap(table, "is cut short: " + line);
      }
    }
  }

  private void gap(TableBuilder table, String text) {
    table.flawed = true;
    remarks.gap(lineNumber, "the table \"" + table.name() + "\" " + text);
  }

  private boolean netPipeRow(String line) {
    Matcher found = NetPipeLayout.ROW.matcher(line);
    Optional<Layout.Row> row = found.find() ? NETPIPE.row(found.group()) : Optional.empty();
    if (row.isEmpty()) {
      return false;
    }
    String prefix = key(line, found.start());
    TableBuilder table = byPrefix.get(prefix);
    if (table == null || table.layout != NETPIPE || table.endsBefore(row.get().point().bytes())) {
      table = open(prefix, new TableBuilder("NetPIPE", lineNumber));
      table.start(NETPIPE, preamble(prefix));
    }
    add(table, row.get(), found.group());
    return true;
  }

  private void row(String line) {
    // A prefix ends before a blank or after a mark such as a colon. The longest known one counts.
    for (int end = Math.min(line.length(), MAX_PREFIX); end >= 0; end--) {
      if (end > 0 && line.charAt(end - 1) == ' ') {
        continue;
      }
      if (end == 0
          || end == line.length()
          || line.charAt(end) == ' '
          || ":]>|".indexOf(line.charAt(end - 1)) >= 0) {
        String prefix = key(line, end);
        TableBuilder table = byPrefix.get(prefix);
        if (table != null && table.layout != null) {
          if (!table.isWhole()) {
            row(prefix, table, line.substring(end).strip());
          }
          return;
        }
      }
    }
  }

  private void row(String prefix, TableBuilder table, String text) {
    Optional<String> oddSize = table.layout.oddSize(text);
    if (oddSize.isPresent()) {
      leaveOut(table, oddSize.get(), text);
      return;
    }
    Optional<Layout.Row> row = table.layout.row(text);
    if (row.isEmpty()) {
      notARow(table, text);
      return;
    }
    long size = row.get().point().bytes();
    if (table.endsBefore(size)) {
      remarks.note(lineNumber, "the size does not grow, so the table ends above this line");
      byPrefix.remove(prefix);
    } else if (table.isLeftBy(size, text)) {
      remarks.note(
          lineNumber, "\"" + table.name() + "\" ends above, as other text stands before: " + text);
      byPrefix.remove(prefix);
    } else {
      add(table, row.get(), text);
    }
  }

  /** A size that a spreadsheet has rounded or dressed up is not guessed at. */
  private void leaveOut(TableBuilder table, String size, String text) {
    String remark = "left out, as its size is not a plain number of bytes: " + text;
    if (SUMMARY.matcher(size).matches()) {
      remarks.note(lineNumber, remark);
    } else {
      table.flawed = true;
      remarks.gap(lineNumber, remark);
    }
  }

  private void add(TableBuilder table, Layout.Row row, String text) {
    table.add(row, text);
    rows++;
    if (row.damaged()) {
      remarks.failedCheck(
          lineNumber,
          "the data check of \"%s\" failed at %s bytes"
              .formatted(table.name(), row.point().bytes()));
    }
  }

  private void notARow(TableBuilder table, String text) {
    Matcher like = SIZE_FIRST.matcher(text);
    if (!like.matches()) {
      table.passOver(text);
      return;
    }
    long size = Cell.isSize(like.group(1)) ? Long.parseLong(like.group(1)) : Long.MAX_VALUE;
    if (SKIPPED.matcher(like.group(2)).matches()) {
      remarks.note(lineNumber, "left out, as IMB did not measure it: " + text);
    } else if (isOtherText(table, size, text, like.group(2))) {
      table.passOver(text);
    } else {
      table.flawed = true;
      remarks.gap(lineNumber, "left out, as " + flaw(text) + ": " + text);
    }
  }

  private static boolean isOtherText(TableBuilder table, long size, String text, String rest) {
    if (table.layout.isCsv() && rest.matches("[,;].*")) {
      return false;
    }
    return table.endsBefore(size)
        || table.isLeftBy(size, text)
        || !table.expects(size) && !FIGURES.matcher(rest).matches();
  }

  private static String flaw(String row) {
    if (row.startsWith("*")) {
      return "its size is printed as asterisks";
    }
    return row.matches("\\d+ .*\\d,\\d.*")
        ? "a number has a comma where a decimal point is expected"
        : "its figures do not fit the column headings";
  }

  private SeriesFile finish() throws IOException {
    List<Series> series = new ArrayList<>();
    for (TableBuilder table : tables) {
      series.addAll(table.series());
      if (table.isEmpty() && table.certain && !table.flawed) {
        String cause = table.layout == null ? "no column headings that are known" : "no rows";
        remarks.gap(table.line, "the table \"" + table.name() + "\" is left out: it has " + cause);
      }
    }
    if (series.isEmpty() && remarks.isEmpty()) {
      throw new IOException(
          file
              + (lineNumber == 0
                  ? ": the file is empty"
                  : ": is neither a result file nor UTF-8 text with a table of the classic report,"
                      + " OSU, IMB or NetPIPE, column headings included"));
    }
    return remarks.with(series);
  }
}
