package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.read.TraceSink;

/**
 * Reads each record of the frames once.
 *
 * <p>A record that crosses borders has a whole copy in every frame that it touches, and is taken
 * from the one where it ends. If the file is cut before that, the last whole frame has it too.
 */
final class Frames {
  static final int HEAD_BYTES = 32;

  // The sectors of a frame, in their order.
  private static final int CURRENT = 0;
  private static final int INCOMING = 1;
  private static final int PASSING = 2;
  private static final int OUTGOING = 3;
  private static final int SECTORS = 4;

  private static final int BYTES_PER_REPORT = 1 << 16;

  /** Where each sector begins and the last one ends, and the records that each should hold. */
  private record Frame(long[] bounds, long[] counts) {}

  private final Window in;
  private final long frameBytes;
  private final Records records;
  private final Pieces pieces;
  private final TraceSink sink;
  private final Faults faults;

  /** Frames do not overlap, so no two begin in one frame-sized stretch of the file. */
  private final BitSet stretches = new BitSet();

  private Frame lastWhole;
  private boolean endLost;
  private boolean wanted = true;
  private long bytesRead;
  private long nextReport;

  Frames(
      Window in, long frameBytes, Records records, Pieces pieces, TraceSink sink, Faults faults) {
    this.in = in;
    this.frameBytes = frameBytes;
    this.records = records;
    this.pieces = pieces;
    this.sink = sink;
    this.faults = faults;
  }

  /** False once the sink has had enough. */
  boolean isWanted() {
    return wanted;
  }

  /** Reads the frame that the directory's slot at {@code link} leads to. */
  void read(long link, long offset) throws IOException {
    advance(HEAD_BYTES);
    if (offset < Header.BYTES) {
      faults.add(link, "a directory does not lead to a frame, whose records are missing");
      return;
    }
    if (!in.has(offset, HEAD_BYTES)) {
      faults.add(in.size(), "the file ends before a frame, whose records are missing");
      endLost = true;
      return;
    }
    int stretch = (int) (offset / frameBytes & Integer.MAX_VALUE);
    if (stretches.get(stretch)) {
      faults.add(link, "a frame that overlaps another is left out");
      return;
    }
    stretches.set(stretch);
    Frame frame = head(offset);
    long end = frame.bounds[SECTORS];
    if (end - offset > frameBytes) {
      faults.add(offset, "a frame's sectors are larger than the frame; records may be missing");
      sector(frame, CURRENT, offset + frameBytes);
      sector(frame, INCOMING, offset + frameBytes);
      lastWhole = null;
    } else if (end > in.size()) {
      faults.add(in.size(), "the file ends inside a frame; its later records are missing");
      sector(frame, CURRENT, end);
      sector(frame, OUTGOING, end);
      endLost = true;
    } else {
      sector(frame, CURRENT, end);
      sector(frame, INCOMING, end);
      lastWhole = frame;
      endLost = false;
    }
    pieces.endFrame();
  }

  /** Notes that the frames after those read so far cannot be found. */
  void loseEnd() {
    endLost = true;
  }

  /** Ends the reading, with the records that end in lost frames. */
  void finish() throws IOException {
    if (endLost && lastWhole != null) {
      sector(lastWhole, PASSING, in.size());
      sector(lastWhole, OUTGOING, in.size());
    }
    pieces.finish(endLost || !wanted);
  }

  private Frame head(long offset) throws IOException {
    ByteBuffer head = in.at(offset, HEAD_BYTES);
    Frame frame = new Frame(new long[SECTORS + 1], new long[SECTORS]);
    frame.bounds[0] = offset + HEAD_BYTES;
    for (int i = 0; i < SECTORS; i++) {
      frame.bounds[i + 1] = frame.bounds[i] + Integer.toUnsignedLong(head.getInt());
      frame.counts[i] = Integer.toUnsignedLong(head.getInt());
    }
    return frame;
  }

  /** Reads a sector's records, as far as they lie before {@code limit} and in the file. */
  private void sector(Frame frame, int sector, long limit) throws IOException {
    long at = frame.bounds[sector];
    long end = frame.bounds[sector + 1];
    long stop = Math.min(end, Math.min(limit, in.size()));
    long count = 0;
    while (wanted && at + Character.BYTES <= stop) {
      int size = in.at(at, Character.BYTES).getChar();
      if (size < Records.LEAST_BYTES || at + size > end) {
        faults.add(at, "a record has an impossible size; the rest of its sector is left out");
        return;
      }
      if (at + size > stop) {
        return;
      }
      records.decode(at, in.at(at, size));
      at += size;
      count++;
      advance(size);
    }
    if (wanted && stop == end && (at != end || count != frame.counts[sector])) {
      faults.add(frame.bounds[sector], "a sector does not hold the records that its frame counts");
    }
  }

  private void advance(int bytes) {
    bytesRead += bytes;
    if (bytesRead >= nextReport) {
      nextReport = bytesRead + BYTES_PER_REPORT;
      wanted &= sink.advance(Math.min(1, (double) bytesRead / in.size()));
    }
  }
}
