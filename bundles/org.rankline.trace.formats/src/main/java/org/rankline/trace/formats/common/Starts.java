package org.rankline.trace.formats.common;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.Limits;

/**
 * The states that have begun and not ended. Nearly every end closes one of its timeline's newest
 * starts, so the newest few are on a stack for each timeline, and only older ones in a hash table.
 */
final class Starts {
  private static final int DEPTH = 8;

  // The words of a start on a stack.
  private static final int CATEGORY = 0;
  private static final int COMMUNICATOR = 1;
  private static final int TIME = 2;
  private static final int VALUE = 3;
  private static final int WORDS = 4;

  /** Is shown starts. */
  interface Visitor {
    void visit(int timeline, int category, long time, long value) throws IOException;
  }

  private record Key(int timeline, int category, long communicator) {}

  private record Older(long time, long value, @Nullable Older before) {}

  // Of the start that was last taken.
  long time;
  long value;

  private final Map<Key, Older> table = new HashMap<>();
  private int inTable;
  private long[] stacks = new long[0];
  private int[] sizes = new int[0];

  void add(int timeline, int category, long communicator, long time, long value) {
    if (timeline >= sizes.length || sizes[timeline] == DEPTH) {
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
    int size = timeline < sizes.length ? sizes[timeline] : 0;
    for (int depth = size - 1; depth >= 0; depth--) {
      int at = position(timeline, depth);
      if (stacks[at + CATEGORY] == category && stacks[at + COMMUNICATOR] == communicator) {
        time = stacks[at + TIME];
        value = stacks[at + VALUE];
        for (int above = depth + 1; above < size; above++) {
          int from = position(timeline, above);
          System.arraycopy(stacks, from, stacks, position(timeline, above - 1), WORDS);
        }
        sizes[timeline]--;
        return true;
      }
    }
    return takeOlder(new Key(timeline, category, communicator));
  }

  private boolean takeOlder(Key key) {
    Older start = table.remove(key);
    if (start == null) {
      return false;
    }
    if (start.before() != null) {
      table.put(key, start.before());
    }
    inTable--;
    time = start.time();
    value = start.value();
    return true;
  }

  /** Visits all that are left. */
  void forEach(Visitor visitor) throws IOException {
    for (int timeline = 0; timeline < sizes.length; timeline++) {
      spill(timeline);
    }
    for (Map.Entry<Key, Older> entry : table.entrySet()) {
      Key key = entry.getKey();
      for (Older start = entry.getValue(); start != null; start = start.before()) {
        visitor.visit(key.timeline(), key.category(), start.time(), start.value());
      }
    }
  }

  private void spill(int timeline) {
    for (int i = 0; i < sizes[timeline]; i++) {
      int at = position(timeline, i);
      Key key = new Key(timeline, (int) stacks[at + CATEGORY], stacks[at + COMMUNICATOR]);
      table.put(key, new Older(stacks[at + TIME], stacks[at + VALUE], table.get(key)));
      if (++inTable > Limits.PENDING) {
        throw new Limits.Exceeded(Limits.PENDING, "unfinished states at once");
      }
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
