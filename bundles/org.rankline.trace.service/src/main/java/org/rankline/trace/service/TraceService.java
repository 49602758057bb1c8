package org.rankline.trace.service;

import java.io.IOException;
import org.rankline.core.Progress;

/**
 * One open trace, which answers requests. Requests and answers are plain values, so the trace need
 * not be in the caller's process. Several threads may ask at once.
 */
public interface TraceService extends AutoCloseable {
  /**
   * Answers a request on a clock. A damaged index is built again on the way.
   *
   * @throws StaleTraceException if the trace must be opened anew
   * @throws IOException if there is no room for working files, or an export cannot be written
   * @throws CancellationException if the progress says so, or the service is closed
   */
  <A> Answer<A> ask(Request<A> request, Clock clock, Progress progress) throws IOException;

  /** Gives back the trace, once the requests that are under way have ended. It may delete files. */
  @Override
  void close();
}
