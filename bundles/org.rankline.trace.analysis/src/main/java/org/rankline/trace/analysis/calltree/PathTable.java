package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Locale;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Numbers the paths of a tree whose steps are pairs of numbers. A parent has the lower number. */
final class PathTable {
  static final int ROOT = 0;

  /** More would not fit a small heap. */
  private static final int MOST = 1_500_000;

  private int[] parents = new int[16];
  private int[] firsts = new int[16];
  private int[] seconds = new int[16];
  private int[] slots = new int[32];
  private int size = 1;

  int size() {
    return size;
  }

  int parent(int path) {
    return parents[path];
  }

  int first(int path) {
    return firsts[path];
  }

  int second(int path) {
    return seconds[path];
  }

  /** The path that goes one step further. Changes nothing if it is known. */
  int child(int parent, int first, int second) {
    int slot = find(parent, first, second);
    if (slots[slot] != ROOT) {
      return slots[slot];
    }
    if (size == MOST) {
      throw new UncheckedIOException(
          new IOException(
              String.format(
                  Locale.ROOT, "more than %,d call paths are too many for a tree", MOST)));
    }
    if (size == parents.length) {
      grow();
      slot = find(parent, first, second);
    }
    parents[size] = parent;
    firsts[size] = first;
    seconds[size] = second;
    slots[slot] = size;
    return size++;
  }

  /**
   * Carries a path of one tree over to another, with those above it that have not been yet.
   *
   * @param known by path, its number in the other tree, or 0; it is filled in
   * @param step given the other tree's number of a path's parent and the path, gives its own
   */
  static int translate(int path, int[] known, IntUnaryOperator parent, IntBinaryOperator step) {
    if (path != ROOT && known[path] == ROOT) {
      Deque<Integer> missing = new ArrayDeque<>();
      for (int at = path; at != ROOT && known[at] == ROOT; at = parent.applyAsInt(at)) {
        missing.push(at);
      }
      for (int at : missing) {
        known[at] = step.applyAsInt(known[parent.applyAsInt(at)], at);
      }
    }
    return known[path];
  }

  private int find(int parent, int first, int second) {
    long mixed = ((parent * 1_000_003L + first) * 1_000_003L + second) * 0x9e3779b97f4a7c15L;
    for (int slot = (int) (mixed >>> 32); ; slot++) {
      slot &= slots.length - 1;
      int path = slots[slot];
      if (path == ROOT
          || parents[path] == parent && firsts[path] == first && seconds[path] == second) {
        return slot;
      }
    }
  }

  private void grow() {
    parents = Arrays.copyOf(parents, 2 * size);
    firsts = Arrays.copyOf(firsts, 2 * size);
    seconds = Arrays.copyOf(seconds, 2 * size);
    slots = new int[4 * size];
    for (int path = 1; path < size; path++) {
      slots[find(parents[path], firsts[path], seconds[path])] = path;
    }
  }
}
