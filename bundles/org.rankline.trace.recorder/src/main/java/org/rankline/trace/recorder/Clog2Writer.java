package org.rankline.trace.recorder;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.rankline.trace.formats.clog2.RecorderNotes;
import org.rankline.trace.recorder.Groups.Seat;

/**
 * Writes a merged CLOG2 2.44 file, a block at a time. Records have the time and thread last set.
 */
final class Clog2Writer {
  private static final int PREAMBLE_BYTES = 1024;
  private static final int BLOCK_BYTES = 1 << 16;
  private static final int HEADER_BYTES = 24;
  private static final int INFO_BYTES = 32;
  private static final double END_TIME = 1e8;
  private static final Seat FIRST = new Groups(1).world(0);

  private final OutputStream out;
  private final ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
  private int following;
  private int states;
  private double seconds;
  private int thread;

  Clog2Writer(OutputStream out, int ranks, int threads) throws IOException {
    this.out = out;
    String preamble =
        String.join(
            "\0",
            "CLOG-02.44",
            "is_big_endian=",
            "TRUE ",
            "is_finalzed=",
            "TRUE ",
            "block_size=",
            "" + BLOCK_BYTES,
            "num_buffered_blocks=",
            "128",
            "max_comm_world_size=",
            "" + ranks,
            "max_thread_count=",
            "" + threads,
            "known_eventID_start=",
            "0",
            "user_eventID_start=",
            "600",
            "known_solo_eventID_start=",
            "-10",
            "user_solo_eventID_start=",
            "5000",
            "known_stateID_count=",
            "0",
            "user_stateID_count=",
            "0",
            "known_solo_eventID_count=",
            "0",
            "user_solo_eventID_count=",
            "0",
            "commtable_fptr=",
            "0",
            "1073741824",
            "0");
    out.write(Arrays.copyOf(preamble.getBytes(StandardCharsets.US_ASCII), PREAMBLE_BYTES));
    begin(4, 40, FIRST).putInt(-201).putInt(RecorderNotes.VERSION);
    text(RecorderNotes.CONSTANT, 32);
  }

  /** Sets the time, which never goes back, and the thread. */
  void at(long nanos, int thread) {
    seconds = Math.max(seconds, nanos / 1e9);
    this.thread = thread;
  }

  void defineState(int start, int end, String name, String color, String format)
      throws IOException {
    begin(2, 112, FIRST).putInt(states++).putInt(start).putInt(end).putInt(0);
    texts(name, color, format);
  }

  void defineEvent(int event, String name, String color, String format) throws IOException {
    begin(3, 104, FIRST).putInt(event).putInt(0);
    texts(name, color, format);
  }

  /** Says which process has a seat. */
  void announce(Seat seat, Seat inWorld) throws IOException {
    int number = seat.local().number();
    int kind = number == Groups.WORLD ? 0 : number == 1 + inWorld.rank() ? 1 : 100;
    begin(9, 48, inWorld).putInt(kind).putInt(number).putInt(seat.rank()).putInt(inWorld.rank());
    block.putInt(number);
  }

  /** An event with no info if {@code info} is empty. */
  void event(Seat seat, int event, byte[] info) throws IOException {
    if (info.length == 0) {
      begin(5, 8, seat).putInt(event);
    } else {
      begin(6, 40, seat).putInt(event).putInt(0).put(info, 0, Math.min(info.length, INFO_BYTES));
    }
  }

  void message(Seat seat, boolean send, int peer, int tag, long bytes, int request)
      throws IOException {
    if (request != 0 || bytes > Integer.MAX_VALUE) {
      note(seat, RecorderNotes.TRANSFER).putInt(request).putLong(bytes);
    }
    begin(7, 24, seat)
        .putInt(send ? -101 : -102)
        .putInt(seat.remote().number())
        .putInt(peer)
        .putInt(tag)
        .putInt(clamp(bytes));
  }

  /** The root, or -1, and the size of the collective whose event comes next. */
  void collective(Seat seat, int event, int root, long bytes) throws IOException {
    if (bytes > Integer.MAX_VALUE) {
      note(seat, RecorderNotes.TRANSFER).putInt(0).putLong(bytes);
    }
    begin(8, 16, seat).putInt(event).putInt(root).putInt(clamp(bytes));
  }

  /** Words for the info of the event that comes next. */
  void words(Seat seat, String words) throws IOException {
    byte[] bytes = words.getBytes(StandardCharsets.US_ASCII);
    for (int at = 0; at < bytes.length; at += RecorderNotes.TEXT_BYTES) {
      note(seat, RecorderNotes.TEXT)
          .put(bytes, at, Math.min(RecorderNotes.TEXT_BYTES, bytes.length - at));
    }
  }

  void finish() throws IOException {
    seconds = END_TIME;
    header(0, FIRST);
    out.write(block.array());
  }

  private static int clamp(long bytes) {
    return (int) Math.max(0, Math.min(bytes, Integer.MAX_VALUE));
  }

  private ByteBuffer note(Seat seat, int kind) throws IOException {
    return begin(6, 40, seat).putInt(RecorderNotes.EVENT).putInt(0).putInt(kind);
  }

  /** Begins a record; what the caller leaves of its body is zero. */
  private ByteBuffer begin(int type, int bodyBytes, Seat seat) throws IOException {
    if (following + bodyBytes + 2 * HEADER_BYTES > BLOCK_BYTES) {
      header(1, seat);
      out.write(block.array());
      Arrays.fill(block.array(), (byte) 0);
      following = 0;
    }
    header(type, seat);
    following += HEADER_BYTES + bodyBytes;
    return block;
  }

  private void header(int type, Seat seat) {
    block.position(following);
    block
        .putDouble(seconds)
        .putInt(seat.local().number())
        .putInt(seat.rank())
        .putInt(thread)
        .putInt(type);
  }

  private void texts(String name, String color, String format) {
    text(color, 24);
    text(name, 32);
    text(format, 40);
  }

  /** As many whole characters as leave room for the NUL. */
  private void text(String text, int width) {
    StandardCharsets.UTF_8
        .newEncoder()
        .encode(CharBuffer.wrap(text), block.slice(block.position(), width - 1), true);
    block.position(block.position() + width);
  }
}
