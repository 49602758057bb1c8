package org.rankline.trace.read;

import java.io.IOException;
import java.nio.ByteBuffer;

/** A file format that traces come in. */
public interface TraceFormat {
  /** How many of a file's first bytes {@link #recognizes} is shown, if it has that many. */
  int HEAD_BYTES = 128;

  /** Its name in {@code info}, such as {@code CLOG2}. */
  String name();

  /** Whether a file that begins so is of this format. */
  boolean recognizes(ByteBuffer head);

  /** Reads the file's header, or says why it cannot. */
  TraceReader open(TraceFile file) throws IOException;
}
