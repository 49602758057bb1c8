package org.rankline.trace.formats.otf2;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A hash table that knows its oldest entry. The entries hold the links, so adding and removing make
 * no objects, and the caller compares the keys along a chain.
 */
final class Chains<E extends Chains.Link<E>> {
  /** What an entry needs to be in one table. */
  abstract static class Link<E> {
    /** The next entry of its chain. */
    @Nullable E chained;

    @Nullable E older;
    @Nullable E newer;
    int hash;
  }

  private @Nullable Object[] chains = new Object[4];
  private @Nullable E oldest;
  private @Nullable E newest;
  private int size;

  static int hash(long key) {
    return (int) (key * 0x9E3779B97F4A7C15L >>> Integer.SIZE);
  }

  int size() {
    return size;
  }

  /** Null if the table is empty. */
  @Nullable E oldest() {
    return oldest;
  }

  /** The first entry of the chain that holds all with this hash, or null. */
  @SuppressWarnings("unchecked")
  @Nullable E chain(int hash) {
    return (E) chains[slot(hash)];
  }

  void add(E entry, int hash) {
    if (++size > chains.length / 2) {
      chains = new Object[2 * chains.length];
      for (E each = oldest; each != null; each = each.newer) {
        link(each);
      }
    }
    entry.hash = hash;
    link(entry);
    entry.older = newest;
    if (newest == null) {
      oldest = entry;
    } else {
      newest.newer = entry;
    }
    newest = entry;
  }

  void remove(E entry) {
    E before = chain(entry.hash);
    if (before == entry) {
      chains[slot(entry.hash)] = entry.chained;
    } else {
      while (before != null && before.chained != entry) {
        before = before.chained;
      }
      Objects.requireNonNull(before).chained = entry.chained;
    }
    if (entry.older == null) {
      oldest = entry.newer;
    } else {
      entry.older.newer = entry.newer;
    }
    if (entry.newer == null) {
      newest = entry.older;
    } else {
      entry.newer.older = entry.older;
    }
    entry.chained = null;
    entry.older = null;
    entry.newer = null;
    size--;
  }

  private void link(E entry) {
    entry.chained = chain(entry.hash);
    chains[slot(entry.hash)] = entry;
  }

  private int slot(int hash) {
    return hash >>> Integer.numberOfLeadingZeros(chains.length - 1);
  }
}
