package org.rankline.trace.index.query;

import org.rankline.trace.Oddity;
import org.rankline.trace.index.store.DrawableTable;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.InfoStore;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Goes through the records of one table that meet a range, by start and longer ones first, without
 * making an object for each. It is good while its {@link Query} is open.
 */
public final class Cursor {
  private final DrawableTable table;
  private final TimeRange range;
  private final long length;
  private final int width;
  private final long[] words;
  private long first;
  private long following;
  private int filled;
  private int at;

  Cursor(DrawableTable table, TimeRange range, long length) {
    this.table = table;
    this.range = range;
    this.length = length;
    width = table.kind.width;
    words = new long[(int) Math.min(table.count, IndexLayout.LEAF) * width];
  }

  /** Moves to the next record; false if there is none. */
  public boolean next() {
    while (true) {
      at += width;
      if (at >= filled && !fill() || start() >= range.to()) {
        return false;
      }
      if (range.meets(start(), end()) && end() - start() >= length) {
        return true;
      }
    }
  }

  private boolean fill() {
    boolean inside = filled > 0 && length == 0 && words[filled - width] >= range.from();
    first = inside ? following : table.nextLeaf(following, range, length);
    if (first < 0 || first >= table.count) {
      filled = 0;
      following = table.count;
      return false;
    }
    following = first + IndexLayout.LEAF;
    filled = table.read(first, IndexLayout.LEAF, words);
    at = 0;
    return true;
  }

  /** The number of records in the table that start before this time, in the range or not. */
  public long startsBefore(long time) {
    return table.startsBefore(time);
  }

  /** Moves to the record at this position of the table. Do not call {@link #next} afterwards. */
  public void moveTo(long position) {
    first = position;
    filled = table.read(position, 1, words);
    at = 0;
  }

  /** The current record's position in its table. */
  public long position() {
    return first + at / width;
  }

  public long start() {
    return words[at];
  }

  public long end() {
    return words[at + 1];
  }

  public int category() {
    return IndexLayout.category(words[at + 2]);
  }

  /** Of a state: how many others were open when it began, up to 255. */
  public int depth() {
    return IndexLayout.detail(words[at + 2]);
  }

  /** Of an arrow: whether it was received before it was sent. */
  public boolean isBackward() {
    return IndexLayout.detail(words[at + 2]) != 0;
  }

  /** Of an arrow: when it was sent. */
  public long sent() {
    return isBackward() ? end() : start();
  }

  /** Of an arrow: when it was received. */
  public long received() {
    return isBackward() ? start() : end();
  }

  /** Of an arrow: the receiving timeline. Of a loose message half: the other process. */
  public int peer() {
    return (int) words[at + 3];
  }

  /** Of an arrow or a loose message half. */
  public int tag() {
    return (int) (words[at + 3] >> 32);
  }

  /** A message's bytes, or a state's communicator. */
  public long number() {
    return InfoStore.number(table.store.info, IndexLayout.value(words[at + 2]));
  }

  /** Of a loose half. */
  public Oddity oddity() {
    return Oddity.values()[IndexLayout.detail(words[at + 2])];
  }

  public boolean hasInfo() {
    return IndexLayout.value(words[at + 2]) >= IndexLayout.HAS_INFO;
  }

  /** The info values as text; may be empty. */
  public String info() {
    if (!hasInfo()) {
      return "";
    }
    return table.store.overview.categories().get(category()).info().decode(infoBytes());
  }

  /** The info values as the reader gave them. */
  public byte[] infoBytes() {
    return InfoStore.bytes(table.store.info, IndexLayout.value(words[at + 2]));
  }

  /** The current record as an object, which outlives the query. */
  public Drawable drawable() {
    int timeline = table.timeline;
    return switch (table.kind) {
      case STATES ->
          new Drawable.State(timeline, category(), start(), end(), depth(), number(), info());
      case EVENTS -> new Drawable.Event(timeline, category(), start(), info());
      case ARROWS ->
          new Drawable.Arrow(
              timeline, category(), sent(), peer(), received(), tag(), number(), info());
      case LOOSE ->
          new Drawable.Loose(
              timeline, category(), start(), oddity(), peer(), tag(), number(), info());
    };
  }
}
