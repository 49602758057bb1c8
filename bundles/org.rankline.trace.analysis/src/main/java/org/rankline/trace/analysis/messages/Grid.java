package org.rankline.trace.analysis.messages;

import java.util.Arrays;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.index.query.Query;

/**
 * A block of the matrix in square bins. Beside its sum, each bin keeps its heaviest and its slowest
 * cell, which a mean would lose among thousands.
 *
 * @param bins row by row; null where there is no message
 */
public record Grid(TrafficSummary traffic, Block block, int ranksPerBin, Bin[] bins) {
  private static final Metric[] METRICS = Metric.values();

  /**
   * The cells of one bin.
   *
   * @param pairs how many of them have a message
   * @param leaders one for each {@link Metric}
   */
  public record Bin(Flow flow, long pairs, List<Cell> leaders) {
    /** The cell with the most messages, the most bytes, or the lowest rate. */
    public Cell leader(Metric metric) {
      return leaders.get(metric.ordinal());
    }
  }

  private static final class BinSum {
    private final Sum sum = new Sum();
    private final Cell[] leaders = new Cell[METRICS.length];
    private long pairs;

    void add(Cell cell) {
      pairs++;
      sum.add(cell.flow());
      for (int i = 0; i < leaders.length; i++) {
        if (leaders[i] == null || METRICS[i].outdoes(cell.flow(), leaders[i].flow())) {
          leaders[i] = cell;
        }
      }
    }

    Bin bin() {
      return new Bin(sum.flow(), pairs, List.of(leaders));
    }
  }

  /** Reads the block's rows. */
  public static Grid of(
      Query query, Traffic traffic, Block block, int ranksPerBin, Progress progress) {
    BinSum[] sums =
        new BinSum[bins(block.senders(), ranksPerBin) * bins(block.receivers(), ranksPerBin)];
    Grid grid = new Grid(TrafficSummary.of(traffic), block, ranksPerBin, new Bin[sums.length]);
    int first = block.firstSender();
    traffic.cells(
        query,
        first,
        first + block.senders(),
        Long.MAX_VALUE,
        progress,
        cell -> grid.add(cell, sums));
    Arrays.setAll(grid.bins, i -> sums[i] == null ? null : sums[i].bin());
    return grid;
  }

  private static int bins(int ranks, int ranksPerBin) {
    return (ranks + ranksPerBin - 1) / ranksPerBin;
  }

  private void add(Cell cell, BinSum[] sums) {
    int sender = traffic.indexOf(cell.sender());
    int receiver = traffic.indexOf(cell.receiver());
    if (block.holds(sender, receiver)) {
      int at = rowOf(sender) * columns() + columnOf(receiver);
      if (sums[at] == null) {
        sums[at] = new BinSum();
      }
      sums[at].add(cell);
    }
  }

  public int rows() {
    return bins(block.senders(), ranksPerBin);
  }

  public int columns() {
    return bins(block.receivers(), ranksPerBin);
  }

  /** Null if it has no message. */
  public Bin bin(int row, int column) {
    return bins[row * columns() + column];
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
