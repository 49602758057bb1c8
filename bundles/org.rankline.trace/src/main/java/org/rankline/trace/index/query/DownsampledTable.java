package org.rankline.trace.index.query;

import java.util.Arrays;

/**
 * A table as it looks at one resolution: the states that are at least a cell wide, and for each
 * cell how the narrower ones share its time. For events and loose halves, a cell has their counts.
 * The arrays are public to be read in tight loops, and are used again by the next query.
 */
public final class DownsampledTable {
  /** The wide states, by start. */
  public int states;

  public long[] starts = new long[256];
  public long[] ends = new long[256];
  public int[] categories = new int[256];
  public int[] depths = new int[256];

  /** The shares, by cell and then by category. */
  public int shares;

  public int[] shareCells = new int[1024];
  public int[] shareCategories = new int[1024];

  /**
   * The cells that a share holds for; more than 1 only with a {@linkplain Downsampler#grain grain}.
   */
  public int[] shareWidths = new int[1024];

  /** The part of the cell's time, from 0 to 1; or a count. */
  public float[] shareAmounts = new float[1024];

  void addState(long start, long end, int category, int depth) {
    if (states == starts.length) {
      starts = Arrays.copyOf(starts, 2 * states);
      ends = Arrays.copyOf(ends, 2 * states);
      categories = Arrays.copyOf(categories, 2 * states);
      depths = Arrays.copyOf(depths, 2 * states);
    }
    starts[states] = start;
    ends[states] = end;
    categories[states] = category;
    depths[states++] = depth;
  }

  void addShare(int cell, int width, int category, float amount) {
    if (shares == shareCells.length) {
      shareCells = Arrays.copyOf(shareCells, 2 * shares);
      shareCategories = Arrays.copyOf(shareCategories, 2 * shares);
      shareWidths = Arrays.copyOf(shareWidths, 2 * shares);
      shareAmounts = Arrays.copyOf(shareAmounts, 2 * shares);
    }
    shareCells[shares] = cell;
    shareWidths[shares] = width;
    shareCategories[shares] = category;
    shareAmounts[shares++] = amount;
  }
}
