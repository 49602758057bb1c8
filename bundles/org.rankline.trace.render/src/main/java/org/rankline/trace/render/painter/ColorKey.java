package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.rankline.trace.model.Overview;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Surface;

/** The line or lines under an exported picture that say what its colours mean. */
final class ColorKey {
  private static final int LINE = 20;
  private static final int MOST_LINES = 3;
  private static final int SWATCH = 11;
  private static final int PADDING = 8;
  private static final int NO_SWATCH = -1;
  private static final int WAITING = -2;
  private static final int PATH = -3;
  private static final int GAP = -4;
  private static final int FUNCTION = -5;

  private final Look look;
  private final boolean estimatedPath;
  private final int width;
  private final List<Entry> entries = new ArrayList<>();
  private int lines;

  /** In place of a category, it has one of the negative constants. */
  private record Item(int category, String function, long time) {
    Item(int category) {
      this(category, "", 0);
    }
  }

  private record Entry(Item item, String text, int x, int line) {}

  /**
   * Lays out the shown categories and functions, those with the most time first, in at most this
   * height.
   */
  ColorKey(
      Overview overview,
      Map<String, Long> functions,
      Look look,
      boolean estimatedPath,
      boolean gaps,
      Surface surface,
      int width,
      int height) {
    this.look = look;
    this.estimatedPath = estimatedPath;
    this.width = width;
    List<Item> shown = new ArrayList<>();
    if (look.insight().waits()) {
      shown.add(new Item(WAITING));
    }
    if (look.insight().path()) {
      shown.add(new Item(PATH));
    }
    if (gaps) {
      shown.add(new Item(GAP));
    }
    Stream.concat(
            overview.totals().stream()
                .filter(tally -> tally.count() > 0 && !look.isHidden(tally.category()))
                .map(tally -> new Item(tally.category(), "", tally.exclusive())),
            functions.entrySet().stream()
                .filter(function -> look.functions().of(function.getKey()).visible())
                .map(function -> new Item(FUNCTION, function.getKey(), function.getValue())))
        .sorted(Comparator.comparingLong(Item::time).reversed())
        .forEachOrdered(shown::add);
    int most = Math.min(MOST_LINES, height / LINE);
    int rest = surface.width("and 00000 more");
    int x = width;
    for (int i = 0; i < shown.size() && most > 0; i++) {
      Item item = shown.get(i);
      String name = Labels.shorten(name(item), width / 3, surface::width);
      int needed = SWATCH + 5 + surface.width(name) + 2 * PADDING;
      if (lines == most && x + needed + rest > width) {
        entries.add(
            new Entry(new Item(NO_SWATCH), "and " + (shown.size() - i) + " more", x, lines - 1));
        break;
      }
      if (x + needed > width) {
        x = PADDING;
        lines++;
      }
      entries.add(new Entry(item, name, x, lines - 1));
      x += needed;
    }
  }

  private String name(Item item) {
    return switch (item.category) {
      case FUNCTION -> look.functionName(item.function);
      case WAITING -> "waiting";
      case PATH -> estimatedPath ? "critical path (estimate)" : "critical path";
      case GAP -> "not recorded";
      default -> look.name(item.category);
    };
  }

  int height() {
    return lines == 0 ? 0 : lines * LINE + PADDING;
  }

  void draw(Surface surface, int top) {
    surface.fill(0, top, width, height(), look.theme().margin());
    for (Entry entry : entries) {
      int middle = top + PADDING / 2 + entry.line * LINE + LINE / 2;
      int x = entry.x;
      if (entry.item.category != NO_SWATCH) {
        drawSwatch(surface, entry.item, x, middle - SWATCH / 2);
        x += SWATCH + 5;
      }
      surface.text(entry.text, x, middle, look.theme().text());
    }
  }

  private void drawSwatch(Surface surface, Item item, int x, int y) {
    int category = item.category;
    if (category == WAITING) {
      for (int i = 0; i < SWATCH * SWATCH; i++) {
        int color = Raster.shaded(0xb8bcc2, i % SWATCH, i / SWATCH);
        surface.fill(x + i % SWATCH, y + i / SWATCH, 1, 1, color);
      }
    } else if (category == PATH) {
      surface.fill(x, y + 3, SWATCH, 5, PathPainter.RIM);
      surface.fill(x + 1, y + 4, SWATCH - 2, 3, PathPainter.COLOR);
    } else {
      int color =
          switch (category) {
            case GAP -> GapPainter.color(look.theme());
            case FUNCTION -> look.functionColor(item.function);
            default -> look.color(category);
          };
      surface.fill(x, y, SWATCH, SWATCH, Colors.edge(color));
      surface.fill(x + 1, y + 1, SWATCH - 2, SWATCH - 2, color);
    }
  }
}
