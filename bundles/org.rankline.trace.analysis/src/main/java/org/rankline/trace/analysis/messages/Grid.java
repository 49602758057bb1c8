package org.rankline.trace.analysis.messages;

import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.index.query.Query;

/**
 * A block of the matrix in square bins. Beside its sum, each bin keeps its heaviest and its slowest
 * cell, which a mean would lose among thousands. Immutable.
 */
public final class Grid {
  private static final Metric[] METRICS = Metric.values();

  private final Traffic traffic;
  private final Block block;
  private final int ranksPerBin;
  private final int rows;
  private final int columns;
  private final Bin[] bins;

  /** The cells of one bin. */
  public static final class Bin {
    private final Sum sum = new Sum();
    private final Cell[] leaders = new Cell[METRICS.length];
    private long pairs;

    private void add(Cell cell) {
      pairs++;
      sum.add(cell.flow());
      for (int i = 0; i < leaders.length; i++) {
        if (leaders[i] == null || METRICS[i].outdoes(cell.flow(), leaders[i].flow())) {
          leaders[i] = cell;
        }
      }
    }

    public Flow flow() {
      return sum.flow();
    }

    /** How many of its cells have a message. */
    public long pairs() {
      return pairs;
    }

    /** The cell with the most messages, the most bytes, or the lowest rate. */
    public Cell leader(Metric metric) {
      return leaders[metric.ordinal()];
    }
  }

  /** Reads the block's rows. */
  public Grid(Query query, Traffic traffic, Block block, int ranksPerBin, Progress progress) {
    this.traffic = traffic;
    this.block = block;
    this.ranksPerBin = ranksPerBin;
    rows = (block.senders() + ranksPerBin - 1) / ranksPerBin;
    columns = (block.receivers() + ranksPerBin - 1) / ranksPerBin;
    bins = new Bin[rows * columns];
    int first = block.firstSender();
    traffic.cells(query, first, first + block.senders(), progress, this::add);
  }

  private void add(Cell cell) {
    int sender = traffic.indexOf(cell.sender());
    int receiver = traffic.indexOf(cell.receiver());
    if (block.holds(sender, receiver)) {
      int at = rowOf(sender) * columns + columnOf(receiver);
      if (bins[at] == null) {
        bins[at] = new Bin();
      }
      bins[at].add(cell);
    }
  }

  public Traffic traffic() {
    return traffic;
  }

  public Block block() {
    return block;
  }

  public int ranksPerBin() {
    return ranksPerBin;
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  /** Null if it has no message. */
  public Bin bin(int row, int column) {
    return bins[row * columns + column];
  }

  /** The row of the sender at this index of the matrix; it may lie outside the grid. */
  public int rowOf(int sender) {
    return Math.floorDiv(sender - block.firstSender(), ranksPerBin);
  }

  /** The same for a receiver. */
  public int columnOf(int receiver) {
    return Math.floorDiv(receiver - block.firstReceiver(), ranksPerBin);
  }

  /** The index in the matrix of a row's first sender; past the last row, of the block's end. */
  public int sender(int row) {
    return block.firstSender() + Math.min(block.senders(), row * ranksPerBin);
  }

  /** The same for a column. */
  public int receiver(int column) {
    return block.firstReceiver() + Math.min(block.receivers(), column * ranksPerBin);
  }
}
