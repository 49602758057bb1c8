package org.rankline.trace.analysis.calltree;

/**
 * A step on the way from a tree's root to one of its nodes.
 *
 * @param line that of the procedure's file for which the node stands, 0 for its code without a
 *     line, or {@link #WHOLE}
 */
public record Step(Procedure procedure, int line) {
  /** As a line: the whole procedure. */
  public static final int WHOLE = -1;

  public boolean isLine() {
    return line != WHOLE;
  }

  /** Such as {@code solve}, or {@code line 12}. */
  public String label() {
    return !isLine() ? procedure.name() : line > 0 ? "line " + line : "no line";
  }
}
