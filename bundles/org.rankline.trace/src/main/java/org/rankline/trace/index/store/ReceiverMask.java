package org.rankline.trace.index.store;

/**
 * A set of timelines, blurred to 256 bits. Each sender has one for its receivers, so that a frame
 * of a few rows need not ask every timeline for arrows.
 */
public final class ReceiverMask {
  public static final int WORDS = 4;

  private ReceiverMask() {}

  public static void add(long[] mask, int at, int timeline, int timelines) {
    int bit = (int) ((long) timeline * WORDS * Long.SIZE / timelines);
    mask[at + bit / Long.SIZE] |= 1L << bit;
  }
}
