package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Viewport;

/**
 * Draws the critical path as a line along each row that it is on, and across where it changes rows.
 * Where segments outnumber pixels, each step of the line shows the segment at its start.
 */
final class PathPainter {
  static final int COLOR = 0xff9500;
  static final int RIM = 0x101010;

  private static final int STEP = 2;

  /** Closer changes of row would hide the states, so they are left out. */
  private static final int JUMP_SPACING = 8;

  private record Bar(int x, int y, int width, int height) {}

  private PathPainter() {}

  static void paint(CriticalPath path, Viewport view, Painter painter) {
    List<Bar> bars = new ArrayList<>();
    int done = -STEP;
    int lastJump = Integer.MIN_VALUE / 2;
    long at = path.firstEndingAfter(view.range().from());
    while (at < path.segments() && path.from(at) < view.range().to() && done < view.width()) {
      Band band = view.band(path.timeline(at));
      int left = Math.max(done, view.column(path.from(at)));
      done = Math.max(left + STEP, view.column(path.to(at)));
      long next = Math.max(at + 1, path.firstEndingAfter(view.time(done - 1)));
      if (band != null && band.bottom() > band.top()) {
        int half = isTall(band) ? 2 : 1;
        bars.add(new Bar(left, line(band, view) - half, done - left, 2 * half + 1));
      }
      if (band != null && next == at + 1 && next < path.segments()) {
        Band other = view.band(path.timeline(next));
        if (other != null && done - lastJump >= JUMP_SPACING) {
          int from = line(band, view);
          int to = line(other, view);
          bars.add(new Bar(done - 1, Math.min(from, to) - 1, 2, Math.abs(to - from) + 3));
          lastJump = done;
        }
      }
      at = next;
    }
    bars.forEach(bar -> painter.fill(bar.x - 1, bar.y - 1, bar.width + 2, bar.height + 2, RIM));
    bars.forEach(bar -> painter.fill(bar.x, bar.y, bar.width, bar.height, COLOR));
  }

  private static boolean isTall(Band band) {
    return band.last() - band.first() >= 3 * Labels.HEIGHT;
  }

  /** Below the band's labels, and never far outside the picture. */
  private static int line(Band band, Viewport view) {
    boolean labelled = band.last() - band.first() >= Labels.HEIGHT;
    double y = labelled ? band.last() - (isTall(band) ? 4 : 2) : band.middle();
    return (int) Math.max(-4, Math.min(view.height() + 4, y));
  }
}
