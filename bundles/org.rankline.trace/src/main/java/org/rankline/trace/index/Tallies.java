package org.rankline.trace.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.Tally;

/** Running totals for numbered slots: categories, or pairs of a category and its parent. */
final class Tallies {
  static final int COUNT = 0;
  static final int TOTAL = 1;
  static final int SHORTEST = 2;
  static final int LONGEST = 3;
  static final int INCLUSIVE = 4;
  static final int EXCLUSIVE = 5;
  static final int WORDS = 6;

  /** {@link #WORDS} for each slot; they mean something only if the slot is in use. */
  long[] words = new long[16 * WORDS];

  /** The slots in use are the first {@link #size} of these. */
  int[] slots = new int[16];

  int size;
  private boolean[] used = new boolean[16];

  /** Counts one drawable. */
  void addLength(int slot, long length) {
    int at = use(slot);
    words[at + COUNT]++;
    words[at + TOTAL] += length;
    words[at + SHORTEST] = Math.min(words[at + SHORTEST], length);
    words[at + LONGEST] = Math.max(words[at + LONGEST], length);
  }

  /** Adds to {@link #INCLUSIVE} or {@link #EXCLUSIVE}. */
  void addTime(int slot, int field, long time) {
    int at = use(slot);
    words[at + field] += time;
  }

  /** Adds the count and lengths of the tally at {@code source[from]}. */
  void addLengths(int slot, long[] source, int from) {
    int at = use(slot);
    words[at + COUNT] += source[from + COUNT];
    words[at + TOTAL] += source[from + TOTAL];
    words[at + SHORTEST] = Math.min(words[at + SHORTEST], source[from + SHORTEST]);
    words[at + LONGEST] = Math.max(words[at + LONGEST], source[from + LONGEST]);
  }

  /** Adds the inclusive and exclusive time of the tally at {@code source[from]}. */
  void addTimes(int slot, long[] source, int from) {
    int at = use(slot);
    words[at + INCLUSIVE] += source[from + INCLUSIVE];
    words[at + EXCLUSIVE] += source[from + EXCLUSIVE];
  }

  void addAll(Tallies other) {
    for (int i = 0; i < other.size; i++) {
      int slot = other.slots[i];
      addLengths(slot, other.words, slot * WORDS);
      addTimes(slot, other.words, slot * WORDS);
    }
  }

  void clear() {
    for (int i = 0; i < size; i++) {
      used[slots[i]] = false;
    }
    size = 0;
  }

  /** One tally for each of the categories, which are the slots. */
  List<Tally> toList(List<Category> categories) {
    List<Tally> list = new ArrayList<>();
    for (int slot = 0; slot < categories.size(); slot++) {
      int at = use(slot);
      boolean state = categories.get(slot).shape() == Shape.STATE;
      list.add(
          words[at + COUNT] == 0
              ? Tally.empty(slot)
              : new Tally(
                  slot,
                  words[at + COUNT],
                  words[at + TOTAL],
                  words[at + (state ? INCLUSIVE : TOTAL)],
                  words[at + EXCLUSIVE],
                  words[at + SHORTEST],
                  words[at + LONGEST]));
    }
    return list;
  }

  private int use(int slot) {
    if (slot >= used.length || !used[slot]) {
      begin(slot);
    }
    return slot * WORDS;
  }

  private void begin(int slot) {
    if (slot >= used.length) {
      used = Arrays.copyOf(used, 2 * slot);
      slots = Arrays.copyOf(slots, used.length);
      words = Arrays.copyOf(words, used.length * WORDS);
    }
    used[slot] = true;
    slots[size++] = slot;
    int at = slot * WORDS;
    words[at + COUNT] = 0;
    words[at + TOTAL] = 0;
    words[at + SHORTEST] = Long.MAX_VALUE;
    words[at + LONGEST] = 0;
    words[at + INCLUSIVE] = 0;
    words[at + EXCLUSIVE] = 0;
  }
}
