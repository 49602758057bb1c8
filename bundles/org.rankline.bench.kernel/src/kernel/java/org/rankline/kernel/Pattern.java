package org.rankline.kernel;

import java.io.IOException;

/** One rank's part in a way of exchanging messages. */
interface Pattern {
  /** Does the exchange so many times. This is the timed loop. */
  void run(int bytes, int iterations) throws IOException;

  /** Whether an iteration is one collective call, which some ranks may leave before others. */
  default boolean isCollective() {
    return false;
  }

  /** All payload sent in one iteration, divided by the number of ranks. */
  long bytesMoved(int bytes);

  /** Fills what this rank will send at this size. */
  void prepare(int bytes);

  /** Fails unless this rank holds what the others prepared for it. */
  void verify(int bytes) throws IOException;
}
