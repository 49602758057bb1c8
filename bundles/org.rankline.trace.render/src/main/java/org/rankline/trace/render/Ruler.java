package org.rankline.trace.render;

import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;

/** The marks of the time axis: round times, far enough apart for their exact labels. */
public record Ruler(TimeRange range, long step) {
  private static final int LETTER_WIDTH = 8;
  private static final int GAP = 36;

  public static Ruler of(Viewport view) {
    for (long power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        Ruler ruler = new Ruler(view.range(), power * factor);
        double pixels = (double) ruler.step * view.width() / view.range().length();
        int letters = ruler.label(-ruler.largest()).length();
        if (pixels >= letters * LETTER_WIDTH + GAP || ruler.step >= view.range().length() / 3) {
          return ruler;
        }
      }
    }
  }

  /** The last mark at or before the range's start. */
  public long first() {
    return Math.floorDiv(range.from(), step) * step;
  }

  public String label(long time) {
    return Times.tick(time, step, largest());
  }

  private long largest() {
    return Math.max(Math.abs(range.from()), Math.abs(range.to()));
  }
}
