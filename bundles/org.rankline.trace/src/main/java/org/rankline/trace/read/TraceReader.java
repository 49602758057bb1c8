package org.rankline.trace.read;

import java.io.IOException;

/** Decodes one trace. */
public interface TraceReader {
  /** The version of the format that the file is in. */
  String version();

  /**
   * Gives the sink all that can be read.
   *
   * @return false if something late in the file changed the meaning of what was given; the reader,
   *     which remembers it, is then called again with an empty sink
   */
  boolean read(TraceSink sink) throws IOException;
}
