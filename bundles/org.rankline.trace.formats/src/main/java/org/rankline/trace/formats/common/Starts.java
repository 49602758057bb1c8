package org.rankline.trace.formats.common;

import java.util.Arrays;

/**
 * The states that have begun and not ended. Nearly every end closes its timeline's newest start, so
 * the newest few are on a stack for each timeline, and only older ones in the hash table.
 */
final class Starts {
  /** The third word of a start's key in the table. */
  static final long KEY = 0;

  private static final int STACKED_TIMELINES = 1 << 15;
  private static final int DEPTH = 8;

  // The words of a start on a stack.
  private static final int CATEGORY = 0;
  private static final int COMMUNICATOR = 1;
  private static final int TIME = 2;
  private static final int VALUE = 3;
  private static final int WORDS = 4;

  // Of the start that was last taken.
  long time;
  long value;

  private final Halves table;
  private long[] stacks = new long[0];
  private int[] sizes = new int[0];

  Starts(Halves table) {
    this.table = table;
  }

  void add(int timeline, int category, long communicator, long time, long value) {
    if (timeline >= sizes.length || sizes[timeline] == DEPTH) {
      if (timeline >= STACKED_TIMELINES) {
        table.add(Keys.of(timeline, category), communicator, KEY, true, timeline, time, value);
        return;
      }
      makeRoom(timeline);
    }
    int at = position(timeline, sizes[timeline]++);
    stacks[at + CATEGORY] = category;
    stacks[at + COMMUNICATOR] = communicator;
    stacks[at + TIME] = time;
    stacks[at + VALUE] = value;
  }

  /** Removes the newest such start, and returns whether there was one. */
  boolean take(int timeline, int category, long communicator) {
    if (timeline < sizes.length && sizes[timeline] > 0) {
      int at = position(timeline, sizes[timeline] - 1);
      if (stacks[at + CATEGORY] == category && stacks[at + COMMUNICATOR] == communicator) {
        time = stacks[at + TIME];
        value = stacks[at + VALUE];
        sizes[timeline]--;
        return true;
      }
      spill(timeline);
    }
    int half = table.take(Keys.of(timeline, category), communicator, KEY);
    time = table.time(half);
    value = table.value(half);
    return half != Halves.NONE;
  }

  /** Moves all starts to the table. */
  void spill() {
    for (int timeline = 0; timeline < sizes.length; timeline++) {
      spill(timeline);
    }
  }

  private void spill(int timeline) {
    for (int i = 0; i < sizes[timeline]; i++) {
      int at = position(timeline, i);
      long key = Keys.of(timeline, (int) stacks[at + CATEGORY]);
      long communicator = stacks[at + COMMUNICATOR];
      table.add(key, communicator, KEY, true, timeline, stacks[at + TIME], stacks[at + VALUE]);
    }
    sizes[timeline] = 0;
  }

  /** By depth first, so that the depths which are seldom reached stay out of the cache. */
  private int position(int timeline, int depth) {
    return (depth * sizes.length + timeline) * WORDS;
  }

  private void makeRoom(int timeline) {
    if (timeline < sizes.length) {
      spill(timeline);
    } else {
      int known = sizes.length * WORDS;
      long[] old = stacks;
      sizes = Arrays.copyOf(sizes, Math.max(64, 2 * Integer.highestOneBit(timeline)));
      stacks = new long[sizes.length * DEPTH * WORDS];
      for (int depth = 0; depth < DEPTH; depth++) {
        System.arraycopy(old, depth * known, stacks, position(0, depth), known);
      }
    }
  }
}
