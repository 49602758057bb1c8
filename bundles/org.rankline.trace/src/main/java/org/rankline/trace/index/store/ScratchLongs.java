package org.rankline.trace.index.store;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Objects;
import org.rankline.core.PrivateFiles;

/**
 * Working room outside the heap: zeroed words in a sparse, mapped file that goes when it is closed.
 * Threads may use different words at once.
 */
public final class ScratchLongs implements Closeable {
  private static final int SEGMENT_SHIFT = 27;
  private static final int SEGMENT_WORDS = 1 << SEGMENT_SHIFT;

  private final FileChannel channel;
  private final MappedByteBuffer[] mappings;
  private final LongBuffer[] segments;

  public ScratchLongs(Path file, long words) throws IOException {
    mappings = new MappedByteBuffer[(int) (words + SEGMENT_WORDS - 1 >>> SEGMENT_SHIFT)];
    segments = new LongBuffer[mappings.length];
    channel =
        PrivateFiles.create(
            file,
            StandardOpenOption.SPARSE,
            StandardOpenOption.READ,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      for (int i = 0; i < mappings.length; i++) {
        long first = (long) i << SEGMENT_SHIFT;
        long size = Math.min(SEGMENT_WORDS, words - first) * Long.BYTES;
        mappings[i] = channel.map(FileChannel.MapMode.READ_WRITE, first * Long.BYTES, size);
        segments[i] = mappings[i].order(ByteOrder.nativeOrder()).asLongBuffer();
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  public long get(long index) {
    return segments[(int) (index >>> SEGMENT_SHIFT)].get((int) index & SEGMENT_WORDS - 1);
  }

  public void set(long index, long word) {
    segments[(int) (index >>> SEGMENT_SHIFT)].put((int) index & SEGMENT_WORDS - 1, word);
  }

  /** Copies so many words from this index on to the start of an array. */
  public void read(long index, long[] target, int count) {
    for (int done = 0; done < count; ) {
      int at = (int) (index + done) & SEGMENT_WORDS - 1;
      int part = Math.min(count - done, SEGMENT_WORDS - at);
      segments[(int) (index + done >>> SEGMENT_SHIFT)].get(at, target, done, part);
      done += part;
    }
  }

  /** The reverse of {@link #read}. */
  public void write(long index, long[] source, int count) {
    for (int done = 0; done < count; ) {
      int at = (int) (index + done) & SEGMENT_WORDS - 1;
      int part = Math.min(count - done, SEGMENT_WORDS - at);
      segments[(int) (index + done >>> SEGMENT_SHIFT)].put(at, source, done, part);
      done += part;
    }
  }

  /** No thread may be using it, now or later. */
  @Override
  public void close() throws IOException {
    Arrays.fill(segments, null);
    Arrays.stream(mappings).filter(Objects::nonNull).forEach(LongFile::unmap);
    Arrays.fill(mappings, null);
    channel.close();
  }
}
