package org.rankline.trace.index.build;

import java.io.IOException;
import java.util.Set;
import org.rankline.trace.Capability;
import org.rankline.trace.read.TraceSink;

/** The sink of an index build, as a reader that copies another index sees it. */
public interface CopySink extends TraceSink {
  /** As {@link #withInfo}, for typed fields in the form in which an index holds them. */
  long withFields(long number, byte[] fields) throws IOException;

  /** Says that the copied trace has gaps, even if none of them has a time. */
  void declareGaps();

  /** Declares what the original can tell, and keeps more from being concluded from the copy. */
  void declareOnly(Set<Capability> capabilities);
}
