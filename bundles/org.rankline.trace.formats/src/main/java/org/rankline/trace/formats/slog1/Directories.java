package org.rankline.trace.formats.slog1;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.rankline.trace.formats.common.Faults;
import org.rankline.trace.formats.common.NumberMap;

/** Follows the chain of frame directories. */
final class Directories {
  private static final int HEAD_BYTES = 20;
  private static final int NEXT_AT = 8;
  private static final int COUNT_AT = 16;
  private static final int SLOT_BYTES = 24;

  /** A loop that begins after so many directories is noticed when they outgrow the file. */
  private static final int MOST_REMEMBERED = 10_000;

  private final Window in;
  private final Header header;
  private final Frames frames;
  private final Faults faults;

  Directories(Window in, Header header, Frames frames, Faults faults) {
    this.in = in;
    this.header = header;
    this.frames = frames;
    this.faults = faults;
  }

  /** Reads all frames; {@code usualPlace} is where the writer puts the first directory. */
  void read(long usualPlace) throws IOException {
    if (header.directory() != 0) {
      follow(header.directory());
    } else if (usualPlace != 0 && in.has(usualPlace, HEAD_BYTES)) {
      faults.add(Header.DIRECTORY_AT, "the header leads to no frames; they are sought by position");
      scan(usualPlace);
    }
  }

  private void follow(long first) throws IOException {
    long link = Header.DIRECTORY_AT;
    NumberMap seen = new NumberMap();
    // Directories do not overlap, so together they fit in the file.
    long room = in.size();
    long offset = first;
    while (offset != 0 && frames.isWanted()) {
      if (offset < Header.BYTES || !in.has(offset, HEAD_BYTES)) {
        faults.add(link, "a frame directory is not in the file; its frames are missing");
        frames.loseEnd();
        return;
      }
      long next = in.at(offset + NEXT_AT, Long.BYTES).getLong();
      long count = Integer.toUnsignedLong(in.at(offset + COUNT_AT, Integer.BYTES).getInt());
      if (count == 0 && next == 0 && offset == first && hasFrame(afterSlots(offset))) {
        faults.add(offset, "the frame directory is empty; frames are sought by position");
        scan(offset);
        return;
      }
      if (count > header.slots()) {
        faults.add(offset + COUNT_AT, "a directory counts more frames than it has slots");
      }
      room -= HEAD_BYTES;
      for (long i = 0; i < count && room >= 0 && frames.isWanted(); i++) {
        long slot = offset + HEAD_BYTES + i * SLOT_BYTES;
        if (!in.has(slot, SLOT_BYTES)) {
          faults.add(in.size(), "the file ends inside a frame directory; frames are missing");
          frames.loseEnd();
          return;
        }
        long frame = in.at(slot, Long.BYTES).getLong();
        if (frame == 0 && count > header.slots()) {
          break;
        }
        frames.read(slot, frame);
        room -= SLOT_BYTES;
      }
      link = offset + NEXT_AT;
      if (seen.size() < MOST_REMEMBERED) {
        seen.putIfAbsent(offset, 0);
      }
      if (room < 0 || seen.get(next) != NumberMap.ABSENT) {
        faults.add(link, "the frame directories form a loop");
        return;
      }
      offset = next;
    }
  }

  /** Reads the frames that follow a directory back to back, without its help. */
  private void scan(long directory) throws IOException {
    long offset = afterSlots(directory);
    while (hasFrame(offset) && frames.isWanted()) {
      frames.read(directory, offset);
      offset += header.frameBytes();
    }
    frames.loseEnd();
  }

  private long afterSlots(long directory) {
    return directory + HEAD_BYTES + header.slots() * SLOT_BYTES;
  }

  /** Whether there are sector sizes here that hold something and fit a frame. */
  private boolean hasFrame(long offset) throws IOException {
    if (offset == header.statistics() || !in.has(offset, Frames.HEAD_BYTES)) {
      return false;
    }
    ByteBuffer head = in.at(offset, Frames.HEAD_BYTES);
    long bytes = 0;
    while (head.hasRemaining()) {
      bytes += head.getLong() >>> Integer.SIZE;
    }
    return bytes > 0 && bytes <= header.frameBytes() - Frames.HEAD_BYTES;
  }
}
