package org.rankline.trace.formats.clog2;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes a CLOG2 2.44 file record by record, for the cases that no sample has. */
final class Log {
  private final ByteBuffer bytes;
  private final int blockSize;
  private int communicator;
  private int rank;

  Log() {
    this(ByteOrder.BIG_ENDIAN, true, 4096, 1);
  }

  Log(ByteOrder order, boolean merged, int blockSize, int blocks) {
    this.blockSize = blockSize;
    bytes = ByteBuffer.allocate(1024 + blockSize * blocks).order(order);
    Arrays.fill(bytes.array(), (byte) 0x5a);
    String preamble =
        "CLOG-02.44|is_big_endian=|%s|is_finalzed=|%s|block_size=|%s|"
            .formatted(flag(order == ByteOrder.BIG_ENDIAN), flag(merged), blockSize);
    text(preamble.replace('|', '\0'), 1024);
  }

  private static String flag(boolean value) {
    return value ? "TRUE " : "FALSE";
  }

  /** Sets who writes the records that follow. */
  Log as(int newCommunicator, int newRank) {
    communicator = newCommunicator;
    rank = newRank;
    return this;
  }

  Log record(double time, int type, int... body) {
    bytes.putDouble(time).putInt(communicator).putInt(rank).putInt(0).putInt(type);
    Arrays.stream(body).forEach(bytes::putInt);
    return this;
  }

  Log event(double time, int event) {
    return record(time, 5, event, 0);
  }

  Log send(double time, int peer, int tag, int size) {
    return record(time, 7, -101, communicator, peer, tag, size, 0);
  }

  Log receive(double time, int peer, int tag) {
    return record(time, 7, -102, communicator, peer, tag, 0, 0);
  }

  Log member(int of, int itsRank, int worldRank) {
    return record(0, 9, 100, of, itsRank, worldRank).text("", 32);
  }

  Log define(int start, int end, String name, String color) {
    return define(start, end, name, color, "");
  }

  Log define(int start, int end, String name, String color, String format) {
    return record(0, 2, 0, start, end, 0).text(color, 24).text(name, 32).text(format, 40);
  }

  Log constant(String name) {
    return record(0, 4, -201, 1).text(name, 32);
  }

  /** One of the {@link RecorderNotes}: its kind, then its words. */
  Log note(double time, int... words) {
    record(time, 6, RecorderNotes.EVENT, 0);
    Arrays.stream(Arrays.copyOf(words, 8)).forEach(bytes::putInt);
    return this;
  }

  Log shift(double seconds) {
    record(0, 11);
    bytes.putDouble(seconds);
    return this;
  }

  Log nextBlock() {
    record(0, 1);
    bytes.position(bytes.position() + Math.floorMod(1024 - bytes.position(), blockSize));
    return this;
  }

  /** Ends the log. */
  byte[] end() {
    record(1e8, 0);
    return bytes.array();
  }

  private Log text(String text, int width) {
    int at = bytes.position();
    bytes.put(text.getBytes(StandardCharsets.UTF_8)).put((byte) 0).position(at + width);
    return this;
  }
}
