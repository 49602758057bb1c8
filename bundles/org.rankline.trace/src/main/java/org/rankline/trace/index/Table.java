package org.rankline.trace.index;

import org.rankline.trace.model.TimeRange;

/** One table of one timeline: its records, and the tree above them. */
final class Table {
  final Store store;
  final int timeline;
  final Kind kind;
  final long count;
  final int height;

  /** The link to the root; the rest of the directory entry follows it. */
  final long[] root = new long[Layout.TABLE];

  /** For each level, the links in the node that a descent is in. */
  private final long[][] links;

  Table(Store store, int timeline, Kind kind) {
    this.store = store;
    this.timeline = timeline;
    this.kind = kind;
    long at = (long) timeline * Layout.ENTRY + kind.ordinal() * Layout.TABLE;
    store.directory.read(at, root, 0, Layout.TABLE);
    count = root[Layout.COUNT];
    height = Layout.height(count);
    links = new long[height + 1][];
  }

  /** The number of children of the node of this level whose first record is {@code first}. */
  int children(int level, long first) {
    return level == 0
        ? 0
        : (int) Math.min(Layout.FAN, (count - first - 1) / Layout.span(level - 1) + 1);
  }

  /** The links to a node's children; good until the next call for this level. */
  long[] links(int level, long address, int children) {
    if (links[level] == null) {
      links[level] = new long[Layout.FAN * Layout.LINK];
    }
    store.read(address + 1, links[level], children * Layout.LINK);
    return links[level];
  }

  /** Copies the records from {@code first} on, at most {@code most}; returns their words. */
  int read(long first, int most, long[] target) {
    int words = (int) Math.min(most, count - first) * kind.width;
    store.read(root[Layout.RECORDS] + first * kind.width, target, words);
    return words;
  }

  /** The number of records that start before this time. */
  long startsBefore(long time) {
    if (count == 0 || time <= root[Layout.START]) {
      return 0;
    }
    long first = 0;
    long address = root[Layout.ADDRESS];
    for (int level = height; level > 0; level--) {
      int child = children(level, first) - 1;
      long[] below = links(level, address, child + 1);
      while (below[child * Layout.LINK + Layout.START] >= time) {
        child--;
      }
      first += child * Layout.span(level - 1);
      address = below[child * Layout.LINK + Layout.ADDRESS];
    }
    long high = Math.min(count, first + Layout.LEAF);
    while (first < high) {
      long middle = (first + high) >>> 1;
      if (store.get(root[Layout.RECORDS] + middle * kind.width) < time) {
        first = middle + 1;
      } else {
        high = middle;
      }
    }
    return first;
  }

  /**
   * The first record of the first leaf from record {@code least} on that may have something at
   * least {@code length} long in the range; -1 if there is none.
   */
  long nextLeaf(long least, TimeRange range, long length) {
    return least >= count ? -1 : nextLeaf(height, 0, root, 0, least, range, length);
  }

  private long nextLeaf(
      int level, long first, long[] link, int at, long least, TimeRange range, long length) {
    if (first + Layout.span(level) <= least
        || link[at + Layout.START] >= range.to()
        || link[at + Layout.LAST_END] < range.from()
        || link[at + Layout.LONGEST] < length) {
      return -1;
    }
    if (level == 0) {
      return first;
    }
    int children = children(level, first);
    long[] below = links(level, link[at + Layout.ADDRESS], children);
    long found = -1;
    for (int child = 0; child < children && found < 0; child++) {
      long childFirst = first + child * Layout.span(level - 1);
      found = nextLeaf(level - 1, childFirst, below, child * Layout.LINK, least, range, length);
    }
    return found;
  }
}
