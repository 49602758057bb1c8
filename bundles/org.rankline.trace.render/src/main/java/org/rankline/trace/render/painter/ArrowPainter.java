package org.rankline.trace.render.painter;

import java.util.List;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/** Paints arrows, more faintly the more there are, so that the states stay readable under them. */
final class ArrowPainter {
  /** The part of the picture that arrows may darken before they begin to fade. */
  private static final double INK = 0.02;

  private static final int STRONGEST = 220;
  private static final int FAINTEST = 60;
  private static final double HEAD_LENGTH = 7;
  private static final double HEAD_WIDTH = 2.6;

  private ArrowPainter() {}

  static void paint(List<Stroke> strokes, Viewport view, Look look, Painter painter) {
    double ink = 1;
    double most = 1;
    for (Stroke stroke : strokes) {
      ink += Math.min(stroke.length(), view.width());
      most = Math.max(most, stroke.messages());
    }
    double fade = Math.sqrt(INK * view.width() * view.height() / ink);
    double strength = Math.max(FAINTEST, Math.min(STRONGEST, STRONGEST * fade));
    for (Stroke stroke : strokes) {
      int opacity = (int) (strength * (0.5 + 0.5 * Math.sqrt(stroke.messages() / most)));
      int color = stroke.backward() ? look.theme().alarm() : look.color(stroke.category());
      paint(stroke, painter, color, opacity);
    }
  }

  private static void paint(Stroke stroke, Painter painter, int color, int opacity) {
    double x = stroke.x1();
    double y = stroke.y1();
    painter.line(stroke.x0(), stroke.y0(), x, y, color, opacity);
    double length = stroke.length();
    if (length > 3 * HEAD_LENGTH || Math.abs(y - stroke.y0()) > 1.5 * HEAD_LENGTH) {
      double dx = (x - stroke.x0()) / length;
      double dy = (y - stroke.y0()) / length;
      for (double side = -HEAD_WIDTH; side < HEAD_WIDTH + 0.1; side += 2 * HEAD_WIDTH / 3) {
        double backX = x - HEAD_LENGTH * dx + side * dy;
        painter.line(backX, y - HEAD_LENGTH * dy - side * dx, x, y, color, opacity);
      }
    }
  }
}
