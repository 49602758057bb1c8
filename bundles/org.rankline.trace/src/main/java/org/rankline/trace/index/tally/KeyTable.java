package org.rankline.trace.index.tally;

import java.util.Arrays;

/** Numbers distinct keys from 0 as they come, without an object for each. */
public final class KeyTable {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private long[] keys = new long[8];

  /** By hash: a slot plus one, or 0. */
  private int[] table = new int[16];

  private int size;

  public int size() {
    return size;
  }

  public long key(int slot) {
    return keys[slot];
  }

  /** The key's slot; -1 if it has none. */
  public int find(long key) {
    return table[position(key)] - 1;
  }

  /** The key's slot, which is the next free one if it had none. */
  public int slot(long key) {
    int at = position(key);
    if (table[at] != 0) {
      return table[at] - 1;
    }
    keys[size] = key;
    table[at] = ++size;
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      table = new int[4 * size];
      for (int slot = 0; slot < size; slot++) {
        table[position(keys[slot])] = slot + 1;
      }
    }
    return size - 1;
  }

  /** Forgets all keys, in a time that grows with their number. */
  public void clear() {
    while (size > 0) {
      table[position(keys[--size])] = 0;
    }
  }

  private int position(long key) {
    int mask = table.length - 1;
    int at = (int) ((key ^ key >>> 29) * MIXER >>> Integer.SIZE) & mask;
    while (table[at] != 0 && keys[table[at] - 1] != key) {
      at = at + 1 & mask;
    }
    return at;
  }
}
