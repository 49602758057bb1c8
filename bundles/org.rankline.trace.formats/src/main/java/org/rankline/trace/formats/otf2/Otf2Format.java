package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.rankline.trace.read.TraceFile;
import org.rankline.trace.read.TraceFormat;
import org.rankline.trace.read.TraceReader;

/**
 * OTF2, as Score-P, TAU and EZTrace write it: an anchor file with an archive of files beside it.
 */
public final class Otf2Format implements TraceFormat {
  @Override
  public String name() {
    return "OTF2";
  }

  @Override
  public boolean recognizes(ByteBuffer head) {
    String text = StandardCharsets.ISO_8859_1.decode(head).toString();
    return text.startsWith(Codes.MAGIC, 2) && text.charAt(0) == Codes.CHUNK_HEADER;
  }

  @Override
  public TraceReader open(TraceFile file) throws IOException {
    return new Otf2Reader(Anchor.read(file), Archive.of(file.path()));
  }

  @Override
  public boolean hasMembers() {
    return true;
  }

  @Override
  public List<Path> members(Path anchor) throws IOException {
    return Archive.of(anchor).files();
  }
}
