package org.rankline.trace.analysis.messages;

/**
 * A square part of a matrix, in indexes of ranks. It may reach past the last one.
 *
 * @param ranks how many rows the whole matrix has
 */
public record Block(int ranks, int firstSender, int firstReceiver, int span) {
  private static final int SMALLEST = 8;
  private static final int ZOOM = 4;

  public static Block whole(int ranks) {
    return new Block(ranks, 0, 0, ranks);
  }

  public boolean isWhole() {
    return span >= ranks;
  }

  public int senders() {
    return Math.min(span, ranks - firstSender);
  }

  public int receivers() {
    return Math.min(span, ranks - firstReceiver);
  }

  public boolean holds(int sender, int receiver) {
    return sender >= firstSender
        && sender < firstSender + span
        && receiver >= firstReceiver
        && receiver < firstReceiver + span;
  }

  /** A smaller block round a cell. */
  public Block zoomIn(int sender, int receiver) {
    return around(Math.max(SMALLEST, Integer.highestOneBit(span - 1) * 2 / ZOOM), sender, receiver);
  }

  /** A larger block round a cell. */
  public Block zoomOut(int sender, int receiver) {
    return around(span * ZOOM, sender, receiver);
  }

  /** This block, moved to the cell if it does not hold it. */
  public Block showing(int sender, int receiver) {
    return holds(sender, receiver) ? this : around(span, sender, receiver);
  }

  private Block around(int size, int sender, int receiver) {
    return size >= ranks
        ? whole(ranks)
        : new Block(ranks, first(size, sender), first(size, receiver), size);
  }

  /** Blocks begin at round numbers, as a program's groups of ranks tend to. */
  private int first(int size, int middle) {
    int step = size / SMALLEST;
    int last = (ranks - size + step - 1) / step * step;
    return Math.max(0, Math.min(last, middle / step * step - size / 2));
  }

  /** The least power of two of ranks to a bin that gives no more than so many bins a side. */
  public int ranksPerBin(int mostBins) {
    int each = 1;
    while ((span + each - 1) / each > Math.max(1, mostBins)) {
      each *= 2;
    }
    return each;
  }
}
