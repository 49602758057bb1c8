package org.rankline.trace.index;

/** The tables that each timeline has. An arrow is in the table of its sender. */
public enum Kind {
  STATES(3),
  EVENTS(3),
  ARROWS(4),
  LOOSE(4);

  /** Words in a record. */
  final int width;

  Kind(int width) {
    this.width = width;
  }
}
