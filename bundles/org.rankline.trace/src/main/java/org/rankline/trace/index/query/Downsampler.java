package org.rankline.trace.index.query;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.DrawableTable;
import org.rankline.trace.index.store.IndexFiles;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.OpenStates;
import org.rankline.trace.model.TimeRange;

/**
 * Makes sketches of tables, at a cost that follows the number of cells: a node no wider than a cell
 * stands for all its records. One thread may use it, while its {@link Query} is open.
 */
public final class Downsampler {
  private static final int MOST_HIDDEN_PARENTS = 16;

  private final IndexFiles store;
  private final TimeRange range;
  private final int cells;
  private final double cellsPerNano;
  private final double cellNanos;
  private final long wide;
  private long coarse;
  private final boolean[] hidden;
  private final DownsampledTable sketch = new DownsampledTable();
  private final long[] records = new long[IndexLayout.LEAF * DrawableKind.ARROWS.width];
  private long[] node = new long[64];

  @SuppressWarnings("NullAway.Init")
  private DrawableTable table;

  /** The narrow states that are open, and how far their time is shared out. */
  private final OpenStates open = new OpenStates();

  private long now;

  /** No narrow state that summed nodes have taken out of {@link #open} ends later than this. */
  private long summedReach;

  /** The same table, for looking back while {@link #table} is in the middle of its descent. */
  private @Nullable DrawableTable behind;

  // The cell being filled: its amounts by category, and a bit for each category that has one.
  private int cell;
  private final float[] amounts;
  private final long[] present;
  private int firstWord = Integer.MAX_VALUE;
  private int lastWord = -1;

  Downsampler(IndexFiles store, TimeRange range, int cells, BitSet hiddenCategories) {
    this.store = store;
    this.range = range;
    this.cells = cells;
    cellNanos = (double) range.length() / cells;
    cellsPerNano = 1 / cellNanos;
    wide = Math.max(1, (long) Math.ceil(cellNanos));
    coarse = wide;
    amounts = new float[store.overview.categories().size()];
    present = new long[amounts.length / Long.SIZE + 1];
    hidden = new boolean[amounts.length];
    hiddenCategories.stream().filter(i -> i < hidden.length).forEach(i -> hidden[i] = true);
  }

  /**
   * Lets a node of states that is narrower than so many cells stand for its records, with the same
   * shares in all its cells. That happens only where states are far denser than cells, and saves
   * reading most of them.
   */
  public Downsampler grain(int most) {
    coarse = wide > Long.MAX_VALUE / most ? Long.MAX_VALUE : wide * most;
    return this;
  }

  /** The sketch of a table of states, events or loose halves; good until the next call. */
  public DownsampledTable sketch(int timeline, DrawableKind kind) {
    table = new DrawableTable(store, timeline, kind);
    sketch.states = 0;
    sketch.shares = 0;
    cell = 0;
    summedReach = Long.MIN_VALUE;
    behind = null;
    if (table.count > 0) {
      visit(table.height, 0, table.root, 0, table.root[IndexLayout.LAST_END], 0);
      advance(Long.MAX_VALUE - 1);
      flush();
    }
    return sketch;
  }

  /**
   * Inside a summed node, only states of the length {@code least} are wanted; elsewhere it is 0.
   */
  private void visit(int level, long first, long[] link, int at, long sliceEnd, long least) {
    long start = link[at + IndexLayout.START];
    long lastEnd = link[at + IndexLayout.LAST_END];
    if (start >= range.to() || Math.max(lastEnd, sliceEnd) < range.from()) {
      return;
    }
    boolean states = table.kind == DrawableKind.STATES;
    long end = states ? sliceEnd : lastEnd;
    boolean full = states && first + IndexLayout.LEAF <= table.count;
    boolean sumHere = least == 0 && end - start < (full ? coarse : wide);
    if (sumHere) {
      least = end - start < wide ? wide : coarse;
    }
    boolean summed = least > 0;
    if (!summed || link[at + IndexLayout.LONGEST] >= least && lastEnd > range.from()) {
      if (level > 0) {
        int children = table.children(level, first);
        long[] below = table.links(level, link[at + IndexLayout.ADDRESS], children);
        for (int child = 0; child < children; child++) {
          int next = (child + 1) * IndexLayout.LINK;
          long childEnd = child + 1 < children ? below[next + IndexLayout.START] : sliceEnd;
          long childFirst = first + child * IndexLayout.span(level - 1);
          visit(level - 1, childFirst, below, next - IndexLayout.LINK, childEnd, least);
        }
      } else if (states) {
        if (!summed) {
          resume(first, start);
        }
        addStates(first, summed, Math.max(least, wide));
      } else {
        addInstants(first);
      }
    }
    if (sumHere) {
      advance(start);
      summedReach = Math.max(summedReach, open.size() > 0 ? Long.MAX_VALUE : lastEnd);
      open.clear();
      if (end >= range.from()) {
        addNode(link[at + IndexLayout.ADDRESS], start, end, states);
      }
    }
  }

  /** Opens again the narrow states that outlast the summed nodes before the leaf at this time. */
  private void resume(long leaf, long time) {
    if (summedReach > time) {
      if (behind == null) {
        behind = new DrawableTable(store, table.timeline, table.kind);
      }
      now = time;
      reopen(behind, behind.height, 0, behind.root[IndexLayout.ADDRESS], leaf);
    }
    summedReach = Long.MIN_VALUE;
  }

