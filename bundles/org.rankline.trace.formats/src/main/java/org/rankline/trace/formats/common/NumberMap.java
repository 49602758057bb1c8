package org.rankline.trace.formats.common;

/** A hash table from longs to numbers that are not negative. It makes no objects. */
public final class NumberMap {
  public static final int ABSENT = -1;

  private long[] keys = new long[64];

  /** Each number plus one, so that zero marks a free slot. */
  private int[] values = new int[64];

  private int size;

  /** The key's number, or {@link #ABSENT}. */
  public int get(long key) {
    return values[slot(key)] - 1;
  }

  /** Adds the key, unless it is there. */
  public void putIfAbsent(long key, int value) {
    if (get(key) == ABSENT) {
      put(key, value);
    }
  }

  /** Adds the key, or gives it another number. */
  public void put(long key, int value) {
    int slot = slot(key);
    boolean added = values[slot] == 0;
    keys[slot] = key;
    values[slot] = value + 1;
    if (added && ++size > keys.length / 2) {
      grow();
    }
  }

  public int size() {
    return size;
  }

  private int slot(long key) {
    int mask = keys.length - 1;
    int slot = (int) (Keys.mix(key) >>> Long.numberOfLeadingZeros(mask));
    while (values[slot] != 0 && keys[slot] != key) {
      slot = slot + 1 & mask;
    }
    return slot;
  }

  private void grow() {
    long[] oldKeys = keys;
    int[] oldValues = values;
    keys = new long[2 * oldKeys.length];
    values = new int[keys.length];
    for (int i = 0; i < oldKeys.length; i++) {
      if (oldValues[i] != 0) {
        int slot = slot(oldKeys[i]);
        keys[slot] = oldKeys[i];
        values[slot] = oldValues[i];
      }
    }
  }
}
