package org.rankline.trace.export.otf2;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.rankline.trace.formats.otf2.Codes;

/**
 * Writes a file of records in chunks. It is open only while its buffer is emptied, so that any
 * number of files can be written side by side.
 */
final class ChunkedFile {
  /** In a chunk's header, after its type, its byte order and the number of its first event. */
  private static final int LAST_EVENT = 10;

  /** For the marks that end a chunk or the file. */
  private static final int SPARE_BYTES = 2;

  private final Path path;
  private final int chunk;
  private final int bufferBytes;
  private final Fields buffer = new Fields();
  private long written;
  private long chunkStart;
  private long events;

  ChunkedFile(Path path, int chunk, int bufferBytes) {
    this.path = path;
    this.chunk = chunk;
    this.bufferBytes = bufferBytes;
    header();
  }

  /** Whether so many more bytes have room in this chunk. */
  boolean hasRoom(int bytes) {
    return written + buffer.length() + bytes + SPARE_BYTES <= chunkStart + chunk;
  }

  void nextChunk() throws IOException {
    while (written + buffer.length() < chunkStart + chunk) {
      buffer.octet(Codes.END_OF_CHUNK);
    }
    flush();
    chunkStart += chunk;
    header();
  }

  /** Appends whole records that have room, among which are so many events. */
  void append(Fields records, int eventCount) throws IOException {
    buffer.add(records);
    events += eventCount;
    if (buffer.length() >= bufferBytes) {
      flush();
    }
  }

  long events() {
    return events;
  }

  void finish() throws IOException {
    buffer.octet(Codes.END_OF_FILE).octet(Codes.END_OF_BUFFER);
    flush();
  }

  private void header() {
    buffer.octet(Codes.CHUNK_HEADER).octet(Codes.LITTLE_ENDIAN).word(events + 1).word(0);
  }

  private void flush() throws IOException {
    try (FileChannel file =
        FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      write(file, buffer.view(), written);
      if (events > 0) {
        write(
            file,
            ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(0, events),
            chunkStart + LAST_EVENT);
      }
    }
    written += buffer.length();
    buffer.clear();
  }

  private static void write(FileChannel file, ByteBuffer bytes, long offset) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes, offset + bytes.position());
    }
  }
}
