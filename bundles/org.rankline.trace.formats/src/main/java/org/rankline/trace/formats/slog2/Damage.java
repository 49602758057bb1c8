package org.rankline.trace.formats.slog2;

/** The rest of a block cannot be read. Other blocks may be whole. */
final class Damage extends Exception {
  private static final long serialVersionUID = 1L;

  final long offset;

  /** The cause is one of a few fixed texts. */
  Damage(long offset, String cause) {
    super(cause, null, false, false);
    this.offset = offset;
  }
}
