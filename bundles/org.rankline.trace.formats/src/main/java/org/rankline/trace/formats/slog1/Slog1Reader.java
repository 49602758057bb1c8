package org.rankline.trace.formats.slog1;

import java.io.IOException;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/** Reads the tables, then the frames. The preview and the statistics tell nothing more. */
final class Slog1Reader implements TraceReader {
  private final TraceFile file;
  private final Header header;
  private boolean oneSort;

  Slog1Reader(TraceFile file, Header header) throws IOException {
    if (header.frameBytes() < Frames.HEAD_BYTES) {
      throw file.error(
          Header.FRAME_BYTES_AT, "a frame of " + header.frameBytes() + " bytes can hold nothing");
    }
    this.file = file;
    this.header = header;
  }

  @Override
  public String version() {
    return "0." + header.minor();
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    Faults faults = new Faults();
    Window tables = new Window(file);
    Definitions definitions = new Definitions(tables, header, faults);
    Pieces pieces = new Pieces(sink, faults, oneSort);
    Records records = new Records(tables, header, definitions, pieces, sink, faults);
    Frames frames =
        new Frames(new Window(file), header.frameBytes(), records, pieces, sink, faults);
    new Directories(tables, header, frames, faults).read(definitions.end());
    frames.finish();
    if (pieces.needsOneSort()) {
      oneSort = true;
      return false;
    }
    if (header.statistics() >= file.size()) {
      faults.add(
          file.size(), "the file is cut off: it should go on to byte " + header.statistics());
    }
    faults.report(sink);
    return true;
  }
}
