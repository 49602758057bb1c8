package org.rankline.trace.index.tally;

import java.util.Arrays;
import org.rankline.trace.model.Limits;

/** The states open at one moment of a sweep, in the order in which they began, each with a tag. */
public final class OpenStates {
  private long[] ends = new long[16];

  /** The least end among the states up to each position. */
  private long[] firstEnds = new long[16];

  private int[] tags = new int[16];
  private int size;

  public int size() {
    return size;
  }

  /** The tag of the state that began last, which owns this moment. */
  public int top() {
    return tags[size - 1];
  }

  /** When the next one ends; the greatest long if none is open. */
  public long nextEnd() {
    return size == 0 ? Long.MAX_VALUE : firstEnds[size - 1];
  }

  public void push(long end, int tag) {
    if (size == ends.length) {
      grow();
    }
    firstEnds[size] = Math.min(end, nextEnd());
    ends[size] = end;
    tags[size++] = tag;
  }

  /** Removes the state that ends next, and returns its tag. */
  public int pop() {
    int last = size - 1;
    if (ends[last] != firstEnds[last]) {
      return popBuried();
    }
    size = last;
    return tags[last];
  }

  public void clear() {
    size = 0;
  }

  /** For states that overlap without nesting. */
  private int popBuried() {
    long end = nextEnd();
    int at = size - 1;
    while (ends[at] != end) {
      at--;
    }
    int tag = tags[at];
    int oldSize = size;
    if (oldSize - at - 1 > Limits.OVERLAP) {
      throw new Limits.Exceeded(Limits.OVERLAP, "states that overlap without nesting");
    }
    size = at;
    for (int i = at + 1; i < oldSize; i++) {
      push(ends[i], tags[i]);
    }
    return tag;
  }

  private void grow() {
    if (size >= Limits.NESTING) {
      throw new Limits.Exceeded(Limits.NESTING, "states nested in each other");
    }
    int capacity = Math.min(2 * size, Limits.NESTING);
    ends = Arrays.copyOf(ends, capacity);
    firstEnds = Arrays.copyOf(firstEnds, capacity);
    tags = Arrays.copyOf(tags, capacity);
  }
}
