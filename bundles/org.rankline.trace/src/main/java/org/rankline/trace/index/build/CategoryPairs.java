package org.rankline.trace.index.build;

import java.util.Arrays;
import org.rankline.trace.index.store.IndexLayout;

/**
 * Numbers the pairs of a category and the category of its parent. Summaries are kept by pair, so
 * that the time of a hidden category can be shown as its parent's.
 */
final class CategoryPairs {
  /** Past this many pairs, new ones lose their parent, which bounds the memory. */
  private static final int MOST = 1 << 14;

  private int[] table = new int[256];
  private int[] keys = new int[64];
  private int size;

  /** The number of the pair. */
  int of(int category, int parent) {
    int key = category << 16 | parent;
    int at = find(key);
    if (table[at] != 0) {
      return table[at] - 1;
    }
    return size >= MOST && parent != IndexLayout.NO_CATEGORY
        ? of(category, IndexLayout.NO_CATEGORY)
        : add(key, at);
  }

  /** Category and parent, 16 bits each. */
  int key(int edge) {
    return keys[edge];
  }

  int category(int edge) {
    return keys[edge] >>> 16;
  }

  private int find(int key) {
    int mask = table.length - 1;
    int at = key * 0x9E3779B9 >>> Integer.numberOfLeadingZeros(mask);
    while (table[at] != 0 && keys[table[at] - 1] != key) {
      at = at + 1 & mask;
    }
    return at;
  }

  private int add(int key, int at) {
    keys[size++] = key;
    table[at] = size;
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      table = new int[4 * keys.length];
      for (int edge = 0; edge < size; edge++) {
        table[find(keys[edge])] = edge + 1;
      }
    }
    return size - 1;
  }
}
