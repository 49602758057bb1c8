package org.rankline.trace.index.store;

/** The tables that each timeline has. An arrow is in the table of its sender. */
public enum DrawableKind {
  STATES(3),
  EVENTS(3),
  ARROWS(4),
  LOOSE(4);

  /** Words in a record. */
  public final int width;

  DrawableKind(int width) {
    this.width = width;
  }
}
