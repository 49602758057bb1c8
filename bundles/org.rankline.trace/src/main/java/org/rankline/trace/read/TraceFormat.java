package org.rankline.trace.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A file format that traces come in. */
public interface TraceFormat {
  /** How many of a file's first bytes {@link #recognizes} is shown, if it has that many. */
  int HEAD_BYTES = 128;

  /** The same for {@link #piece}. */
  int PIECE_BYTES = 8192;

  /** Its name in {@code info}, such as {@code CLOG2}. */
  String name();

  /** Whether a file that begins so is of this format. */
  boolean recognizes(ByteBuffer head);

  /** Reads the file's header, or says why it cannot. */
  TraceReader open(TraceFile file) throws IOException;

  /** Reads two or more pieces of one run, given in order of rank, as one trace. */
  default TraceReader open(List<TraceFile> pieces) throws IOException {
    throw new TraceFormatException(pieces.get(0).path(), name() + " files open one at a time");
  }

  /** Whether its file is only the anchor of an archive, which then opens by its folder too. */
  default boolean hasMembers() {
    return false;
  }

  /** The other files that the trace with this anchor is read from, always in the same order. */
  default List<Path> members(Path anchor) throws IOException {
    return List.of();
  }

  /** Which piece of which run a file that begins so is; empty if it is a whole trace. */
  default Optional<Piece> piece(TraceFile head) throws IOException {
    return Optional.empty();
  }
}
