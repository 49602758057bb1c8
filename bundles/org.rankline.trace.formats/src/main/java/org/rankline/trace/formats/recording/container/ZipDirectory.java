package org.rankline.trace.formats.recording.container;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.rankline.trace.read.TraceFile;

/**
 * Finds the entries of a zip file. The JDK's {@code ZipFile} refuses a file whose end is lost, and
 * reads an entry only from its start.
 */
final class ZipDirectory {
  private static final int LOCAL_HEADER = 0x04034b50;
  private static final int LOCAL_HEADER_BYTES = 30;
  private static final int CENTRAL_HEADER = 0x02014b50;
  private static final int CENTRAL_HEADER_BYTES = 46;
  private static final int END = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int END64 = 0x06064b50;
  private static final int END64_BYTES = 56;
  private static final int LOCATOR_BYTES = 20;
  private static final int HAS_DESCRIPTOR = 8;
  private static final int ZIP64_EXTRA = 1;
  private static final long SEE_ZIP64 = 0xffffffffL;

  /** A file in the zip, whose local header is at {@code offset}. */
  record Entry(String name, long offset, int method, long size, long checksum) {
    /** Where its bytes begin. */
    long start(TraceFile zip) throws IOException {
      if (method != ZipEntry.STORED) {
        throw new ZipException("it is compressed; unzip the recording, and open its folder");
      }
      if (offset < 0 || offset > zip.size() - LOCAL_HEADER_BYTES || size < 0) {
        throw new ZipException("it lies outside the file");
      }
      ByteBuffer head = bytes(zip, offset, LOCAL_HEADER_BYTES);
      if (head.getInt(0) != LOCAL_HEADER) {
        throw new ZipException("its zip header at byte " + offset + " is damaged");
      }
      return offset + LOCAL_HEADER_BYTES + head.getChar(26) + head.getChar(28);
    }
  }

  private ZipDirectory() {}

  /** The entries by the central directory or, with a warning, by a walk from the first. */
  static List<Entry> read(TraceFile zip, Consumer<String> warn) throws IOException {
    Optional<List<Entry>> listed = central(zip);
    if (listed.isPresent()) {
      return listed.get();
    }
    List<Entry> entries = new ArrayList<>();
    long offset = walk(zip, entries);
    warn.accept(
        "byte " + offset + ": the file is cut off or damaged; what it holds before that is shown");
    return entries;
  }

  /** Whether a file that begins so is a zip whose first entry has this name. */
  static boolean beginsWith(ByteBuffer head, String name) {
    ByteBuffer first = head.slice().order(ByteOrder.LITTLE_ENDIAN);
    ByteBuffer wanted = StandardCharsets.UTF_8.encode(name);
    return first.limit() >= LOCAL_HEADER_BYTES + wanted.limit()
        && first.getInt(0) == LOCAL_HEADER
        && first.slice(LOCAL_HEADER_BYTES, wanted.limit()).equals(wanted);
  }

  /** Up to so many bytes, in the zip format's order. */
  private static ByteBuffer bytes(TraceFile zip, long offset, int length) throws IOException {
    return zip.read(offset, length).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Optional<List<Entry>> central(TraceFile zip) throws IOException {
    long end = zip.size() - END_BYTES;
    if (end < LOCATOR_BYTES || bytes(zip, end, END_BYTES).getInt(0) != END) {
      return Optional.empty();
    }
    ByteBuffer tail = bytes(zip, end - LOCATOR_BYTES, LOCATOR_BYTES + END_BYTES);
    long count = tail.getChar(LOCATOR_BYTES + 10);
    long offset = Integer.toUnsignedLong(tail.getInt(LOCATOR_BYTES + 16));
    long end64 = tail.getLong(8);
    if (end64 >= 0 && end64 <= end - END64_BYTES) {
      ByteBuffer wide = bytes(zip, end64, END64_BYTES);
      if (wide.getInt(0) == END64) {
        count = wide.getLong(32);
        offset = wide.getLong(48);
      }
    }
    List<Entry> entries = new ArrayList<>();
    while (entries.size() < count && offset >= 0 && offset <= end - CENTRAL_HEADER_BYTES) {
      ByteBuffer head = bytes(zip, offset, CENTRAL_HEADER_BYTES);
      int nameBytes = head.getChar(28);
      int length = nameBytes + head.getChar(30);
      ByteBuffer rest = bytes(zip, offset + CENTRAL_HEADER_BYTES, length);
      if (head.getInt(0) != CENTRAL_HEADER || rest.limit() < length) {
        return Optional.empty();
      }
      long[] numbers = widened(rest, nameBytes, head.getInt(24), head.getInt(20), head.getInt(42));
      long checksum = Integer.toUnsignedLong(head.getInt(16));
      entries.add(
          new Entry(name(rest, nameBytes), numbers[2], head.getChar(10), numbers[0], checksum));
      offset += CENTRAL_HEADER_BYTES + length + head.getChar(32);
    }
    return entries.size() == count && count > 0 ? Optional.of(entries) : Optional.empty();
  }

  /** Adds the entries that follow each other from the start, and returns where they stop. */
  private static long walk(TraceFile zip, List<Entry> entries) throws IOException {
    long offset = 0;
    while (offset <= zip.size() - LOCAL_HEADER_BYTES) {
      ByteBuffer head = bytes(zip, offset, LOCAL_HEADER_BYTES);
      int nameBytes = head.getChar(26);
      int length = nameBytes + head.getChar(28);
      ByteBuffer rest = bytes(zip, offset + LOCAL_HEADER_BYTES, length);
      if (head.getInt(0) != LOCAL_HEADER
          || rest.limit() < length
          || (head.getChar(6) & HAS_DESCRIPTOR) != 0) {
        return offset;
      }
      long[] sizes = widened(rest, nameBytes, head.getInt(22), head.getInt(18));
      long checksum = Integer.toUnsignedLong(head.getInt(14));
      entries.add(new Entry(name(rest, nameBytes), offset, head.getChar(8), sizes[0], checksum));
      offset += LOCAL_HEADER_BYTES + length + Math.max(0, Math.min(sizes[1], zip.size()));
    }
    return Math.min(offset, zip.size());
  }

  /** The numbers, each taken from the zip64 field after the name if it is too large for 32 bits. */
  private static long[] widened(ByteBuffer rest, int nameBytes, int... narrow) {
    int at = nameBytes;
    while (at + 4 <= rest.limit() && rest.getChar(at) != ZIP64_EXTRA) {
      at += 4 + rest.getChar(at + 2);
    }
    at += 4;
    long[] numbers = new long[narrow.length];
    for (int i = 0; i < narrow.length; i++) {
      numbers[i] = Integer.toUnsignedLong(narrow[i]);
      if (numbers[i] == SEE_ZIP64 && at + Long.BYTES <= rest.limit()) {
        numbers[i] = rest.getLong(at);
        at += Long.BYTES;
      }
    }
    return numbers;
  }

  private static String name(ByteBuffer rest, int length) {
    return new String(rest.array(), 0, length, StandardCharsets.UTF_8);
  }
}
