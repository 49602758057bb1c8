package org.rankline.trace.formats.clog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.read.Piece;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;

/** CLOG2, the log that MPE writes: point records in blocks, after a preamble of text. */
public final class Clog2Format implements TraceFormat {
  private static final String MAGIC = "CLOG-02.";

  @Override
  public String name() {
    return "CLOG2";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    return StandardCharsets.ISO_8859_1.decode(head).toString().startsWith(MAGIC);
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    return open(List.of(file));
  }

  @Override
  public TraceReader open(List<TraceFile> pieces) throws IOException {
    return new Clog2Reader(pieces);
  }

  @Override
  public Optional<Piece> piece(TraceFile head) throws IOException {
    Preamble preamble = Preamble.read(head);
    return preamble.merged() ? Optional.empty() : Optional.of(RankFile.identify(head, preamble));
  }
}
