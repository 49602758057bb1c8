package org.rankline.trace.read;

import java.io.IOException;

/** Decodes one process of a trace at each call. Up to eight calls run at once. */
@FunctionalInterface
public interface ProcessReader {
  /**
   * Gives all threads of one process. Open its files here and close them before returning, so that
   * any number of processes can be read.
   *
   * @param index from 0, below the count given to {@link TraceSink#readProcesses}
   */
  void read(int index, ProcessSink process) throws IOException;
}
