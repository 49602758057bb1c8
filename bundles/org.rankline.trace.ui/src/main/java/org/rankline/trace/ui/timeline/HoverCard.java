package org.rankline.trace.ui.timeline;

import java.util.List;
import java.util.Map;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Rectangle;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.GcSurface;

/** The box of facts beside the pointer. */
record HoverCard(GC gc, Look look, Details details) {
  private static final int PADDING = 8;
  private static final int DISTANCE = 16;
  private static final int SWATCH = 10;
  private static final int MOST_LETTERS = 80;
  private static final int MOST_CALLERS = 6;

  /** Draws it near a point, inside the area. */
  void draw(int pointerX, int pointerY, Rectangle area) {
    GcSurface surface = new GcSurface(gc);
    Theme theme = look.theme();
    int line = gc.stringExtent("X").y + 2;
    List<Map.Entry<String, String>> facts = details.lines(MOST_CALLERS);
    int names = facts.stream().map(Map.Entry::getKey).mapToInt(surface::width).max().orElse(0) + 12;
    int values =
        facts.stream()
            .map(Map.Entry::getValue)
            .map(HoverCard::brief)
            .mapToInt(surface::width)
            .max()
            .orElse(0);
    String title = brief(details.title());
    int width = Math.max(names + values, SWATCH + 6 + surface.width(title)) + 2 * PADDING;
    int height = (facts.size() + 1) * line + 2 * PADDING;
    int x = place(pointerX, width, area.width);
    int y = place(pointerY, height, area.height);
    surface.fill(x, y, width, height, theme.faint());
    surface.fill(x + 1, y + 1, width - 2, height - 2, theme.background());
    x += PADDING;
    y += PADDING + line / 2 - 2;
    int color = details.color();
    surface.fill(x, y - SWATCH / 2, SWATCH, SWATCH, Colors.edge(color));
    surface.fill(x + 1, y - SWATCH / 2 + 1, SWATCH - 2, SWATCH - 2, color);
    surface.text(title, x + SWATCH + 6, y, theme.text());
    y += 4;
    for (Map.Entry<String, String> fact : facts) {
      y += line;
      surface.text(fact.getKey(), x, y, theme.faint());
      surface.text(brief(fact.getValue()), x + names, y, theme.text());
    }
  }

  private static int place(int pointer, int size, int room) {
    return pointer + DISTANCE + size <= room
        ? pointer + DISTANCE
        : Math.max(0, pointer - DISTANCE - size);
  }

  private static String brief(String text) {
    String line = text.replaceAll("\\s+", " ");
    if (line.length() <= MOST_LETTERS) {
      return line;
    }
    // The end of a path says most, and a long function is followed by its file and line.
    if (line.startsWith("/")) {
      return "…" + line.substring(line.length() - MOST_LETTERS);
    }
    int kept = line.endsWith(")") ? MOST_LETTERS / 2 : 0;
    return line.substring(0, MOST_LETTERS - kept) + "…" + line.substring(line.length() - kept);
  }
}
