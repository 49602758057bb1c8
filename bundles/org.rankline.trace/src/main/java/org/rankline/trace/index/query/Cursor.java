package org.rankline.trace.index.query;

import java.util.Arrays;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.DrawableTable;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Goes through the records of one table that meet a range, by start and longer ones first, without
 * making an object for each. It is good while its {@link Query} is open.
 */
public final class Cursor {
  private static final byte[] NO_BYTES = {};

  private final DrawableTable table;
  private final TimeRange range;
  private final long length;
  private final int width;
  private final long[] words;
  private long first;
  private long following;
  private int filled;

  /** {@link #filled} if all records that were read begin in the range and count, and else 0. */
  private int inRange;

  private int at;
  private int index;

  Cursor(DrawableTable table, TimeRange range, long length) {
    this.table = table;
    this.range = range;
    this.length = length;
    width = table.kind.width;
    words = new long[(int) Math.min(table.count, IndexLayout.LEAF) * width];
  }

  /** Moves to the next record; false if there is none. */
  public boolean next() {
    index++;
    at += width;
    return at < inRange || search();
  }

  private boolean search() {
    for (; ; at += width, index++) {
      if (at >= filled && !fill() || start() >= range.to()) {
        return false;
      }
      if (length == 0 && start() >= range.from()
          || range.meets(start(), end()) && end() - start() >= length) {
        return true;
      }
    }
  }

  private boolean fill() {
    boolean inside = filled > 0 && length == 0 && words[filled - width] >= range.from();
    first = inside ? following : table.nextLeaf(following, range, length);
    if (first < 0 || first >= table.count) {
      filled = 0;
      inRange = 0;
      following = table.count;
      return false;
    }
    following = first + IndexLayout.LEAF;
    filled = table.read(first, IndexLayout.LEAF, words);
    boolean all = length == 0 && words[0] >= range.from() && words[filled - width] < range.to();
    inRange = all ? filled : 0;
    at = 0;
    index = 0;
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
    index = 0;
  }

  /** As {@link #moveTo}, for a walk that visits the records after this one too. */
  public void stepTo(long position) {
    if (!holds(position)) {
      first = position;
      filled = table.read(position, IndexLayout.LEAF, words);
    }
    index = (int) (position - first);
    at = index * width;
  }

  /** The start of the record at this position, without moving there. */
  public long startAt(long position) {
    return holds(position) ? words[(int) (position - first) * width] : table.start(position);
  }

  private boolean holds(long position) {
    return position >= first && (position - first) * width < filled;
  }

  /** The current record's position in its table. */
  public long position() {
    return first + index;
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
    return table.store.info.number(value());
  }

  /** Of a loose half. */
  public Oddity oddity() {
    return Oddity.values()[IndexLayout.detail(words[at + 2])];
  }

  private long value() {
    return IndexLayout.value(words[at + 2]);
  }

  /** Whether the record has more than a number. */
  public boolean hasInfo() {
    return value() >= IndexLayout.HAS_INFO;
  }

  /** Whether its {@link #storedBytes} are typed fields. */
  public boolean isTyped() {
    return table.store.info.isTyped(value());
  }

  /** The info or the typed fields, as the index holds them. */
  public byte[] storedBytes() {
    return table.store.info.bytes(value());
  }

  private boolean isMessage() {
    return table.kind == DrawableKind.ARROWS
        || table.kind == DrawableKind.LOOSE && oddity().isMessage();
  }

  /** Of a state, finished or not: its typed records. None if the reader gave it as a whole. */
  public CallRecords records() {
    if (!isCall()) {
      return new CallRecords(new PackedBytes.Reader(NO_BYTES));
    }
    PackedBytes.Reader in = afterSite();
    in.counted();
    return new CallRecords(in);
  }

  /** Of a state, finished or not: the context of the place that called it; 0 if not known. */
  public int site() {
    return isCall() ? table.store.contexts.number(table.store.info.firstField(value())) : 0;
  }

  /** Whether it has a state's typed fields: its site, its info and its records. */
  private boolean isCall() {
    return isTyped() && !isMessage();
  }

  private PackedBytes.Reader afterSite() {
    PackedBytes.Reader in = new PackedBytes.Reader(storedBytes());
    in.number();
    return in;
  }

  /** The typed fields for a copy of the index, whose reader gives the contexts in their order. */
  public byte[] fieldsToCopy() {
    if (site() == 0) {
      return storedBytes();
    }
    PackedBytes fields = afterSite().addRestTo(new PackedBytes().add(site()));
    return Arrays.copyOf(fields.array(), fields.length());
  }

  /** Of a state, an arrow or a loose half; 0 for the world, and where the trace has none. */
  public long communicator() {
    return isMessage() ? messageField(0) : number();
  }

  /** Of an arrow or a loose send; 0 for a blocking call, and where the trace has no requests. */
  public long sendRequest() {
    return messageField(1);
  }

  /** The same for an arrow or a loose receive. */
  public long receiveRequest() {
    return messageField(2);
  }

  private long messageField(int field) {
    if (!isTyped()) {
      return 0;
    }
    PackedBytes.Reader in = new PackedBytes.Reader(storedBytes());
    for (int skipped = 0; skipped < field; skipped++) {
      in.number();
    }
    return in.number();
  }

  /** The info values and the typed fields as text for people; may be empty. */
  public String info() {
    Overview overview = table.store.overview;
    if (hasInfo() && !isTyped()) {
      return overview.categories().get(category()).info().decode(storedBytes());
    }
    if (table.kind == DrawableKind.ARROWS) {
      long send = sendRequest();
      long receive = receiveRequest();
      boolean shown = (send | receive) != 0 || overview.has(Capability.ALL_REQUESTS);
      return shown ? RecordWords.ofMessage(send, receive) : "";
    }
    if (!hasInfo() || isMessage()) {
      return "";
    }
    String own = overview.categories().get(category()).info().decode(infoBytes());
    return RecordWords.ofCall(own, records());
  }

  /** The info values as the reader gave them. */
  public byte[] infoBytes() {
    if (!isTyped()) {
      return storedBytes();
    }
    return isMessage() ? NO_BYTES : afterSite().counted();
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
