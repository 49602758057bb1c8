package org.rankline.trace.render;

/** The ruler above a picture and the row names to its left. */
public final class Margins {
  public static final int RULER_HEIGHT = 26;

  private static final int PADDING = 8;
  private static final int WIDEST_GUTTER = 320;
  private static final int NAME_HEIGHT = 13;
  private static final int SUBDIVISIONS = 5;
  private static final int TWISTIE = 12;
  private static final int TWISTIE_SIZE = 4;
  private static final int INDENT = 8;

  private Margins() {}

  /** The width that the row names need. */
  public static int gutter(Surface surface, Rows rows) {
    String detail = rows.longest().detail();
    int details = detail.isEmpty() ? 0 : PADDING + surface.width(detail);
    int names = surface.width(rows.longest().label()) + details;
    int counters =
        INDENT + Math.min(WIDEST_GUTTER / 2, surface.width(rows.subrows().longestLabel()));
    return Math.min(WIDEST_GUTTER, nameX(rows) + Math.max(names, counters) + PADDING + 2);
  }

  private static int nameX(Rows rows) {
    return PADDING + (rows.subrows().canUnfold() ? TWISTIE : 0);
  }

  /**
   * The row whose twistie is at this point, or -1; {@code y} counts from the top of the picture.
   */
  public static int twistieAt(Viewport view, int x, int y) {
    int row = view.rowAt(y);
    boolean hit =
        y >= 0
            && x < nameX(view.rows())
            && view.rows().subrows().canUnfold(row)
            && y < view.top(row) + Math.max(view.rowHeight(), NAME_HEIGHT)
            && (view.rowHeight() >= NAME_HEIGHT || view.rows().subrows().isUnfolded(row));
    return hit ? row : -1;
  }

  /** Draws both, around a picture whose corner is at {@code gutter} and {@link #RULER_HEIGHT}. */
  public static void draw(Surface surface, Viewport view, Theme theme, int gutter) {
    surface.fill(0, 0, gutter, RULER_HEIGHT + view.height(), theme.margin());
    drawNames(surface, view, theme, gutter);
    drawSubrowNames(surface, view, theme, gutter);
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
    int nameX = nameX(view.rows());
    Subrows subrows = view.rows().subrows();
    int detailX = nameX + PADDING + surface.width(view.rows().longest().label());
    double free = -Double.MAX_VALUE;
    for (int row = first; row < view.rows().size(); row = view.rowAfter(row)) {
      if (view.top(row) < free || row >= pinned && row % every != 0 && subrows.of(row).isEmpty()) {
        continue;
      }
      free = view.top(row) + NAME_HEIGHT - 0.5;
      double middle = view.top(row) + Math.max(view.rowHeight(), NAME_HEIGHT) / 2;
      if (middle > view.height() - NAME_HEIGHT / 3) {
        break;
      }
      String label = view.rows().get(row).label();
      String name = Labels.shorten(label, gutter - PADDING - nameX, surface::width);
      surface.text(name, nameX, RULER_HEIGHT + (int) middle, theme.text());
      if (subrows.canUnfold(row) && (every == 1 || subrows.isUnfolded(row))) {
        drawTwistie(surface, RULER_HEIGHT + (int) middle, subrows.isUnfolded(row), theme.faint());
      }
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

  private static void drawTwistie(Surface surface, int middle, boolean open, int color) {
    int x = (PADDING + TWISTIE) / 2;
    for (int step = 0; step <= TWISTIE_SIZE; step++) {
      int half = TWISTIE_SIZE - step;
      if (open) {
        surface.fill(x - half, middle - 2 + step, 2 * half + 1, 1, color);
      } else {
        surface.fill(x - 2 + step, middle - half, 1, 2 * half + 1, color);
      }
    }
  }

  private static void drawSubrowNames(Surface surface, Viewport view, Theme theme, int gutter) {
    int x = nameX(view.rows()) + INDENT;
    for (Subrow subrow : view.subrows()) {
      int middle = subrow.top() + (subrow.isStack() ? Subrow.LEVEL : subrow.height()) / 2;
      if (middle < view.height() - NAME_HEIGHT / 3) {
        String name = Labels.shorten(subrow.label(), gutter - PADDING - x, surface::width);
        surface.text(name, x, RULER_HEIGHT + middle, theme.faint());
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
