package org.rankline.trace.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.index.open.Trace;

/** For tests that have one trace open at a time. */
public abstract class OneTrace {
  protected static final long SECOND = 1_000_000_000;

  @TempDir protected Path scratch;
  protected Trace trace;

  @AfterEach
  protected void close() {
    if (trace != null) {
      trace.close();
    }
  }

  /** Opens a file of these bytes, in place of the trace that was open. */
  protected void open(byte[] bytes) throws IOException {
    close();
    trace = Samples.open(Files.write(scratch.resolve("run"), bytes), scratch);
  }
}
