package org.rankline.trace.index.sort;

import org.rankline.trace.index.store.IndexLayout;

/**
 * How records are kept in runs, where most states take one word instead of three: fresh pages of a
 * file cost more than packing does.
 *
 * <p>A record's head has its start after the previous one's (26 bits), its length (26), its
 * category (10) and two flags. Start and end follow if the first two do not fit, and the third word
 * if it is more than such a category. A fourth word always follows.
 */
final class RunEncoding {
  static final int TIME_BITS = 26;
  static final long TIME_MASK = (1L << TIME_BITS) - 1;
  static final long TIMES_FOLLOW = 1L << 62;
  static final long WORD_FOLLOWS = 1L << 63;

  /** The bits of a third word that a head can hold, and how far they move to get there. */
  static final long CATEGORY_MASK = IndexLayout.word(1023, 0, 0);

  static final int CATEGORY_SHIFT = 4;

  private RunEncoding() {}

  /**
   * Packs sorted records at {@code target[at]}, and returns where they end. Each needs room for one
   * word more than its width.
   */
  static int pack(long[] words, int from, int to, int width, long[] target, int at) {
    long previous = 0;
    for (int record = from; record < to; record += width) {
      long start = words[record];
      long end = words[record + 1];
      long word = words[record + 2];
      int headAt = at++;
      long head = start - previous | end - start << TIME_BITS;
      if ((start - previous | end - start) >>> TIME_BITS != 0) {
        head = TIMES_FOLLOW;
        target[at++] = start;
        target[at++] = end;
      }
      if ((word & ~CATEGORY_MASK) == 0) {
        head |= word << CATEGORY_SHIFT;
      } else {
        head |= WORD_FOLLOWS;
        target[at++] = word;
      }
      if (width > 3) {
        target[at++] = words[record + 3];
      }
      target[headAt] = head;
      previous = start;
    }
    return at;
  }
}
