package org.rankline.launch.connection;

import java.io.IOException;

/** The target is out of reach for now. The script may or may not have run. */
public final class ConnectionLostException extends IOException {
  private static final long serialVersionUID = 1L;

  public ConnectionLostException(String message) {
    super(message);
  }
}
