package org.rankline.trace.index.input;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.rankline.core.PrivateFiles;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceFile;

/** Reads what gzip has packed, as far as it is sound. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;

  private Gzip() {}

  public static boolean recognizes(ByteBuffer head) {
    return head.limit() >= 2 && head.get(0) == 0x1f && head.get(1) == (byte) 0x8b;
  }

  /** Up to so many of the stream's first bytes, unpacked if they are packed. */
  public static byte[] head(InputStream stream, int length) throws IOException {
    PushbackInputStream in =
        new PushbackInputStream(stream, 2) {
          @Override
          public void close() {
            // The stream is the caller's.
          }
        };
    byte[] magic = in.readNBytes(2);
    in.unread(magic);
    if (!recognizes(ByteBuffer.wrap(magic))) {
      return in.readNBytes(length);
    }
    ByteArrayOutputStream head = new ByteArrayOutputStream();
    try (InputStream unpacked = new GZIPInputStream(in)) {
      byte[] buffer = new byte[length];
      while (head.size() < length) {
        int count = unpacked.read(buffer, 0, length - head.size());
        if (count < 0) {
          break;
        }
        head.write(buffer, 0, count);
      }
    } catch (EOFException | ZipException e) {
      return head.toByteArray();
    }
    return head.toByteArray();
  }

  /**
   * Unpacks the file, and tells {@code advance} how many of its bytes are done.
   *
   * @return a warning if it is cut off or damaged
   */
  public static Optional<String> unpack(
      TraceFile file, Path target, long limit, LongConsumer advance) throws IOException {
    Bytes packed = new Bytes(file);
    byte[] buffer = new byte[4 * BUFFER_BYTES];
    long size = 0;
    try (OutputStream out = PrivateFiles.newOutputStream(target);
        InputStream in = new GZIPInputStream(packed, BUFFER_BYTES)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        size += count;
        if (size > limit) {
          throw new Limits.Exceeded(limit, "bytes when unpacked");
        }
        out.write(buffer, 0, count);
        advance.accept(packed.offset);
      }
      return Optional.empty();
    } catch (EOFException e) {
      return Optional.of(
          "the gzip data is cut off at byte " + file.size() + "; " + size + " bytes were unpacked");
    } catch (ZipException e) {
      return Optional.of(
          "the gzip data is damaged before byte %s (%s); the %s bytes that were unpacked may be wrong"
              .formatted(packed.offset, e.getMessage(), size));
    }
  }

  /** The file as a stream. */
  static final class Bytes extends InputStream {
    private final TraceFile file;
    private long offset;

    Bytes(TraceFile file) {
      this.file = file;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int at, int length) throws IOException {
      int count = file.read(offset, ByteBuffer.wrap(into, at, length).slice()).limit();
      offset += count;
      return count == 0 && length > 0 ? -1 : count;
    }

    /** This is how GZIPInputStream learns that another member follows. */
    @Override
    public int available() {
      return (int) Math.min(Integer.MAX_VALUE, file.size() - offset);
    }
  }
}
