package org.rankline.kernel;

import java.io.IOException;

/** A message arrived with other bytes than were sent. */
final class DamagedDataException extends IOException {
  private static final long serialVersionUID = 1L;

  DamagedDataException(String message) {
    super(message);
  }
}
