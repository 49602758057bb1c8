package org.rankline.trace.service;

import java.io.IOException;

/** The index is damaged, and the trace's files no longer give the same one. */
public final class StaleTraceException extends IOException {
  private static final long serialVersionUID = 1L;

  public StaleTraceException(String message, Throwable cause) {
    super(message, cause);
  }
}
