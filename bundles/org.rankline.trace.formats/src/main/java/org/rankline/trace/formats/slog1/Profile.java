package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.ColorNames;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.model.Limits;

/** The profile table: lines of text that give each interval type its name, class and colour. */
final class Profile {
  /** A line; {@code labels} name the fixed arguments by position. */
  record Line(String group, String name, int color, List<String> labels) {
    Category category(Shape shape) {
      return new Category(name, shape, color, group, InfoText.FORMAT);
    }

    /** Arrows of such a type were received before they were sent, and are stored reversed. */
    boolean isBackward() {
      return name.toLowerCase(Locale.ROOT).contains("backward");
    }
  }

  /** Of the lines that are kept, without their padding. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private final Map<Integer, Line> byKey = new HashMap<>();
  private final Map<Integer, Line> byType = new HashMap<>();
  private final boolean extended;
  private int characters;

  Profile(Window in, Header header, Faults faults) throws IOException {
    extended = header.isExtended();
    Table table = Table.find(in, "profile", Header.PROFILE_AT, header.profile(), 1, faults);
    long at = table.first();
    for (long row = 0; row < table.rows(); row++) {
      long end = endOfLine(in, at);
      if (end == in.size()) {
        faults.add(at, "the file ends inside the profile");
        return;
      }
      if (in.at(at, 1).get() != '#' && (end - at > Limits.TEXT || !add(cells(in, at, end)))) {
        faults.add(at, "a line of the profile cannot be read");
      }
      at = end + 1;
    }
  }

  /** The line that names a type: that for whole states, or else its first, or else a stand-in. */
  Line of(int type) {
    Line line = byKey.getOrDefault(Bebits.key(type, Bebits.WHOLE), byType.get(type));
    return line != null ? line : new Line("", "type " + type, Category.NO_COLOR, List.of());
  }

  List<String> labels(int type, int bebits) {
    Line line = byKey.get(Bebits.key(type, bebits));
    return line == null ? List.of() : line.labels();
  }

  private boolean add(List<String> cells) {
    int group = extended ? 2 : 1;
    if (cells.size() < group + 3) {
      return false;
    }
    int type = number(cells.get(0));
    int bebits = extended ? number(cells.get(1)) : Bebits.WHOLE;
    if (type < 0 || type > Character.MAX_VALUE || bebits < 0 || bebits > Bebits.WHOLE) {
      return false;
    }
    if (byKey.containsKey(Bebits.key(type, bebits))) {
      return true;
    }
    characters += cells.stream().mapToInt(cell -> cell.length() + 1).sum();
    if (characters > MOST_CHARACTERS) {
      throw new Limits.Exceeded(MOST_CHARACTERS, "characters in the profile");
    }
    List<String> labels = List.of();
    if (extended && cells.size() > 7 && number(cells.get(5)) > 0) {
      int count = Math.max(0, Math.min(number(cells.get(6)), cells.size() - 7));
      labels = List.copyOf(cells.subList(7, 7 + count));
    }
    String name = cells.get(group + 1);
    int color = ColorNames.rgb(cells.get(group + 2));
    Line line = new Line(cells.get(group), name.isEmpty() ? "type " + type : name, color, labels);
    byKey.put(Bebits.key(type, bebits), line);
    byType.putIfAbsent(type, line);
    return true;
  }

  /** The offset of the next line feed, or the file's size. */
  private static long endOfLine(Window in, long from) throws IOException {
    long at = from;
    while (at < in.size() && in.at(at, 1).get() != '\n') {
      at++;
    }
    return at;
  }

  /** A cell's value ends at its first NUL: behind that may be the remains of an earlier value. */
  private static List<String> cells(Window in, long from, long to) throws IOException {
    ByteBuffer line = in.at(from, (int) (to - from));
    return Arrays.stream(StandardCharsets.ISO_8859_1.decode(line).toString().split("\t"))
        .map(cell -> cell.split("\0", 2)[0].strip())
        .toList();
  }

  /** The cell's number, or -1. */
  private static int number(String cell) {
    try {
      return Integer.parseInt(cell);
    } catch (NumberFormatException e) {
      return -1;
    }
  }
}
