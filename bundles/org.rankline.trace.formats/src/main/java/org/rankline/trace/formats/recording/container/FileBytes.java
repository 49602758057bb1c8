package org.rankline.trace.formats.recording.container;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import org.rankline.trace.read.TraceFile;

/** One file of a recording, open for reading at any offset: a whole file, or a part of a zip. */
public final class FileBytes implements Closeable {
  private static final int COPY_BYTES = 1 << 18;

  private final TraceFile file;
  private final boolean owned;
  private final long start;
  private final long size;
  private final OptionalLong checksum;

  /**
   * @param owned whether closing this closes the file
   */
  FileBytes(TraceFile file, boolean owned) {
    this.file = file;
    this.owned = owned;
    start = 0;
    size = file.size();
    checksum = OptionalLong.empty();
  }

  FileBytes(TraceFile zip, boolean owned, ZipDirectory.Entry entry) throws IOException {
    file = zip;
    this.owned = owned;
    start = entry.start(zip);
    size = Math.max(0, Math.min(entry.size(), zip.size() - start));
    checksum = size < entry.size() ? OptionalLong.empty() : OptionalLong.of(entry.checksum());
  }

  /** Its length when it was opened. */
  public long size() {
    return size;
  }

  /** Up to {@code length} bytes from {@code offset} on. Allocates no more than there are. */
  public ByteBuffer read(long offset, int length) throws IOException {
    return file.read(start + offset, (int) Math.max(0, Math.min(length, size - offset)));
  }

  /** Fills the array with up to {@code length} bytes from there on, and returns how many. */
  public int read(long offset, byte[] into, int length) throws IOException {
    int wanted = (int) Math.max(0, Math.min(length, size - offset));
    return file.read(start + offset, ByteBuffer.wrap(into, 0, wanted).slice()).remaining();
  }

  public void copyTo(OutputStream out) throws IOException {
    byte[] buffer = new byte[(int) Math.min(size, COPY_BYTES)];
    for (long offset = 0; offset < size; offset += buffer.length) {
      out.write(buffer, 0, read(offset, buffer, buffer.length));
    }
  }

  /** Whether it has a checksum, and no longer matches it. This reads all of it. */
  public boolean isAltered() throws IOException {
    return checksum.isPresent() && checksum.getAsLong() != crc();
  }

  long crc() throws IOException {
    CRC32 crc = new CRC32();
    copyTo(new CheckedOutputStream(OutputStream.nullOutputStream(), crc));
    return crc.getValue();
  }

  @Override
  public void close() throws IOException {
    if (owned) {
      file.close();
    }
  }
}
