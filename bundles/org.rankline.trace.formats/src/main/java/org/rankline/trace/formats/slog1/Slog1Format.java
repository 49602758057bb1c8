package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;

/** SLOG-1, the format of Jumpshot-3: interval records in frames of one size, after some tables. */
public final class Slog1Format implements TraceFormat {
  @Override
  public String name() {
    return "SLOG1";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return Header.isAtStartOf(head);
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    return new Slog1Reader(file, Header.read(file));
  }
}
