package org.rankline.trace.analysis.links;

import java.io.IOException;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;

/**
 * The calls that can wait, by timeline and time, each with its longest wait so far. A polling loop
 * is one call, from its first poll to the end of its last.
 */
public final class Calls extends TimelineRows {
  /** In place of a row. */
  static final long NONE = -1;

  private static final WaitPattern[] PATTERNS = WaitPattern.values();

  private static final int ENTER = 0;
  private static final int LEAVE = 1;
  private static final int CATEGORIES = 2;
  private static final int AWAITED = 3;

  /** The cause (32 bits), flags, and one more than the pattern's ordinal (8). */
  private static final int WAIT = 4;

  /** Above 0, one more than its row in {@link Members}; below, the complement of its scout. */
  private static final int LINK = 5;

  private static final int PATTERN = 0xff;
  private static final int AT_MOST = 1 << 8;
  private static final int DOUBTED = 1 << 9;

  /** Clocks may put what a call found after its end, by one part in so many of its length. */
  private static final int SLACK = 16;

  Calls(Query query) throws IOException {
    super(query, LINK + 1, timeline -> query.count(timeline, DrawableKind.STATES));
  }

  long add(int timeline, long enter, long leave, int category, int region) {
    long row = append(timeline);
    set(row, ENTER, enter);
    set(row, LEAVE, leave);
    set(row, CATEGORIES, (long) region << Integer.SIZE | category);
    set(row, AWAITED, enter);
    return row;
  }

  /** Makes it a blocking collective. */
  void setMember(long row, long member) {
    set(row, LINK, member + 1);
  }

  /** Its row in {@link Members}, or {@link #NONE}. */
  long member(long row) {
    return Math.max(0, get(row, LINK)) - 1;
  }

  /**
   * Names an earlier probe or poll that does not say what it found, and so is taken to have found
   * what this call needs.
   */
  void setScout(long row, long scout) {
    set(row, LINK, ~scout);
  }

  private long scout(long row) {
    return ~Math.min(0, get(row, LINK));
  }

  public long enter(long row) {
    return get(row, ENTER);
  }

  public long leave(long row) {
    return get(row, LEAVE);
  }

  public int category(long row) {
    return (int) get(row, CATEGORIES);
  }

  /** The category of the user's innermost region around it, or -1. */
  public int region(long row) {
    return (int) (get(row, CATEGORIES) >> Integer.SIZE);
  }

  /** When its wait ended. */
  public long until(long row) {
    return Math.min(awaited(row), leave(row));
  }

  /** When the call that it waited for was entered. */
  public long awaited(long row) {
    return get(row, AWAITED);
  }

  /** Null if it did not wait. */
  public WaitPattern pattern(long row) {
    int number = (int) get(row, WAIT) & PATTERN;
    return number == 0 ? null : PATTERNS[number - 1];
  }

  public boolean isBound(long row) {
    return (get(row, WAIT) & AT_MOST) != 0;
  }

  /** The timeline that it waited for. */
  public int cause(long row) {
    return (int) (get(row, WAIT) >>> Integer.SIZE);
  }

  /** Notes that the trace does not tell of something that the call needs. Takes {@link #NONE}. */
  void doubt(long row) {
    if (row != NONE) {
      set(row, WAIT, get(row, WAIT) | DOUBTED);
    }
  }

  /** Whether it has no wait, and yet may have waited. */
  boolean isUntold(long row) {
    return (get(row, WAIT) & (PATTERN | DOUBTED)) == DOUBTED;
  }

  /**
   * Notes that the call could not end before this time, and nor could a scout that lasted to it.
   */
  void waits(long row, WaitPattern pattern, long time, int cause, boolean bound) {
    keepLongest(row, pattern, time, cause, bound);
    for (long scout = scout(row); scout != NONE; scout = scout(scout)) {
      found(scout, pattern, time, cause, bound);
    }
  }

  /** Notes what a probe or poll found, unless that began too late to have been it. */
  void found(long row, WaitPattern pattern, long time, int cause, boolean bound) {
    if (time <= leave(row) + (leave(row) - enter(row)) / SLACK) {
      set(row, WAIT, get(row, WAIT) & ~DOUBTED);
      keepLongest(row, pattern, time, cause, bound);
    }
  }

  private void keepLongest(long row, WaitPattern pattern, long time, int cause, boolean bound) {
    long until = Math.min(time, leave(row));
    if (until > enter(row) && outranks(row, pattern, until, cause)) {
      set(row, AWAITED, time);
      set(row, WAIT, (long) cause << Integer.SIZE | (bound ? AT_MOST : 0) | pattern.ordinal() + 1);
    }
  }

  /**
   * The longest wait stands, then the lowest cause; but any late sender goes before every late
   * receiver. So all messages must be noted before the other waits.
   */
  private boolean outranks(long row, WaitPattern pattern, long until, int cause) {
    WaitPattern former = pattern(row);
    if (former == null
        || former == WaitPattern.LATE_RECEIVER && pattern == WaitPattern.LATE_SENDER) {
      return true;
    } else if (former == WaitPattern.LATE_SENDER && pattern == WaitPattern.LATE_RECEIVER) {
      return false;
    } else if (until != until(row)) {
      return until > until(row);
    }
    return cause == cause(row) ? pattern.compareTo(former) < 0 : cause < cause(row);
  }
}
