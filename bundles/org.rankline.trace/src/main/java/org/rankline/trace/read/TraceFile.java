package org.rankline.trace.read;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CancellationException;
import org.rankline.core.Failures;

/** A trace's bytes, unpacked if the file is gzip, and open for reading at any offset. */
public final class TraceFile implements Closeable {
  private final Path path;
  private final long size;

  // One of these is null.
  private final FileChannel channel;
  private final byte[] bytes;

  /** Opens the file, read-only. */
  public TraceFile(Path path) throws IOException {
    this(path, path);
  }

  /** Opens {@code content}, which goes by the name {@code path}. */
  public TraceFile(Path path, Path content) throws IOException {
    if (Files.exists(content) && !Files.isRegularFile(content)) {
      throw new TraceFormatException(
          path, Files.isDirectory(content) ? "a folder, not a trace" : "not a regular file");
    }
    this.path = path;
    bytes = null;
    channel = FileChannel.open(content, StandardOpenOption.READ);
    size = channel.size();
  }

  /** These bytes, which go by the name {@code path}. */
  public TraceFile(Path path, byte[] bytes) {
    this.path = path;
    this.bytes = bytes;
    channel = null;
    size = bytes.length;
  }

  /** The name to give in messages. Read through this object, as the file there may be packed. */
  public Path path() {
    return path;
  }

  /** Its length in bytes when it was opened. */
  public long size() {
    return size;
  }

  /**
   * Fills the buffer with the bytes from {@code offset} on, as far as there are any, and flips it.
   */
  public ByteBuffer read(long offset, ByteBuffer buffer) throws IOException {
    buffer.clear().limit((int) Math.max(0, Math.min(buffer.capacity(), size - offset)));
    while (buffer.hasRemaining()) {
      if (bytes != null) {
        buffer.put(bytes, (int) offset, buffer.remaining());
      } else if (readSome(offset + buffer.position(), buffer) < 0) {
        throw error(offset + buffer.position(), "the file shrank while it was being read");
      }
    }
    return buffer.flip();
  }

  /** Up to {@code length} bytes from {@code offset} on. Allocates no more than the file has. */
  public ByteBuffer read(long offset, int length) throws IOException {
    return read(offset, ByteBuffer.allocate((int) Math.max(0, Math.min(length, size - offset))));
  }

  /** A failure here names the trace, which tells it from a failure to write the index. */
  private int readSome(long offset, ByteBuffer buffer) throws TraceFormatException {
    try {
      return channel.read(buffer, offset);
    } catch (ClosedByInterruptException e) {
      throw new CancellationException();
    } catch (IOException e) {
      throw error(offset, Failures.describe(e));
    }
  }

  /** An exception for what is wrong at this offset. */
  public TraceFormatException error(long offset, String cause) {
    return new TraceFormatException(path, offset, cause);
  }

  @Override
  public void close() throws IOException {
    if (channel != null) {
      channel.close();
    }
  }
}
