package org.rankline.trace.render.painter;

/**
 * Finds where a function's name may stand although thin slices of other things break its colour: in
 * the stretches of columns of which it has three quarters or more.
 */
final class Stretches {
  /** A column that no one function has. */
  static final int MIXED = -1;

  /** A column with something that a name should not run over. */
  static final int TAKEN = -2;

  private static final int MOST_STRAY = 8;
  private static final int MOST_TAKEN = 2;

  /** Takes one stretch. */
  interface Visitor {
    void visit(int function, int left, int right);
  }

  private Stretches() {}

  /** Goes from the left through columns that each have a function or one of the constants. */
  static void forEach(int[] columns, Visitor visitor) {
    for (int left = 0, right; left < columns.length; left = right) {
      right = left + 1;
      int function = columns[left];
      if (function < 0) {
        continue;
      }
      int own = 1;
      int taken = 0;
      for (int x = right;
          x < columns.length && x - right <= MOST_STRAY && taken <= MOST_TAKEN;
          x++) {
        taken = columns[x] == TAKEN ? taken + 1 : 0;
        if (columns[x] == function && 4 * ++own >= 3 * (x + 1 - left)) {
          right = x + 1;
        }
      }
      visitor.visit(function, left, right);
    }
  }
}
