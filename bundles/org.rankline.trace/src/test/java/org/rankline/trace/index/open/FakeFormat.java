package org.rankline.trace.index.open;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** A format of files that begin with T, whose drawables come from a script. */
final class FakeFormat implements TraceFormat, TraceReader {
  /** Stands for {@link TraceReader#read}. */
  interface Script {
    boolean play(TraceSink sink) throws IOException;
  }

  int reads;
  private final Script script;

  FakeFormat(Script script) {
    this.script = script;
  }

  @Override
  public String name() {
    return "FAKE";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return head.get(0) == 'T';
  }

  @Override
  public TraceReader open(TraceFile file) {
    return this;
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    reads++;
    return script.play(sink);
  }
}
