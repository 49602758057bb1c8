package org.rankline.trace.render;

/**
 * A chart beneath an unfolded row: its stack over time, or a counter of its rank. Its height does
 * not follow that of the rows.
 *
 * @param counter a position among the trace's counters, or {@link #STACK}
 * @param top in pixels: from the foot of its row in {@link Rows}, and from the top of the picture
 *     in a {@link Viewport}
 */
public record Subrow(int timeline, int counter, String label, int top, int height) {
  /** In place of a counter, for a stack. */
  public static final int STACK = -1;

  /** The height of one level of a stack. */
  public static final int LEVEL = 17;

  static final int COUNTER_HEIGHT = 46;
  private static final int MOST_LEVELS = 24;
  private static final int FOOT = 4;

  static Subrow ofStack(int timeline, int depth) {
    return new Subrow(timeline, STACK, "stack", 0, Math.min(MOST_LEVELS, depth) * LEVEL + FOOT);
  }

  public boolean isStack() {
    return counter == STACK;
  }

  public int bottom() {
    return top + height;
  }

  /** Of a stack: how many levels it has room for. */
  public int levels() {
    return height / LEVEL;
  }

  Subrow movedDown(int pixels) {
    return new Subrow(timeline, counter, label, top + pixels, height);
  }
}
