package org.rankline.trace.formats.slog1;

/** The two bits that say whether a record holds the beginning of its state, and the end. */
final class Bebits {
  static final int FIRST = 1;
  static final int LAST = 2;
  static final int WHOLE = FIRST | LAST;

  private Bebits() {}

  /** What profile lines and record definitions are looked up by. */
  static int key(int type, int bebits) {
    return type << 2 | bebits;
  }
}
