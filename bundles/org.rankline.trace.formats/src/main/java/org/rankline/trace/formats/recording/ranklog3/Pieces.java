package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.DamageException;

/** The pieces of one stream, to be read in order. */
final class Pieces {
  /** So many bytes at this offset of the file are those from this position of the stream on. */
  private record Piece(long offset, long position, int used) {}

  /** Of two with one position, the later in the file is the copy, which never changes. */
  private static final Comparator<Piece> ORDER =
      Comparator.comparingLong(Piece::position).thenComparingLong(piece -> -piece.offset());

  private final FileBytes file;
  private final ByteOrder order;
  private List<Piece> pieces = new ArrayList<>();
  private Optional<DamageException> hole = Optional.empty();
  private boolean whole = true;
  private byte[] tail = {};
  private byte[] buffer = {};
  private int next;

  Pieces(FileBytes file, ByteOrder order) {
    this.file = file;
    this.order = order;
  }

  void add(long offset, long position, int used) {
    pieces.add(new Piece(offset, position, used));
  }

  /** Puts them in order. The last is read at once if its rank may write over it. */
  void settle(boolean mayChange) throws IOException {
    List<Piece> found = pieces;
    found.sort(ORDER);
    pieces = new ArrayList<>();
    long end = 0;
    Piece last = null;
    for (Piece piece : found) {
      if (piece.position() < 0 || piece.position() > end) {
        whole = false;
        hole = Optional.of(new DamageException(piece.offset(), "records before these are missing"));
        break;
      }
      long known = end - piece.position();
      if (known < piece.used()) {
        pieces.add(new Piece(piece.offset() + known, end, piece.used() - (int) known));
        end += piece.used() - known;
        last = piece;
      }
    }
    if (mayChange && last != null) {
      Piece added = pieces.get(pieces.size() - 1);
      tail = file.read(added.offset(), added.used()).array();
      ByteBuffer position = file.read(last.offset() - Long.BYTES, Long.BYTES).order(order);
      if (position.getLong(0) != last.position()) {
        pieces.remove(pieces.size() - 1);
        tail = new byte[0];
        whole = false;
      }
    }
  }

  /** Goes back to the first piece. */
  void rewind() {
    next = 0;
  }

  /** Gives the operands the next piece, if there is one. */
  boolean next(Operands in) throws IOException {
    if (next == pieces.size()) {
      buffer = new byte[0];
      in.reset(buffer, 0, 0);
      return false;
    }
    Piece piece = pieces.get(next++);
    if (next == pieces.size() && tail.length > 0) {
      in.reset(tail, tail.length, piece.offset());
      return true;
    }
    if (buffer.length < piece.used()) {
      buffer = new byte[piece.used()];
    }
    in.reset(buffer, file.read(piece.offset(), buffer, piece.used()), piece.offset());
    return true;
  }

  /** The bytes of the stream that have been given out. */
  long position() {
    return next == 0 ? 0 : pieces.get(next - 1).position() + pieces.get(next - 1).used();
  }

  /**
   * Whether they reach to the last record that was written, so that the thread's status follows.
   */
  boolean areWhole() {
    return whole;
  }

  /** In a running rank's file, a block that was appended after the file was opened leaves one. */
  Optional<DamageException> hole() {
    return hole;
  }
}
