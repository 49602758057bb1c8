package org.rankline.trace.formats.otf2;

/** The rest of one of the archive's files cannot be read. */
final class Damage extends Exception {
  /** As an offset: the fault is the whole file's. */
  static final long NOWHERE = -1;

  private static final long serialVersionUID = 1L;

  final long offset;

  Damage(long offset, String cause) {
    super(cause, null, false, false);
    this.offset = offset;
  }

  String reason() {
    return String.valueOf(getMessage());
  }
}
