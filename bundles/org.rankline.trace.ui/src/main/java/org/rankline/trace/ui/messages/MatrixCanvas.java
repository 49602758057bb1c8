package org.rankline.trace.ui.messages;

import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.analysis.messages.Block;
import org.rankline.trace.analysis.messages.Grid;
import org.rankline.trace.analysis.messages.Metric;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.render.filter.NumberList;

/** The matrix: its cursor, and which block of it is wanted. */
final class MatrixCanvas extends ChartCanvas {
  private final Runnable refresh;
  private Grid grid;
  private Block block;
  private Metric metric = Metric.MESSAGES;

  /** The cursor, as indexes of the matrix. */
  private int sender;

  private int receiver;

  /** A matrix that runs {@code refresh} when it may need another grid. */
  MatrixCanvas(Composite parent, Host host, Runnable refresh) {
    super(parent, "Communication matrix", host);
    this.refresh = refresh;
    canvas.addListener(SWT.Resize, event -> refresh.run());
    canvas.addListener(SWT.MouseDoubleClick, event -> zoomAt(event, true));
    canvas.addListener(SWT.MouseVerticalWheel, event -> zoomAt(event, event.count > 0));
    canvas.addListener(SWT.KeyDown, this::zoomByKey);
  }

  /** Forgets the grid, the zoom and the cursor. */
  void clear() {
    grid = null;
    block = null;
    sender = 0;
    receiver = 0;
    renewed();
  }

  void show(Grid other) {
    grid = other;
    block = block == null ? other.block() : block;
    renewed();
  }

  void setMetric(Metric other) {
    if (metric != other) {
      metric = other;
      renewed();
    }
    canvas.redraw();
  }

  /** Null for the whole matrix. */
  Block zoomed() {
    return block == null || block.isWhole() ? null : block;
  }

  int room() {
    return MatrixChart.room(canvas.getSize().x, canvas.getSize().y);
  }

  /** Zooms towards the pair that gives the cursor's bin its colour. */
  void zoomIn() {
    if (isReady()) {
      Cell leader = leader();
      if (leader != null) {
        sender = grid.traffic().indexOf(leader.sender());
        receiver = grid.traffic().indexOf(leader.receiver());
      }
      want(block.zoomIn(sender, receiver));
    }
  }

  void zoomOut() {
    if (isReady()) {
      want(block.zoomOut(sender, receiver));
    }
  }

  void zoomToFit() {
    if (isReady()) {
      want(Block.whole(block.ranks()));
    }
  }

  private void want(Block other) {
    block = other;
    refresh.run();
  }

  private void zoomAt(Event event, boolean in) {
    if (isReady() && event.count != 0 && point(event.x, event.y)) {
      if (in) {
        zoomIn();
      } else {
        zoomOut();
      }
    }
  }

  private void zoomByKey(Event event) {
    if (event.character == '+' || event.character == '=') {
      zoomIn();
    } else if (event.character == '-') {
      zoomOut();
    } else if (event.keyCode == SWT.HOME) {
      zoomToFit();
    }
  }

  private MatrixChart chart() {
    return new MatrixChart(grid, canvas.getSize().x, canvas.getSize().y);
  }

  /** The leading pair of the cursor's bin, or null. */
  private Cell leader() {
    Grid.Bin bin = hasCursor() ? grid.bin(grid.rowOf(sender), grid.columnOf(receiver)) : null;
    return bin == null ? null : bin.leader(metric);
  }

  /** The cursor is outside while the grid of its block is on the way. */
  private boolean hasCursor() {
    return isReady() && grid.block().holds(sender, receiver);
  }

  @Override
  boolean isReady() {
    return grid != null;
  }

  @Override
  void draw(Surface surface, Theme theme) {
    MatrixChart chart = chart();
    chart.draw(surface, metric, theme);
    if (canvas.isFocusControl()) {
      chart.frame(
          surface, new int[] {sender, sender}, new int[] {receiver, receiver}, theme.text(), theme);
    }
    ArrowFilter arrows = host.arrows().get();
    if (arrows.ends() == ArrowFilter.Ends.SENDER
        && arrows.ranks().runs().size() == 1
        && arrows.receivers().runs().size() == 1) {
      chart.frame(
          surface, indexes(arrows.ranks()), indexes(arrows.receivers()), theme.alarm(), theme);
    }
  }

  private int[] indexes(NumberList ranks) {
    NumberList.Run run = ranks.runs().get(0);
    return new int[] {grid.traffic().indexOf(run.first()), grid.traffic().indexOf(run.last())};
  }

  @Override
  String describe(int x, int y) {
    return isReady() && chart().holds(x, y)
        ? describeBin(chart().rowAt(y), chart().columnAt(x))
        : null;
  }

  @Override
  String describeCursor() {
    return hasCursor() ? describeBin(grid.rowOf(sender), grid.columnOf(receiver)) : "";
  }

  private String describeBin(int row, int column) {
    String place = arrows(row, column).describe().replaceFirst("f", "F") + ": ";
    Grid.Bin bin = grid.bin(row, column);
    if (bin == null) {
      return place + "no messages";
    }
    boolean sizes = grid.traffic().hasSizes();
    String text = place + Amounts.amount(bin.flow(), sizes);
    if (grid.ranksPerBin() > 1) {
      Cell leader = bin.leader(metric);
      text +=
          "\nThe %s of %s is %s to %s: %s"
              .formatted(
                  MatrixChart.leader(metric),
                  Amounts.counted(bin.pairs(), "pair"),
                  leader.sender(),
                  leader.receiver(),
                  Amounts.amount(leader.flow(), sizes));
    }
    return grid.traffic().hasDurations() ? text + "\n" + Amounts.durations(bin.flow()) : text;
  }

  private ArrowFilter arrows(int row, int column) {
    return ArrowFilter.between(
        ranks(grid.sender(row), grid.sender(row + 1)),
        ranks(grid.receiver(column), grid.receiver(column + 1)));
  }

  private NumberList.Run ranks(int from, int to) {
    return new NumberList.Run(grid.traffic().rank(from), grid.traffic().rank(to - 1));
  }

  @Override
  boolean point(int x, int y) {
    if (!chart().holds(x, y)) {
      return false;
    }
    sender = grid.sender(chart().rowAt(y));
    receiver = grid.receiver(chart().columnAt(x));
    return true;
  }

  @Override
  void move(int right, int down) {
    int last = block.ranks() - 1;
    sender = Math.max(0, Math.min(last, sender + down * grid.ranksPerBin()));
    receiver = Math.max(0, Math.min(last, receiver + right * grid.ranksPerBin()));
    want(block.showing(sender, receiver));
  }

  @Override
  ArrowFilter arrowsAtCursor() {
    return leader() == null
        ? ArrowFilter.NONE
        : arrows(grid.rowOf(sender), grid.columnOf(receiver));
  }
}
