package org.rankline.trace.render.filter;

import org.rankline.trace.SourceLine;

/**
 * A function or a line of source. It stands for the calls and samples that have it anywhere in
 * their stack.
 *
 * @param function its whole name; empty for any
 * @param file as the trace spells it; empty for any
 * @param line 0 for any
 */
public record CodeFilter(String function, String file, int line) {
  /** Asks for nothing. */
  public static final CodeFilter NONE = new CodeFilter("", "", 0);

  public static CodeFilter ofFunction(String function) {
    return new CodeFilter(function, "", 0);
  }

  public static CodeFilter ofLine(String file, int line) {
    return new CodeFilter("", file, line);
  }

  /** Whether a frame of this function, at this line, is meant. */
  public boolean matches(String name, SourceLine source) {
    return (function.isEmpty() || function.equals(name))
        && (file.isEmpty() || file.equals(source.file()))
        && (line == 0 || line == source.line());
  }

  /** Such as {@code solve}, {@code solver.c:12} or {@code solve (solver.c:12)}. */
  @Override
  public String toString() {
    String place = file.substring(file.lastIndexOf('/') + 1) + (line == 0 ? "" : ":" + line);
    return function.isEmpty() || place.isEmpty() ? function + place : function + " (" + place + ")";
  }
}
