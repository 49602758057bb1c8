package org.rankline.trace.formats.recording.run;

import java.io.IOException;

/** A rank's file makes no sense from some place on. What came before it is sound. */
public final class DamageException extends IOException {
  private static final long serialVersionUID = 1L;

  public DamageException(long offset, String cause) {
    super("byte " + offset + ": " + cause);
  }
}
