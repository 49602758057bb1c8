package org.rankline.trace.formats.clog2;

import java.io.IOException;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Reads a CLOG2 file in one pass, although it defines most states last: events are paired by their
 * customary numbers, and named afterwards. Only if a definition contradicts that is a second pass
 * asked for.
 */
final class Clog2Reader implements TraceReader {
  private final TraceFile file;
  private final Preamble preamble;
  private final Definitions definitions = new Definitions();

  Clog2Reader(TraceFile file, Preamble preamble) {
    this.file = file;
    this.preamble = preamble;
  }

  @Override
  public String version() {
    return preamble.version();
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    if (preamble.minor() > Preamble.NEWEST_MINOR) {
      sink.warn("version " + version() + " is unknown; read as 2." + Preamble.NEWEST_MINOR);
    }
    return new Pass(new Records(file, preamble, sink), preamble, definitions, sink).run();
  }
}
