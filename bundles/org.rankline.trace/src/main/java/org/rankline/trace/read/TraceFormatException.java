package org.rankline.trace.read;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be read as a trace. The message names the file, the place and the cause. */
public final class TraceFormatException extends IOException {
  private static final long serialVersionUID = 1L;

  /** For a fault of the whole file. */
  public TraceFormatException(Path file, String cause) {
    super(file + ": " + cause);
  }

  /** For a fault at this byte offset. */
  public TraceFormatException(Path file, long offset, String cause) {
    this(file, "byte " + offset + ": " + cause);
  }
}
