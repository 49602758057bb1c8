package org.rankline.trace.formats.slog2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.rankline.trace.read.TraceFile;

/** Reads big-endian values from one block at a time, and never past its end. */
final class Input {
  /** Above the longest field, whose length has 16 bits. */
  private static final int BUFFER_BYTES = 1 << 18;

  private final TraceFile file;
  private final ByteBuffer buffer;
  private long bufferOffset;
  private long position;
  private long end;
  private boolean cutOff;

  Input(TraceFile file) {
    this.file = file;
    buffer = ByteBuffer.allocate((int) Math.min(BUFFER_BYTES, file.size())).limit(0);
  }

  /** Moves to the start of a block, which may reach past the end of the file. */
  void enter(Block block) throws Damage {
    if (!block.isPossible()) {
      throw new Damage(
          0,
          block.isAbsent()
              ? "the header has no pointer to it"
              : "its pointer in the header is damaged");
    }
    position = Math.min(block.offset(), file.size());
    end = Math.min(block.end(), file.size());
    cutOff = block.end() > file.size();
  }

  long position() {
    return position;
  }

  /** Checks that the block has so many more bytes. */
  void require(long bytes) throws Damage {
    if (bytes > end - position) {
      throw cutOff
          ? new Damage(end, "the file is cut off")
          : new Damage(position, "a count or length reaches past the end of its block");
    }
  }

  /** Checks that a table's counts have accounted for all of its block. */
  void requireEnd() throws Damage {
    if (position < end) {
      throw new Damage(position, "the entries end before their block does");
    }
  }

  void skip(long bytes) throws Damage {
    require(bytes);
    position += bytes;
  }

  byte i8() throws IOException, Damage {
    return buffer.get(take(Byte.BYTES));
  }

  int u16() throws IOException, Damage {
    return Short.toUnsignedInt(buffer.getShort(take(Short.BYTES)));
  }

  int i32() throws IOException, Damage {
    return buffer.getInt(take(Integer.BYTES));
  }

  double f64() throws IOException, Damage {
    return buffer.getDouble(take(Double.BYTES));
  }

  /** A 32-bit number of entries. */
  int count() throws IOException, Damage {
    int count = i32();
    if (count < 0) {
      throw new Damage(position - Integer.BYTES, "a count is negative");
    }
    return count;
  }

  Block pointer() throws IOException, Damage {
    return new Block(buffer.getLong(take(Long.BYTES)), i32());
  }

  void bytes(byte[] into, int length) throws IOException, Damage {
    buffer.get(take(length), into, 0, length);
  }

  String text() throws IOException, Damage {
    return text(StandardCharsets.UTF_8);
  }

  String text(Charset charset) throws IOException, Damage {
    int length = u16();
    return new String(buffer.array(), take(length), length, charset);
  }

  /** Steps over so many bytes, and returns where they are in the buffer. */
  private int take(int bytes) throws IOException, Damage {
    require(bytes);
    if (position < bufferOffset || position + bytes > bufferOffset + buffer.limit()) {
      file.read(position, buffer);
      bufferOffset = position;
    }
    int at = (int) (position - bufferOffset);
    position += bytes;
    return at;
  }
}
