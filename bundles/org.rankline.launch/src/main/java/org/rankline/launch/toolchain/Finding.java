package org.rankline.launch.toolchain;

import java.io.IOException;

/**
 * One thing that a launch needs, and whether it is there.
 *
 * @param advice what to do about it, or empty
 */
public record Finding(String subject, boolean ok, String detail, String advice) {
  static Finding present(String subject, String detail) {
    return new Finding(subject, true, detail, "");
  }

  static Finding missing(String subject, String detail, String advice) {
    return new Finding(subject, false, detail, advice);
  }

  /** Throws the detail and the advice, unless all is well. */
  public void require() throws IOException {
    if (!ok) {
      throw new IOException(detail + " " + advice);
    }
  }
}
