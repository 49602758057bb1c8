package org.rankline.trace.render.painter;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** A trace that a test writes straight into the index. */
record MadeTrace(Content content) implements TraceFormat, TraceReader {
  interface Content {
    void write(TraceSink sink) throws IOException;
  }

  static Trace open(Path folder, Content content) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "trace", ""), "made");
    return new Traces(List.of(new MadeTrace(content)), folder.resolve("cache"), Long.MAX_VALUE)
        .open(file, Progress.NONE);
  }

  static int define(TraceSink sink, String name, Shape shape, int color) {
    int category = sink.newCategory();
    sink.define(category, new Category(name, shape, color));
    return category;
  }

  @Override
  public String name() {
    return "made";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return true;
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
    content.write(sink);
    return true;
  }
}
