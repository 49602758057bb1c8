package org.rankline.trace.index.open;

import java.io.IOException;

/** Other times for a trace's drawables. It is used from one thread. */
public interface Retiming {
  /** Gives the retiming, if its index has to be built. */
  interface Source {
    Retiming get() throws IOException;
  }

  /** The new time. On one timeline, a later time never gets an earlier one. */
  long time(int timeline, long recorded);
}
