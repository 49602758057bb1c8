package org.rankline.trace.index.query;

import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.DrawableTable;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.tally.OpenStates;
import org.rankline.trace.index.tally.Tallies;
import org.rankline.trace.model.TimeRange;

/** Adds up tables over a range: from exact nodes inside it, and from records at its two ends. */
final class Profiler {
  /** By category. */
  final Tallies tallies = new Tallies();

  private final TimeRange range;
  private final OpenStates open = new OpenStates();
  private final long[] records = new long[IndexLayout.LEAF * DrawableKind.ARROWS.width];
  private long[] node = new long[256];

  /** By category, how far its inclusive time is counted in the sweep that {@code sweepOf} names. */
  private final long[] includedUntil;

  private final int[] sweepOf;
  private int sweeps;

  @SuppressWarnings("NullAway.Init")
  private DrawableTable table;

  // The slices whose times were taken from nodes; they follow each other without a gap.
  private long coveredFrom;
  private long coveredTo;

  Profiler(int categories, TimeRange range) {
    this.range = range;
    includedUntil = new long[categories];
    sweepOf = new int[categories];
  }

  void add(DrawableTable next) {
    if (next.count == 0 || range.length() == 0) {
      return;
    }
    table = next;
    coveredFrom = Long.MAX_VALUE;
    boolean states = table.kind == DrawableKind.STATES;
    visit(table.height, 0, table.root, 0, table.root[IndexLayout.LAST_END], true, states);
    if (states && coveredFrom == Long.MAX_VALUE) {
      sweep(range);
    } else if (states) {
      sweep(new TimeRange(range.from(), coveredFrom));
      sweep(new TimeRange(coveredTo, range.to()));
    }
  }

  /** Adds a node's lengths and times, as far as the flags say that they are still wanted. */
  private void visit(
      int level, long first, long[] link, int at, long sliceEnd, boolean lengths, boolean times) {
    long start = link[at + IndexLayout.START];
    long lastEnd = link[at + IndexLayout.LAST_END];
    boolean exact = IndexLayout.isExact(level, table.height);
    lengths &= start < range.to() && lastEnd >= range.from();
    times &= exact && start < range.to() && sliceEnd > range.from();
    boolean takeLengths = lengths && exact && start >= range.from() && lastEnd < range.to();
    boolean takeTimes = times && start >= range.from() && sliceEnd <= range.to();
    if (takeLengths || takeTimes) {
      take(link[at + IndexLayout.ADDRESS], takeLengths, takeTimes);
    }
    if (takeTimes) {
      coveredFrom = Math.min(coveredFrom, start);
      coveredTo = sliceEnd;
    }
    lengths &= !takeLengths;
    times &= !takeTimes;
    if (level == 0 && lengths) {
      addLengths(first);
    } else if (level > 0 && (lengths || times)) {
      int children = table.children(level, first);
      long[] below = table.links(level, link[at + IndexLayout.ADDRESS], children);
      for (int child = 0; child < children; child++) {
        int next = (child + 1) * IndexLayout.LINK;
        long childEnd = child + 1 < children ? below[next + IndexLayout.START] : sliceEnd;
        long childFirst = first + child * IndexLayout.span(level - 1);
        visit(level - 1, childFirst, below, next - IndexLayout.LINK, childEnd, lengths, times);
      }
    }
  }

  private void take(long address, boolean lengths, boolean times) {
    long header = table.store.get(address);
    int shares = IndexLayout.shares(header);
    int words = shares * (1 + Tallies.WORDS);
    if (words > node.length) {
      node = new long[2 * words];
    }
    table.store.read(address + 1 + IndexLayout.children(header) * IndexLayout.LINK, node, words);
    for (int i = 0; i < shares; i++) {
      if (lengths) {
        tallies.addLengths(IndexLayout.category(node[i]), node, shares + i * Tallies.WORDS);
      }
      if (times) {
        tallies.addTimes(IndexLayout.category(node[i]), node, shares + i * Tallies.WORDS);
      }
    }
  }

  private void addLengths(long first) {
    int words = table.read(first, IndexLayout.LEAF, records);
    for (int at = 0; at < words; at += table.kind.width) {
      if (range.meets(records[at], records[at + 1])) {
        long length = Math.min(records[at + 1], range.to()) - Math.max(records[at], range.from());
        tallies.addLength(IndexLayout.category(records[at + 2]), length);
      }
    }
  }

  /** Adds the inclusive and exclusive times of a stretch that no node covers. */
  private void sweep(TimeRange stretch) {
    if (stretch.length() == 0) {
      return;
    }
    sweeps++;
    long now = stretch.from();
    for (Cursor state = new Cursor(table, stretch, 0); state.next(); ) {
      int category = state.category();
      long start = Math.max(state.start(), stretch.from());
      long end = Math.min(state.end(), stretch.to());
      now = advance(now, start);
      open.push(end, category);
      long counted = sweepOf[category] == sweeps ? Math.max(start, includedUntil[category]) : start;
      if (end > counted) {
        tallies.addTime(category, Tallies.INCLUSIVE, end - counted);
        includedUntil[category] = end;
        sweepOf[category] = sweeps;
      }
    }
    advance(now, stretch.to());
  }

  private long advance(long now, long time) {
    for (long end = open.nextEnd(); end <= time; end = open.nextEnd()) {
      tallies.addTime(open.top(), Tallies.EXCLUSIVE, end - now);
      now = end;
      open.pop();
    }
    if (open.size() > 0) {
      tallies.addTime(open.top(), Tallies.EXCLUSIVE, time - now);
    }
    return time;
  }
}
