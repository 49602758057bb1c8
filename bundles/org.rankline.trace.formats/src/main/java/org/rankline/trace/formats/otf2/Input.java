package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceFile;

/**
 * A file of records, read through a small buffer. It is open only while the buffer is filled, so
 * that any number of files can be read side by side.
 *
 * <p>The file is a row of chunks of one size. Each has a header (type, byte order, two event
 * numbers of 8 bytes), then records, then zeros. A record is a type byte, mostly a length, and its
 * fields, to which later versions may append more.
 */
final class Input {
  private static final String CUT_OFF = "the file is cut off";
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final Path path;
  final long size;

  /** Where the current record begins. */
  long start;

  private final long chunk;
  private final byte[] buffer;
  private long base;
  private int at;
  private int limit;
  private long chunkEnd;
  private long recordEnd;
  private boolean bigEndian;

  Input(Path path, long chunk, int bufferBytes) throws Damage {
    this.path = path;
    this.chunk = chunk;
    try {
      size = Files.size(path);
    } catch (IOException e) {
      throw unreadable(e);
    }
    buffer = new byte[(int) Math.min(bufferBytes, size)];
    nextChunk();
  }

  long position() {
    return base + at;
  }

  /** Begins the next record, and returns its type. */
  int type() throws Damage {
    while (true) {
      start = position();
      int type = octet();
      if (type > Codes.CHUNK_HEADER) {
        return type;
      } else if (type == Codes.END_OF_CHUNK) {
        nextChunk();
      } else if (type == Codes.END_OF_FILE && isAtEnd()) {
        return type;
      } else {
        throw damaged();
      }
    }
  }

  /**
   * Whether only the end mark is left, and perhaps a line break that an editor or git has added.
   */
  private boolean isAtEnd() throws Damage {
    if (size - position() <= 1) {
      return true;
    }
    boolean atEnd = size - position() <= 3 && octet() == Codes.END_OF_BUFFER;
    while (atEnd && position() < size) {
      atEnd = Character.isWhitespace(octet());
    }
    return atEnd;
  }

  /** Reads the record's length: one byte, or all ones and then eight. */
  void open() throws Damage {
    long length = octet();
    if (length == Codes.ALL_ONES) {
      length = word();
    }
    if (length < 0 || length > chunkEnd - position()) {
      throw damaged();
    }
    recordEnd = position() + length;
    if (recordEnd > size) {
      throw new Damage(start, CUT_OFF);
    }
  }

  /** The bytes of the opened record that are not read yet. */
  long left() {
    return recordEnd - position();
  }

  /** Skips what is left of the opened record. */
  void close() throws Damage {
    if (left() < 0) {
      throw damaged();
    }
    seek(recordEnd);
  }

  int octet() throws Damage {
    if (at == limit) {
      fill();
    }
    return buffer[at++] & 0xFF;
  }

  /** A number of eight bytes. */
  long word() throws Damage {
    return bytes(Long.BYTES);
  }

  /** A packed number: a count, and that many bytes. A count of all ones stands for -1. */
  long number() throws Damage {
    int from = at;
    if (limit - from > Long.BYTES && !bigEndian) {
      // The usual case, without a branch on the count, which varies.
      int bits = Byte.SIZE * (buffer[from] & 0xFF);
      if (bits < Long.SIZE) {
        at = from + 1 + (bits >>> 3);
        return (long) LONGS.get(buffer, from + 1) & (1L << bits) - 1;
      }
    }
    return anyNumber();
  }

  private long anyNumber() throws Damage {
    int count = octet();
    if (count == 0) {
      return 0;
    } else if (count <= Long.BYTES) {
      return bytes(count);
    } else if (count == Codes.ALL_ONES) {
      return -1;
    }
    throw damaged();
  }

  /** A packed number of 32 bits. */
  int id() throws Damage {
    return (int) number();
  }

  /** The number of items that follow in the record, each of a byte or more. */
  int count() throws Damage {
    long count = number();
    if (count < 0 || count > left()) {
      throw damaged();
    }
    return (int) count;
  }

  /** The text, ended by a zero, that fills the rest of the record. */
  String text() throws Damage {
    byte[] text = new byte[(int) Math.max(0, Math.min(left(), Limits.TEXT / 3))];
    int length = 0;
    while (length < text.length && (text[length] = (byte) octet()) != 0) {
      length++;
    }
    return new String(text, 0, length, StandardCharsets.UTF_8);
  }

  Damage damaged() {
    return new Damage(start, "a damaged record; the rest of this file is left out");
  }

  /** A number of so many bytes. */
  long bytes(int count) throws Damage {
    long value = 0;
    int spare = Long.SIZE - Byte.SIZE * count;
    if (limit - at >= Long.BYTES) {
      value = (long) LONGS.get(buffer, at) & -1L >>> spare;
      at += count;
    } else {
      for (int i = 0; i < count; i++) {
        value |= (long) octet() << Byte.SIZE * i;
      }
    }
    return bigEndian ? Long.reverseBytes(value) >>> spare : value;
  }

  private void nextChunk() throws Damage {
    seek(chunkEnd);
    chunkEnd += chunk;
    int type = octet();
    int order = octet();
    if (type != Codes.CHUNK_HEADER || order != Codes.LITTLE_ENDIAN && order != Codes.BIG_ENDIAN) {
      start = chunkEnd - chunk;
      throw damaged();
    }
    bigEndian = order == Codes.BIG_ENDIAN;
    word();
    word();
  }

  private void seek(long position) {
    if (position <= base + limit && position >= base) {
      at = (int) (position - base);
    } else {
      base = position;
      at = 0;
      limit = 0;
    }
  }

  private void fill() throws Damage {
    base += at;
    at = 0;
    try (TraceFile file = new TraceFile(path)) {
      limit = file.read(base, ByteBuffer.wrap(buffer)).limit();
    } catch (IOException e) {
      throw unreadable(e);
    }
    if (limit == 0) {
      throw new Damage(start, CUT_OFF);
    }
  }

  private static Damage unreadable(IOException e) {
    String cause = e instanceof NoSuchFileException ? "is missing" : "cannot be read";
    return new Damage(Damage.NOWHERE, "the file " + cause);
  }
}
