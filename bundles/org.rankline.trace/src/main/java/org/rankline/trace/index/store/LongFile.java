package org.rankline.trace.index.store;

import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A memory-mapped file of 64-bit words, followed by a checksum for each block and by the number of
 * words. A block is checked when it is first read, so opening costs the same at any size.
 */
public final class LongFile implements AutoCloseable {
  static final int BLOCK_WORDS = 1 << 12;
  static final int BLOCK_BYTES = BLOCK_WORDS * Long.BYTES;

  /** One mapping cannot pass 2 GiB, so the file is mapped in pieces of 1 GiB. */
  private static final int SEGMENT_WORDS = 1 << 27;

  private static final int SEGMENT_SHIFT = Integer.numberOfTrailingZeros(SEGMENT_WORDS);
  private static final int BLOCK_SHIFT = Integer.numberOfTrailingZeros(BLOCK_WORDS);

  private final Path file;
  private final MappedByteBuffer[] mappings;
  private final LongBuffer[] segments;
  private final long length;

  /** Threads may race here; the worst outcome is a block checked twice. */
  private final boolean[] checked;

  public LongFile(Path file) throws IOException {
    this.file = file;
    long words;
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
      words = channel.size() / Long.BYTES;
      mappings = new MappedByteBuffer[(int) ((words + SEGMENT_WORDS - 1) >>> SEGMENT_SHIFT)];
      segments = new LongBuffer[mappings.length];
      for (int i = 0; i < mappings.length; i++) {
        long first = (long) i << SEGMENT_SHIFT;
        long size = Math.min(SEGMENT_WORDS, words - first) * Long.BYTES;
        mappings[i] = channel.map(FileChannel.MapMode.READ_ONLY, first * Long.BYTES, size);
        segments[i] = mappings[i].order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
      }
    }
    length = words == 0 ? -1 : unchecked(words - 1);
    long blocks = (length + BLOCK_WORDS - 1) >>> BLOCK_SHIFT;
    if (length < 0 || length + blocks + 1 != words) {
      close();
      throw new IOException(file + ": wrong length");
    }
    checked = new boolean[(int) blocks];
  }

  public long length() {
    return length;
  }

  public long get(long index) {
    check((int) (index >>> BLOCK_SHIFT));
    return unchecked(index);
  }

  public void read(long index, long[] target, int at, int count) {
    while (count > 0) {
      check((int) (index >>> BLOCK_SHIFT));
      int part = Math.min(count, BLOCK_WORDS - (int) (index & (BLOCK_WORDS - 1)));
      segments[(int) (index >>> SEGMENT_SHIFT)].get(inSegment(index), target, at, part);
      index += part;
      at += part;
      count -= part;
    }
  }

  void checkAll() {
    for (int block = 0; block < checked.length; block++) {
      check(block);
    }
  }

  private void check(int block) {
    if (!checked[block]) {
      verify(block);
    }
  }

  private void verify(int block) {
    long first = (long) block << BLOCK_SHIFT;
    int size = (int) Math.min(BLOCK_WORDS, length - first) * Long.BYTES;
    CRC32C checksum = new CRC32C();
    checksum.update(
        mappings[(int) (first >>> SEGMENT_SHIFT)].slice(inSegment(first) * Long.BYTES, size));
    if (checksum.getValue() != unchecked(length + block)) {
      throw new DamagedIndexException(file);
    }
    checked[block] = true;
  }

  private long unchecked(long index) {
    return segments[(int) (index >>> SEGMENT_SHIFT)].get(inSegment(index));
  }

  private static int inSegment(long index) {
    return (int) (index & (SEGMENT_WORDS - 1));
  }

  /** Gives the mappings back. No thread may be reading, now or later. */
  @Override
  public void close() {
    Arrays.fill(segments, null);
    for (int i = 0; i < mappings.length; i++) {
      if (mappings[i] != null) {
        unmap(mappings[i]);
        mappings[i] = null;
      }
    }
  }

  /** Java 17 has no public way to unmap, and Windows cannot delete a file that is mapped. */
  static void unmap(MappedByteBuffer mapping) {
    try {
      Class<?> type = Class.forName("sun.misc.Unsafe", true, ClassLoader.getPlatformClassLoader());
      Field instance = type.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      type.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), mapping);
    } catch (ReflectiveOperationException e) {
      // On a Java without it, the garbage collector unmaps.
    }
  }
}
