package org.rankline.trace.render;

/** The ruler above a picture and the row names to its left. */
public final class Margins {
  public static final int RULER_HEIGHT = 26;

  private static final int PADDING = 8;
  private static final int WIDEST_GUTTER = 320;
  private static final int NAME_HEIGHT = 13;
  private static final int SUBDIVISIONS = 5;

  private Margins() {}

  /** The width that the row names need. */
  public static int gutter(Surface surface, Rows rows) {
    String detail = rows.longest().detail();
    int details = detail.isEmpty() ? 0 : PADDING + surface.width(detail);
    return Math.min(
        WIDEST_GUTTER, surface.width(rows.longest().label()) + details + 2 * PADDING + 2);
  }

  /** Draws both, around a picture whose corner is at {@code gutter} and {@link #RULER_HEIGHT}. */
  public static void draw(Surface surface, Viewport view, Theme theme, int gutter) {
    surface.fill(0, 0, gutter, RULER_HEIGHT + view.height(), theme.margin());
    drawNames(surface, view, theme, gutter);
    surface.fill(0, 0, gutter + view.width(), RULER_HEIGHT, theme.margin());
    drawRuler(surface, view, theme, gutter);
    int border = Colors.mix(theme.margin(), theme.faint(), 110);
    surface.fill(0, RULER_HEIGHT - 1, gutter + view.width(), 1, border);
    surface.fill(gutter - 1, RULER_HEIGHT, 1, view.height(), border);
    if (view.pinnedRows() > 0) {
      int edge = RULER_HEIGHT + (int) Math.round(view.pinnedHeight());
      surface.fill(0, edge - 1, gutter + view.width(), 2, theme.faint());
    }
  }

  private static void drawNames(Surface surface, Viewport view, Theme theme, int gutter) {
    int every = 1;
    while (every * view.rowHeight() < NAME_HEIGHT) {
      every *= 2;
    }
    every *= every > 2 ? 2 : 1;
    int pinned = view.pinnedRows();
    int first = Math.max(0, view.rowAt(0)) / every * every;
    int detailX = 2 * PADDING + surface.width(view.rows().longest().label());
    double free = -Double.MAX_VALUE;
    for (int row = first; row < view.rows().size(); row = view.rowAfter(row)) {
      if (view.top(row) < free || row >= pinned && row % every != 0) {
        continue;
      }
      free = view.top(row) + NAME_HEIGHT - 0.5;
      double middle = view.top(row) + Math.max(view.rowHeight(), NAME_HEIGHT) / 2;
      if (middle > view.height() - NAME_HEIGHT / 3) {
        break;
      }
      String label = view.rows().get(row).label();
      String name = Labels.shorten(label, gutter - 2 * PADDING, surface::width);
      surface.text(name, PADDING, RULER_HEIGHT + (int) middle, theme.text());
      String detail = view.rows().get(row).detail();
      if (!detail.isEmpty() && detailX < gutter - PADDING) {
        surface.text(
            Labels.shorten(detail, gutter - PADDING - detailX, surface::width),
            detailX,
            RULER_HEIGHT + (int) middle,
            theme.faint());
      }
    }
  }

  private static void drawRuler(Surface surface, Viewport view, Theme theme, int gutter) {
    Ruler ruler = Ruler.of(view);
    for (long time = ruler.first(); time < view.range().to(); time += ruler.step()) {
      int x = view.column(time);
      String label = ruler.label(time);
      if (x >= 0) {
        surface.fill(gutter + x, 6, 1, RULER_HEIGHT - 6, theme.faint());
        if (x + 5 + surface.width(label) <= view.width()) {
          surface.text(label, gutter + x + 5, 11, theme.text());
        }
      }
      for (int i = 1; i < SUBDIVISIONS && ruler.step() % SUBDIVISIONS == 0; i++) {
        int minor = view.column(time + ruler.step() / SUBDIVISIONS * i);
        if (minor >= 0 && minor < view.width()) {
          surface.fill(gutter + minor, RULER_HEIGHT - 5, 1, 4, theme.faint());
        }
      }
    }
  }
}
