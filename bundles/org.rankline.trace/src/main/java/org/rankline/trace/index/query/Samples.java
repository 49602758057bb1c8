package org.rankline.trace.index.query;

import org.rankline.trace.index.store.IndexFiles;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFile;

/**
 * One timeline's samples, by time. Each stands for the time from {@link #start} to {@link #time},
 * which is never empty and overlaps no other's. They are good while their {@link Query} is open.
 */
public final class Samples {
  private final LongFile file;
  private final long first;
  private final int count;

  Samples(IndexFiles store, int timeline) {
    file = store.samples;
    long entry = (long) timeline * IndexLayout.ENTRY;
    first = store.directory.get(entry + IndexLayout.FIRST_SAMPLE);
    count = Math.toIntExact(store.directory.get(entry + IndexLayout.SAMPLE_COUNT));
  }

  public int count() {
    return count;
  }

  /** When the sample was taken. */
  public long time(long sample) {
    return file.get(2 * (first + sample));
  }

  /** The nanoseconds that it stands for. */
  public long weight(long sample) {
    return IndexLayout.weight(file.get(2 * (first + sample) + 1));
  }

  /** Its time less its weight. */
  public long start(long sample) {
    return time(sample) - weight(sample);
  }

  /** Where the thread was; 0 if that is not known. */
  public int context(long sample) {
    return IndexLayout.context(file.get(2 * (first + sample) + 1));
  }

  /** The first sample that was taken after this time; {@link #count} if none was. */
  public int firstEndingAfter(long time) {
    int low = 0;
    for (int high = count; low < high; ) {
      int middle = (low + high) >>> 1;
      if (time(middle) > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
