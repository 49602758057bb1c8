package org.rankline.trace.read;

import java.io.IOException;

/** Decodes one trace. It is not closed, so it should hold nothing open between its calls. */
public interface TraceReader {
  /** The version of the format that the file is in, for users. Asked after {@link #read}. */
  String version();

  /**
   * Gives the sink all that can be read, from the beginning of the file. It can be called several
   * times, each with a new sink: a large file is first read in part, for a preview. Report damage
   * with {@link TraceSink#warn} and keep what is sound; throw only if nothing is. Let the sink's
   * exceptions pass, checked or not: they cancel the reading, or say that a limit is reached.
   *
   * @return true, also if the sink wanted no more; false only if something late in the file changed
   *     the meaning of what was given, so that the reader, which remembers it, must be called again
   */
  boolean read(TraceSink sink) throws IOException;
}
