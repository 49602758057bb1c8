package org.rankline.trace.index.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.stream.LongStream;
import java.util.zip.CRC32C;
import org.rankline.core.PrivateFiles;

/** Appends 64-bit words to a new file, in the form that {@link LongFile} reads. */
public final class LongFileWriter implements Closeable {
  private static final int BUFFER_WORDS = 8 * LongFile.BLOCK_WORDS;

  private final FileChannel channel;
  private final ByteBuffer bytes =
      ByteBuffer.allocateDirect(BUFFER_WORDS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final LongBuffer words = bytes.asLongBuffer();
  private final CRC32C checksum = new CRC32C();
  private final LongStream.Builder checksums = LongStream.builder();
  private long flushed;

  public LongFileWriter(Path file) throws IOException {
    channel = PrivateFiles.create(file);
  }

  /** The number of words written. */
  public long position() {
    return flushed + words.position();
  }

  public void write(long word) throws IOException {
    if (!words.put(word).hasRemaining()) {
      flush();
    }
  }

  public void write(long[] source, int from, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int part = Math.min(count - done, words.remaining());
      words.put(source, from + done, part);
      done += part;
      if (!words.hasRemaining()) {
        flush();
      }
    }
  }

  /** Ends the file with its checksums and length, and closes it. */
  public void finish() throws IOException {
    flush();
    long[] trailer = checksums.add(flushed).build().toArray();
    ByteBuffer end = ByteBuffer.allocate(trailer.length * Long.BYTES).order(bytes.order());
    end.asLongBuffer().put(trailer);
    drain(end);
    close();
  }

  private void flush() throws IOException {
    int length = words.position() * Long.BYTES;
    for (int at = 0; at < length; at += LongFile.BLOCK_BYTES) {
      checksum.reset();
      checksum.update(bytes.limit(Math.min(length, at + LongFile.BLOCK_BYTES)).position(at));
      checksums.add(checksum.getValue());
    }
    drain(bytes.limit(length).position(0));
    flushed += words.position();
    words.clear();
  }

  private void drain(ByteBuffer buffer) throws IOException {
    while (buffer.hasRemaining()) {
      channel.write(buffer);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
