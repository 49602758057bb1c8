package org.rankline.trace.index.tally;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;

/** Running totals for numbered slots: categories, or pairs of a category and its parent. */
public final class Tallies {
  public static final int COUNT = 0;
  static final int TOTAL = 1;
  static final int SHORTEST = 2;
  static final int LONGEST = 3;
  public static final int INCLUSIVE = 4;
  public static final int EXCLUSIVE = 5;
  public static final int WORDS = 6;

  /** {@link #WORDS} for each slot; they mean something only if the slot is in use. */
  public long[] words = new long[16 * WORDS];

  /** The slots in use are the first {@link #size} of these. */
  public int[] slots = new int[16];

  public int size;
  private boolean[] used = new boolean[16];

  /** Counts one drawable. */
  public void addLength(int slot, long length) {
    int at = use(slot);
    words[at + COUNT]++;
    words[at + TOTAL] += length;
    words[at + SHORTEST] = lesser(words[at + SHORTEST], length);
    words[at + LONGEST] = greater(words[at + LONGEST], length);
  }

  /** Counts a state whose whole length is its own inclusive and exclusive time. */
  public void addChildless(int slot, long length) {
    addLength(slot, length);
    words[slot * WORDS + INCLUSIVE] += length;
    words[slot * WORDS + EXCLUSIVE] += length;
  }

  /** Adds to {@link #INCLUSIVE} or {@link #EXCLUSIVE}. */
  public void addTime(int slot, int field, long time) {
    int at = use(slot);
    words[at + field] += time;
  }

  /** Adds the count and lengths of the tally at {@code source[from]}. */
  public void addLengths(int slot, long[] source, int from) {
    int at = use(slot);
    words[at + COUNT] += source[from + COUNT];
    words[at + TOTAL] += source[from + TOTAL];
    words[at + SHORTEST] = lesser(words[at + SHORTEST], source[from + SHORTEST]);
    words[at + LONGEST] = greater(words[at + LONGEST], source[from + LONGEST]);
  }

  /** Adds the inclusive and exclusive time of the tally at {@code source[from]}. */
  public void addTimes(int slot, long[] source, int from) {
    int at = use(slot);
    words[at + INCLUSIVE] += source[from + INCLUSIVE];
    words[at + EXCLUSIVE] += source[from + EXCLUSIVE];
  }

  /** Adds a finished tally to the slot of its category. */
  public void add(Tally tally) {
    long[] source = {
      tally.count(),
      tally.total(),
      tally.shortest(),
      tally.longest(),
      tally.inclusive(),
      tally.exclusive()
    };
    addLengths(tally.category(), source, 0);
    addTimes(tally.category(), source, 0);
  }

  public void addAll(Tallies other) {
    for (int i = 0; i < other.size; i++) {
      int slot = other.slots[i];
      addLengths(slot, other.words, slot * WORDS);
      addTimes(slot, other.words, slot * WORDS);
    }
  }

  public void clear() {
    for (int i = 0; i < size; i++) {
      used[slots[i]] = false;
    }
    size = 0;
  }

  /** One tally for each of the categories, which are the slots. */
  public List<Tally> toList(List<Category> categories) {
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

  /**
   * {@link Math#min(long, long)} of two whose difference fits a long, without the branch that Java
   * 17 makes of it and that lengths with jitter mispredict.
   */
  static long lesser(long a, long b) {
    return b + (a - b & a - b >> 63);
  }

  /** The same for {@link Math#max(long, long)}. */
  public static long greater(long a, long b) {
    return a - (a - b & a - b >> 63);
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
