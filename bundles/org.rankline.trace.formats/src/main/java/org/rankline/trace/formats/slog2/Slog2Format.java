package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;

/** SLOG-2, which MPE's converters and TAU write: finished drawables in a tree of time intervals. */
public final class Slog2Format implements TraceFormat {
  /** The version is a text of ten bytes, after its length. */
  private static final String MAGIC = "\0\nSLOG 2.";

  @Override
  public String name() {
    return "SLOG2";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return StandardCharsets.ISO_8859_1.decode(head).toString().startsWith(MAGIC);
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    return new Slog2Reader(file, Header.read(file));
  }
}
