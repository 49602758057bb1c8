package org.rankline.trace.read;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** A trace's bytes, open for reading at any offset. */
public final class TraceFile implements Closeable {
  private final Path path;
  private final FileChannel channel;
  private final long size;

  /** Opens the file, read-only. */
  public TraceFile(Path path) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new TraceFormatException(
          path, Files.isDirectory(path) ? "a folder, not a trace" : "not a regular file");
    }
    this.path = path;
    channel = FileChannel.open(path, StandardOpenOption.READ);
    size = channel.size();
  }

  /** The name to give in messages. */
  public Path path() {
    return path;
  }

  public long size() {
    return size;
  }

  /** Fills the buffer with the bytes from {@code offset} on, as far as there are any. */
  public ByteBuffer read(long offset, ByteBuffer buffer) throws IOException {
    buffer.clear().limit((int) Math.max(0, Math.min(buffer.capacity(), size - offset)));
    while (buffer.hasRemaining()) {
      if (channel.read(buffer, offset + buffer.position()) < 0) {
        throw error(offset + buffer.position(), "the file shrank while it was being read");
      }
    }
    return buffer.flip();
  }

  /** Up to {@code length} bytes from {@code offset} on. Allocates no more than the file has. */
  public ByteBuffer read(long offset, int length) throws IOException {
    return read(offset, ByteBuffer.allocate((int) Math.max(0, Math.min(length, size - offset))));
  }

  /** An exception for what is wrong at this offset. */
  public TraceFormatException error(long offset, String cause) {
    return new TraceFormatException(path, offset, cause);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
