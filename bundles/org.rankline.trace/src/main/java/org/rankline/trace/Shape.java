package org.rankline.trace;

import java.util.Locale;

/** What the drawables of a category are. */
public enum Shape {
  STATE,
  EVENT,
  ARROW;

  /** The lower-case word for it in JSON and CSV. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
