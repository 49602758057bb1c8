package org.rankline.trace.service;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.rankline.core.IndexCache;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;
import org.rankline.trace.service.local.LocalTraces;

/** A trace that a test writes straight into the index. */
record MadeTrace(Content content) implements TraceFormat, TraceReader {
  interface Content {
    void write(TraceSink sink) throws IOException;
  }

  /** Opens it on its recorded clocks, with its index in the folder's {@code cache}. */
  static TraceSnapshot open(Path folder, Content content) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "trace", ""), "made");
    LocalTraces traces =
        new LocalTraces(
            Map.of(IndexCache.FOLDER, folder.resolve("cache").toString()),
            () -> List.of(new MadeTrace(content)));
    return TraceSnapshot.of(
        traces.open(List.of(file), Progress.NONE), Clock.RECORDED, Progress.NONE);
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
