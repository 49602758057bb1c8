package org.rankline.bench.text;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.rankline.bench.Measure;
import org.rankline.bench.Measure.Setting;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.Series.Source;
import org.rankline.bench.Traffic;

/**
 * A table while its lines arrive: first the title and the settings, then the heading, then rows.
 */
final class TableBuilder {
  /** Where it starts. */
  final long line;

  OptionalInt pes = OptionalInt.empty();

  /** Null until the heading. */
  Layout layout;

  /** Whether this is a table even if no heading follows, and not just words like a title. */
  boolean certain;

  /** Whether a gap in it has been told of. */
  boolean flawed;

  private final String title;
  private final List<SettingLine> settingLines = new ArrayList<>();
  private final Map<Setting, String> settings = new EnumMap<>(Setting.class);
  private final Map<String, List<Point>> groups = new LinkedHashMap<>();
  private long lastSize = -1;
  private int lastDecimals;
  private boolean blankLine;
  private boolean otherText;
  private boolean otherHeading;

  TableBuilder(String title, long line) {
    this.title = title;
    this.line = line;
  }

  /** A table whose title is not in the text. */
  static TableBuilder untitled(Source source, long line) {
    return new TableBuilder(
        source == Source.CLASSIC ? "Untitled report" : "Untitled " + source + " table", line);
  }

  /** The next table under the same title, as OSU prints one for each datatype. */
  TableBuilder next(long start) {
    TableBuilder next = new TableBuilder(title, start);
    next.pes = pes;
    next.certain = certain;
    next.settingLines.addAll(settingLines);
    return next;
  }

  void set(SettingLine setting) {
    settingLines.removeIf(old -> old.settings().keySet().equals(setting.settings().keySet()));
    settingLines.add(setting);
  }

  void start(Layout rows, Preamble preamble) {
    layout = rows;
    certain = true;
    settings.putAll(preamble.settings(title, rows.source()));
    settingLines.forEach(setting -> settings.putAll(setting.settings()));
  }

  boolean isEmpty() {
    return groups.isEmpty();
  }

  /** A barrier's table is whole with its one row. */
  boolean isWhole() {
    return layout != null && !layout.sized() && groups.containsKey("");
  }

  /** OSU and NetPIPE mark no end of a table, but their sizes only grow. */
  boolean endsBefore(long size) {
    return hasNoEndMark() && size <= lastSize;
  }

  /** Whether a size is the next one if sizes double. */
  boolean expects(long size) {
    return !isEmpty() && size == Math.max(1, 2 * lastSize);
  }

  /** Remembers a line of this table's writer that is no row. */
  void passOver(String text) {
    if (text.isEmpty()) {
      blankLine = true;
    } else if (!text.matches("[-=#*_ ,;]+")) {
      otherText = true;
      otherHeading = text.chars().noneMatch(Character::isDigit);
    }
  }

  /**
   * Whether numbers that look like a row belong to something else. After other text, a row must go
   * on as OSU would: with as many decimals, and under a new heading with twice the size.
   */
  boolean isLeftBy(long size, String text) {
    if (layout.source() != Source.OSU || isEmpty() || !otherText) {
      return false;
    }
    boolean next = expects(size);
    return decimals(text) != lastDecimals
        || (otherHeading ? blankLine || !next : blankLine && !next);
  }

  void add(Layout.Row row, String text) {
    groups.computeIfAbsent(row.group(), group -> new ArrayList<>()).add(row.point());
    lastSize = row.point().bytes();
    lastDecimals = decimals(text);
    blankLine = false;
    otherText = false;
  }

  private boolean hasNoEndMark() {
    return layout.source() == Source.OSU || layout.source() == Source.NETPIPE;
  }

  private static int decimals(String row) {
    int point = row.indexOf('.');
    int end = point + 1;
    while (point >= 0 && end < row.length() && Character.isDigit(row.charAt(end))) {
      end++;
    }
    return end - point - 1;
  }

  /** The title, with the settings that stand under it. */
  String name() {
    StringBuilder name = new StringBuilder(title);
    settingLines.forEach(setting -> name.append(", ").append(setting.words()));
    if (settings.containsKey(Setting.OPTIONS)) {
      name.append(", ").append(settings.get(Setting.OPTIONS));
    }
    return name.toString();
  }

  /** A series for each group of ranks that has rows of its own. */
  List<Series> series() {
    List<Series> all = new ArrayList<>();
    groups.forEach(
        (group, points) -> {
          Map<Setting, String> stated = new EnumMap<>(settings);
          if (!group.isEmpty()) {
            stated.put(Setting.GROUP, group);
          }
          Source source = layout.source();
          all.add(
              new Series(
                  name() + (group.isEmpty() ? "" : ", group " + group),
                  source,
                  pes,
                  Measure.of(title, source, pes, stated),
                  source == Source.CLASSIC && Traffic.of(title) == Traffic.PING_PONG,
                  layout.finish(points),
                  List.of()));
        });
    return all;
  }
}
