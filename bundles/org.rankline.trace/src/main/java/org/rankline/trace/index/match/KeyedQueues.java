package org.rankline.trace.index.match;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.model.Limits;

/**
 * A hash table from keys of three words to queues of entries. Its size follows the number that wait
 * at once, since a queue that empties gives up its key, and beyond a few megabytes it is on disk.
 *
 * <p>An entry is a position, and 0 is none. The first entry of a queue stands for the queue in its
 * bucket's chain.
 */
final class KeyedQueues implements Closeable {
  static final int NONE = 0;

  // The words of an entry, side by side: with many ranks, each array would cost a cache miss.
  static final int A = 0;
  static final int B = 1;
  static final int C = 2;
  static final int TIME = 3;
  static final int VALUE = 4;
  static final int REQUEST = 5;

  /** A timeline, and the next entry of the same queue or the next free position. */
  private static final int NEXT = 6;

  /** Of a queue's first entry: its last entry, and the next queue in the bucket. */
  private static final int LINKS = 7;

  private static final int WORDS = 8;
  private static final int FIRST_CAPACITY = 256;
  private static final int MOST_ENTRIES = 1 << 30;

  /** Sparse while that is cheap: a collision costs a mispredicted branch. */
  private static final int LEAST_BUCKETS = 1 << 14;

  /** Is shown entries. */
  interface Visitor {
    void visit(int entry) throws IOException;
  }

  private final Path folder;
  private final int heapWords;
  private final SpillingLongs words;
  private SpillingLongs buckets;
  private long bucketCount;
  private int shift;
  private int capacity;
  private int used = 1;
  private int free = NONE;

  KeyedQueues(Path folder, int heapWords) throws IOException {
    this.folder = folder;
    this.heapWords = heapWords;
    words = new SpillingLongs(folder, heapWords);
    buckets = new SpillingLongs(folder, 0);
    grow();
  }

  /** Puts an entry at the back of its key's queue, and returns it to be filled. */
  int add(long a, long b, long c, int timeline) throws IOException {
    int entry = allocate();
    set(entry, A, a);
    set(entry, B, b);
    set(entry, C, c);
    set(entry, NEXT, IndexLayout.pair(timeline, NONE));
    long bucket = bucket(a, b, c);
    int first = find(bucket, a, b, c);
    if (first == NONE) {
      link(bucket, entry, entry);
    } else {
      setLow(last(first), NEXT, entry);
      set(first, LINKS, IndexLayout.pair(entry, chain(first)));
    }
    return entry;
  }

  /** The first entry of the key's queue, if any. */
  int first(long a, long b, long c) {
    return find(bucket(a, b, c), a, b, c);
  }

  /** Removes the first entry of a queue. It can be read until the next is added. */
  void remove(int first) {
    long bucket = bucket(get(first, A), get(first, B), get(first, C));
    int before = (int) buckets.get(bucket);
    if (before == first) {
      buckets.set(bucket, chain(first));
    } else {
      while (chain(before) != first) {
        before = chain(before);
      }
      setLow(before, LINKS, chain(first));
    }
    if (next(first) != NONE) {
      link(bucket, next(first), last(first));
    }
    setLow(first, NEXT, free);
    free = first;
  }

  /** Visits all that still wait, each queue from its front. */
  void forEach(Visitor visitor) throws IOException {
    for (long bucket = 0; bucket < bucketCount; bucket++) {
      for (int first = (int) buckets.get(bucket); first != NONE; first = chain(first)) {
        for (int entry = first; entry != NONE; entry = next(entry)) {
          visitor.visit(entry);
        }
      }
    }
  }

  long get(int entry, int word) {
    return words.get((long) entry * WORDS + word);
  }

  void set(int entry, int word, long value) {
    words.set((long) entry * WORDS + word, value);
  }

  int timeline(int entry) {
    return (int) (get(entry, NEXT) >> Integer.SIZE);
  }

  private void setLow(int entry, int word, int low) {
    set(entry, word, IndexLayout.pair((int) (get(entry, word) >> Integer.SIZE), low));
  }

  private int next(int entry) {
    return (int) get(entry, NEXT);
  }

  private int last(int first) {
    return (int) (get(first, LINKS) >> Integer.SIZE);
  }

  private int chain(int first) {
    return (int) get(first, LINKS);
  }

  /** Ignores the high half of {@code c}, so that a send waits where it has sought its receive. */
  private long bucket(long a, long b, long c) {
    long hash = a * 0xC2B2AE3D27D4EB4FL + b * 0x165667B19E3779F9L + (int) c;
    return (hash ^ hash >>> 29) * 0x9E3779B97F4A7C15L >>> shift;
  }

  private int find(long bucket, long a, long b, long c) {
    int entry = (int) buckets.get(bucket);
    while (entry != NONE && (get(entry, A) != a || get(entry, B) != b || get(entry, C) != c)) {
      entry = chain(entry);
    }
    return entry;
  }

  private void link(long bucket, int first, int last) {
    set(first, LINKS, IndexLayout.pair(last, (int) buckets.get(bucket)));
    buckets.set(bucket, first);
  }

  private int allocate() throws IOException {
    int entry = free;
    if (entry != NONE) {
      free = next(entry);
      return entry;
    }
    if (used == capacity) {
      grow();
    }
    return used++;
  }

  private void grow() throws IOException {
    if (capacity == MOST_ENTRIES) {
      throw new Limits.Exceeded(MOST_ENTRIES, "messages that wait for their other half");
    }
    capacity = Math.max(FIRST_CAPACITY, 2 * capacity);
    words.reserve((long) capacity * WORDS);
    long oldCount = bucketCount;
    bucketCount = Math.max(LEAST_BUCKETS, 2L * capacity);
    if (bucketCount == oldCount) {
      return;
    }
    shift = Long.numberOfLeadingZeros(bucketCount - 1);
    try (SpillingLongs old = buckets) {
      buckets = new SpillingLongs(folder, heapWords / 4);
      buckets.reserve(bucketCount);
      for (long bucket = 0; bucket < oldCount; bucket++) {
        for (int first = (int) old.get(bucket), following; first != NONE; first = following) {
          following = chain(first);
          link(bucket(get(first, A), get(first, B), get(first, C)), first, last(first));
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    words.close();
    buckets.close();
  }
}
