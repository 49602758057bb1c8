package org.rankline.trace.render.painter;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.rankline.trace.render.Viewport;

/** Shares out the time of a walk's samples among cells of columns. One thread may use it. */
final class SampleCells {
  private final Viewport view;

  /** For each key, its position in this cell's lists plus 1, or 0. */
  private final int[] slots;

  private int[] keys = new int[16];
  private float[] shares = new float[16];
  private long[] samples = new long[16];
  private int size;
  private float sampled;
  private int left;
  private int right;

  /** Cells for keys below this number. */
  SampleCells(Viewport view, int keys) {
    this.view = view;
    slots = new int[keys];
  }

  /**
   * Runs {@code filled} for each cell that has a share, from the left.
   *
   * @param keyOf gives the key of a context, or -1 to leave it out
   */
  void fill(SampleWalk walk, IntUnaryOperator keyOf, Runnable filled) {
    int width = walk.cellWidth();
    left = 0;
    right = Math.min(width, view.width());
    while (walk.next()) {
      int key = keyOf.applyAsInt(walk.context);
      double from = Math.max(left, view.x(walk.isMagnified() ? walk.from : walk.reach));
      double certain = view.x(walk.from);
      double to = Math.min(view.width(), view.x(walk.to));
      while (key >= 0 && from < to) {
        if (from >= right) {
          flush(filled);
          left = (int) from / width * width;
          right = Math.min(left + width, view.width());
        }
        add(key, (float) (Math.min(to, right) - from) / (right - left), walk.index);
        sampled +=
            (float) Math.max(0, Math.min(to, right) - Math.max(from, certain)) / (right - left);
        from = right;
      }
    }
    flush(filled);
  }

  private void add(int key, float share, long sample) {
    if (slots[key] == 0) {
      if (size == keys.length) {
        keys = Arrays.copyOf(keys, 2 * size);
        shares = Arrays.copyOf(shares, 2 * size);
        samples = Arrays.copyOf(samples, 2 * size);
      }
      keys[size] = key;
      shares[size] = 0;
      samples[size] = sample;
      slots[key] = ++size;
    }
    shares[slots[key] - 1] += share;
  }

  private void flush(Runnable filled) {
    if (size > 0) {
      Arrays.sort(keys, 0, size);
      filled.run();
    }
    sampled = 0;
    while (size > 0) {
      slots[keys[--size]] = 0;
    }
  }

  int left() {
    return left;
  }

  int right() {
    return right;
  }

  /** The sum of the shares without the short pauses that they include. */
  float sampled() {
    return sampled;
  }

  /** How many keys have a share of the cell. */
  int size() {
    return size;
  }

  /** They are in ascending order. */
  int key(int i) {
    return keys[i];
  }

  /** The part of the cell's time, from 0 to 1. */
  float share(int i) {
    return shares[slots[keys[i]] - 1];
  }

  /** One of the samples that make up the share. */
  long sample(int i) {
    return samples[slots[keys[i]] - 1];
  }
}
