package org.rankline.trace.index.store;

import org.rankline.trace.model.TimeRange;

/** One table of one timeline: its records, and the tree above them. */
public final class DrawableTable {
  public final IndexFiles store;
  public final int timeline;
  public final DrawableKind kind;
  public final long count;
  public final int height;

  /** The link to the root; the rest of the directory entry follows it. */
  public final long[] root = new long[IndexLayout.TABLE];

  /** For each level, the links in the node that a descent is in. */
  private final long[][] links;

  public DrawableTable(IndexFiles store, int timeline, DrawableKind kind) {
    this.store = store;
    this.timeline = timeline;
    this.kind = kind;
    long at = (long) timeline * IndexLayout.ENTRY + kind.ordinal() * IndexLayout.TABLE;
    store.directory.read(at, root, 0, IndexLayout.TABLE);
    count = root[IndexLayout.COUNT];
    height = IndexLayout.height(count);
    links = new long[height + 1][];
  }

  /** The number of children of the node of this level whose first record is {@code first}. */
  public int children(int level, long first) {
    return level == 0
        ? 0
        : (int) Math.min(IndexLayout.FAN, (count - first - 1) / IndexLayout.span(level - 1) + 1);
  }

  /** The links to a node's children; good until the next call for this level. */
  public long[] links(int level, long address, int children) {
    if (links[level] == null) {
      links[level] = new long[IndexLayout.FAN * IndexLayout.LINK];
    }
    store.read(address + 1, links[level], children * IndexLayout.LINK);
    return links[level];
  }

  /** Copies the records from {@code first} on, at most {@code most}; returns their words. */
  public int read(long first, int most, long[] target) {
    int words = (int) Math.min(most, count - first) * kind.width;
    store.read(root[IndexLayout.RECORDS] + first * kind.width, target, words);
    return words;
  }

  /** When the record at this position starts. */
  public long start(long position) {
    return store.get(root[IndexLayout.RECORDS] + position * kind.width);
  }

  /** The number of records that start before this time. */
  public long startsBefore(long time) {
    if (count == 0 || time <= root[IndexLayout.START]) {
      return 0;
    }
    long first = 0;
    long address = root[IndexLayout.ADDRESS];
    for (int level = height; level > 0; level--) {
      int child = children(level, first) - 1;
      long[] below = links(level, address, child + 1);
      while (below[child * IndexLayout.LINK + IndexLayout.START] >= time) {
        child--;
      }
      first += child * IndexLayout.span(level - 1);
      address = below[child * IndexLayout.LINK + IndexLayout.ADDRESS];
    }
    long high = Math.min(count, first + IndexLayout.LEAF);
    while (first < high) {
      long middle = (first + high) >>> 1;
      if (start(middle) < time) {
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
  public long nextLeaf(long least, TimeRange range, long length) {
    return least >= count ? -1 : nextLeaf(height, 0, root, 0, least, range, length);
  }

  private long nextLeaf(
      int level, long first, long[] link, int at, long least, TimeRange range, long length) {
    if (first + IndexLayout.span(level) <= least
        || link[at + IndexLayout.START] >= range.to()
        || link[at + IndexLayout.LAST_END] < range.from()
        || link[at + IndexLayout.LONGEST] < length) {
      return -1;
    }
    if (level == 0) {
      return first;
    }
    int children = children(level, first);
    long[] below = links(level, link[at + IndexLayout.ADDRESS], children);
    long found = -1;
    for (int child = 0; child < children && found < 0; child++) {
      long childFirst = first + child * IndexLayout.span(level - 1);
      found =
          nextLeaf(level - 1, childFirst, below, child * IndexLayout.LINK, least, range, length);
    }
    return found;
  }
}
