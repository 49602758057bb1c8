package org.rankline.trace.formats.otf2;

import java.io.IOException;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** Reads an archive. */
final class Otf2Reader implements TraceReader {
  private final Anchor anchor;
  private final Archive archive;

  Otf2Reader(Anchor anchor, Archive archive) {
    this.anchor = anchor;
    this.archive = archive;
  }

  @Override
  public String version() {
    return anchor.version();
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    new Pass(anchor, archive, sink).run();
    return true;
  }
}
