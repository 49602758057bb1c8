package org.rankline.trace.read;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A file format that traces come in. One instance serves all files, from any thread, so keep the
 * state of a reading in its {@link TraceReader}. A format of single files implements only the three
 * abstract methods.
 */
public interface TraceFormat {
  /** How many of a file's first bytes {@link #recognizes} is shown, if it has that many. */
  int HEAD_BYTES = 128;

  /** The same for {@link #piece}. */
  int PIECE_BYTES = 8192;

  /** A short name for users, such as {@code CLOG2}. */
  String name();

  /**
   * Whether a file that begins so is of this format. It is asked about files of every kind, also on
   * the UI thread, so it must be quick and should claim only what it is sure of.
   *
   * @param head 1 to {@link #HEAD_BYTES} bytes, big-endian and read-only; it may be consumed
   */
  boolean recognizes(ByteBuffer head);

  /**
   * Prepares to read a file that was recognized. Rankline closes the file after the reading.
   *
   * @throws TraceFormatException if nothing can be read; see {@link TraceFile#error}
   */
  TraceReader open(TraceFile file) throws IOException;

  /** The same for two or more {@linkplain #piece pieces} of one run, given in order of rank. */
  default TraceReader open(List<TraceFile> pieces) throws IOException {
    throw new TraceFormatException(pieces.get(0).path(), name() + " files open one at a time");
  }

  /** Whether its file is only the anchor of an archive, which then opens by its folder too. */
  default boolean hasMembers() {
    return false;
  }

  /**
   * For a format whose trace is a folder with no anchor: that folder, if the path is one, or is a
   * recognized file in one. {@link #open} is then given an empty file that has the folder's path.
   */
  default Optional<Path> folderOf(Path path) throws IOException {
    return Optional.empty();
  }

  /**
   * The other files that the trace with this anchor, or in this folder, is read from, always in the
   * same order. The trace is read again when one of them changes. Asked of an anchor only if {@link
   * #hasMembers}.
   */
  default List<Path> members(Path anchor) throws IOException {
    return List.of();
  }

  /**
   * Which piece of which run a file is; empty if it is a whole trace.
   *
   * @param head the file's first {@link #PIECE_BYTES} bytes at most
   */
  default Optional<Piece> piece(TraceFile head) throws IOException {
    return Optional.empty();
  }
}
