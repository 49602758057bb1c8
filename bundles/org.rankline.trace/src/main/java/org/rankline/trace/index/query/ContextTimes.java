package org.rankline.trace.index.query;

import java.util.Arrays;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.KeyTable;

/**
 * Sums by context: of samples, and by category of the calls with that site. They are a context's
 * own, without its callees'. Only what occurs takes room. For one thread at a time.
 */
public final class ContextTimes {
  /** As a category: the sum is of samples. */
  public static final int SAMPLES = -1;

  /** Of each sum in {@link #words}. */
  static final int WORDS = 3;

  /** Takes one sum. */
  public interface Visitor {
    /** The category is {@link #SAMPLES}, or that of the calls. */
    void accept(int context, int category, long nanos, long count);
  }

  private final KeyTable keys = new KeyTable();
  private long[] sums = new long[16];

  public void add(int context, int category, long nanos, long count) {
    int known = keys.size();
    int at = 2 * keys.slot(IndexLayout.pair(context, category));
    if (at == sums.length) {
      sums = Arrays.copyOf(sums, 2 * at);
    }
    boolean fresh = keys.size() > known;
    sums[at] = (fresh ? 0 : sums[at]) + nanos;
    sums[at + 1] = (fresh ? 0 : sums[at + 1]) + count;
  }

  /** The number of sums. */
  public int size() {
    return keys.size();
  }

  public void forEach(Visitor visitor) {
    for (int slot = 0; slot < keys.size(); slot++) {
      long key = keys.key(slot);
      visitor.accept((int) (key >>> Integer.SIZE), (int) key, sums[2 * slot], sums[2 * slot + 1]);
    }
  }

  /** The time of the context's {@link #SAMPLES}, or of its calls of one category. */
  public long nanos(int context, int category) {
    int slot = keys.find(IndexLayout.pair(context, category));
    return slot < 0 ? 0 : sums[2 * slot];
  }

  /** How many those are. */
  public long count(int context, int category) {
    int slot = keys.find(IndexLayout.pair(context, category));
    return slot < 0 ? 0 : sums[2 * slot + 1];
  }

  /** For each sum: the pair of context and category, the nanoseconds and the count. */
  long[] words() {
    long[] words = new long[WORDS * size()];
    for (int slot = 0; slot < size(); slot++) {
      words[WORDS * slot] = keys.key(slot);
      System.arraycopy(sums, 2 * slot, words, WORDS * slot + 1, 2);
    }
    return words;
  }

  public void clear() {
    keys.clear();
  }
}