  private void reopen(DrawableTable earlier, int level, long first, long address, long leaf) {
    if (level == 0) {
      int words = earlier.read(first, IndexLayout.LEAF, records);
      for (int at = 0; at < words; at += DrawableKind.STATES.width) {
        long end = records[at + 1];
        int category = IndexLayout.category(records[at + 2]);
        if (end > now && end - records[at] < wide && !hidden[category]) {
          open.push(end, category);
        }
      }
      return;
    }
    int children = earlier.children(level, first);
    long[] below = earlier.links(level, address, children);
    for (int child = 0; child < children; child++) {
      int at = child * IndexLayout.LINK;
      long childFirst = first + child * IndexLayout.span(level - 1);
      boolean near =
          child + 1 == children || now - below[at + IndexLayout.LINK + IndexLayout.START] < wide;
      if (childFirst < leaf && near && below[at + IndexLayout.LAST_END] > now) {
        reopen(earlier, level - 1, childFirst, below[at + IndexLayout.ADDRESS], leaf);
      }
    }
  }

  private void addStates(long first, boolean onlyWide, long least) {
    int words = table.read(first, IndexLayout.LEAF, records);
    for (int at = 0; at < words && records[at] < range.to(); at += DrawableKind.STATES.width) {
      long start = records[at];
      long end = records[at + 1];
      int category = IndexLayout.category(records[at + 2]);
      if (!range.meets(start, end) || hidden[category]) {
        continue;
      }
      if (end - start >= least) {
        sketch.addState(start, end, category, IndexLayout.detail(records[at + 2]));
      } else if (!onlyWide) {
        advance(start);
        open.push(end, category);
      }
    }
  }

  private void addInstants(long first) {
    int words = table.read(first, IndexLayout.LEAF, records);
    for (int at = 0; at < words; at += table.kind.width) {
      int category = IndexLayout.category(records[at + 2]);
      if (range.meets(records[at], records[at]) && !hidden[category]) {
        moveTo(Math.min(cells - 1, (int) position(records[at])));
        add(category, 1);
      }
    }
  }

  /** Shares out the time of the open narrow states, up to this time. */
  private void advance(long time) {
    for (long end = open.nextEnd(); end <= time; end = open.nextEnd()) {
      addTime(open.top(), now, end);
      now = end;
      open.pop();
    }
    if (open.size() > 0) {
      addTime(open.top(), now, time);
    }
    now = time;
  }

  /** Adds less than a cell's worth of time, which may lie in two. */
  private void addTime(int category, long from, long to) {
    double left = position(from);
    double right = position(to);
    int last = floor(right);
    if (left < last) {
      moveTo(last - 1);
      add(category, (float) (last - left));
      left = last;
    }
    moveTo(last);
    add(category, (float) (right - left));
  }

  private void addNode(long address, long start, long end, boolean states) {
    long header = store.get(address);
    int shares = IndexLayout.shares(header);
    if (shares > node.length) {
      node = new long[2 * shares];
    }
    store.read(address + 1 + IndexLayout.children(header) * IndexLayout.LINK, node, shares);
    double left = position(start);
    double right = position(end);
    int last = floor(right);
    if (!states) {
      addShares(shares, Math.max(0, Math.min(cells - 1, floor(left))), 1, false);
    } else if (end - start >= wide) {
      flush();
      int from = Math.max(0, floor(left + 0.5));
      addShares(shares, from, 1f / (end - start), true);
      flush(Math.min(cells, floor(right + 0.5)) - from);
    } else if (left < last) {
      double before = (last - left) / (right - left);
      addShares(shares, last - 1, (float) (before * cellsPerNano), true);
      addShares(shares, last, (float) ((1 - before) * cellsPerNano), true);
    } else {
      addShares(shares, last, (float) cellsPerNano, true);
    }
  }

  private void addShares(int shares, int target, float scale, boolean states) {
    moveTo(target);
    for (int i = 0; i < shares; i++) {
      int category = IndexLayout.category(node[i]);
      if (hidden[category]) {
        category = states ? shownParent(node[i], shares) : IndexLayout.NO_CATEGORY;
        if (category == IndexLayout.NO_CATEGORY) {
          continue;
        }
      }
      add(category, IndexLayout.amount(node[i]) * scale);
    }
  }

  /** What shows through a hidden state: its parent or, by this node's shares, one further out. */
  private int shownParent(long share, int shares) {
    int parent = IndexLayout.parent(share);
    for (int step = 0; parent != IndexLayout.NO_CATEGORY && hidden[parent]; step++) {
      int outer = IndexLayout.NO_CATEGORY;
      for (int i = 0; i < shares && step < MOST_HIDDEN_PARENTS; i++) {
        if (IndexLayout.category(node[i]) == parent && IndexLayout.parent(node[i]) != parent) {
          outer = IndexLayout.parent(node[i]);
          break;
        }
      }
      parent = outer;
    }
    return parent;
  }

  private double position(long time) {
    return (time - range.from()) * cellsPerNano;
  }

  private static int floor(double position) {
    return (int) Math.floor(position);
  }

  private void moveTo(int target) {
    if (target != cell) {
      flush();
      cell = target;
    }
  }

  private void add(int category, float amount) {
    int word = category >>> 6;
    amounts[category] += amount;
    present[word] |= 1L << category;
    firstWord = Math.min(firstWord, word);
    lastWord = Math.max(lastWord, word);
  }

  private void flush() {
    flush(1);
  }

  private void flush(int width) {
    boolean inside = cell >= 0 && cell < cells && width > 0;
    for (int word = firstWord; word <= lastWord; word++) {
      for (long bits = present[word]; bits != 0; bits &= bits - 1) {
        int category = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
        if (inside) {
          sketch.addShare(cell, width, category, amounts[category]);
        }
        amounts[category] = 0;
      }
      present[word] = 0;
    }
    firstWord = Integer.MAX_VALUE;
    lastWord = -1;
  }
}
