package org.rankline.trace.formats.clog1;

import java.nio.ByteBuffer;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;

/**
 * CLOG-1, the log of MPE in MPICH 1. It has no magic number, only a first record of a likely type,
 * so every other format must be asked first.
 */
public final class Clog1Format implements TraceFormat {
  @Override
  public String name() {
    return "CLOG1";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return head.remaining() >= Records.HEADER_BYTES
        && Records.hasBody(head.getInt(head.position() + Records.TYPE_OFFSET));
  }

  @Override
  public TraceReader open(TraceFile file) {
    return new Clog1Reader(file);
  }
}
