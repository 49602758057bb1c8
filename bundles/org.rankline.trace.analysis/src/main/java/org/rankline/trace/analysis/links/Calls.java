package org.rankline.trace.analysis.links;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;

/** The calls that can wait, by timeline and time, each with its longest wait so far. */
public final class Calls extends TimelineRows {
  static final long NO_ROOT = -1;

  private static final WaitPattern[] PATTERNS = WaitPattern.values();

  private static final int ENTER = 0;
  private static final int LEAVE = 1;
  private static final int CATEGORIES = 2;
  private static final int AWAITED = 3;

  /** The cause (32 bits), whether it is a bound (1), and one more than the pattern's ordinal. */
  private static final int WAIT = 4;

  // Of collectives only.
  static final int COMMUNICATOR = 5;

  /** Its number among its rank's calls on the communicator; later its instance, or -1. */
  static final int INSTANCE = 6;

  /** One more than the root (63 bits), and whether the call has no data (1). */
  private static final int ROOT = 7;

  /** How many rows later the timeline's next collective is; 0 after its last. */
  private static final int NEXT = 8;

  private static final int AT_MOST = 1 << 8;

  // By timeline; -1 for none.
  private final long[] firstCollective;
  private final long[] lastCollective;

  Calls(Query query) throws IOException {
    super(query, NEXT + 1, timeline -> query.count(timeline, DrawableKind.STATES));
    firstCollective = new long[query.overview().timelines().size()];
    Arrays.fill(firstCollective, -1);
    lastCollective = firstCollective.clone();
  }

  /** Makes the timeline's newest row a collective. The root may be {@link #NO_ROOT}. */
  void setCollective(int timeline, long row, long root, boolean empty) {
    set(row, ROOT, root + 1 << 1 | (empty ? 1 : 0));
    long former = lastCollective[timeline];
    if (former < 0) {
      firstCollective[timeline] = row;
    } else {
      set(former, NEXT, row - former);
    }
    lastCollective[timeline] = row;
  }

  long firstCollective(int timeline) {
    return firstCollective[timeline];
  }

  /** The timeline's collective after this one, or -1. */
  long nextCollective(long row) {
    long later = get(row, NEXT);
    return later == 0 ? -1 : row + later;
  }

  long root(long row) {
    return (get(row, ROOT) >>> 1) - 1;
  }

  boolean isEmpty(long row) {
    return (get(row, ROOT) & 1) != 0;
  }

  long add(int timeline, long enter, long leave, int category, int region) {
    long row = append(timeline);
    set(row, ENTER, enter);
    set(row, LEAVE, leave);
    set(row, CATEGORIES, (long) region << Integer.SIZE | category);
    set(row, AWAITED, enter);
    return row;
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
    int number = (int) get(row, WAIT) & AT_MOST - 1;
    return number == 0 ? null : PATTERNS[number - 1];
  }

  public boolean isBound(long row) {
    return (get(row, WAIT) & AT_MOST) != 0;
  }

  /** The timeline that it waited for. */
  public int cause(long row) {
    return (int) (get(row, WAIT) >>> Integer.SIZE);
  }

  /**
   * Notes that the call could not end before this time. The longest wait stands, then the lowest
   * cause; but any late sender goes before every late receiver.
   */
  void waits(long row, WaitPattern pattern, long time, int cause, boolean bound) {
    long until = Math.min(time, leave(row));
    if (until <= enter(row)) {
      return;
    }
    WaitPattern former = pattern(row);
    if (former == pattern
        ? until > until(row) || until == until(row) && cause < cause(row)
        : former != WaitPattern.LATE_SENDER) {
      set(row, AWAITED, time);
      set(row, WAIT, (long) cause << Integer.SIZE | (bound ? AT_MOST : 0) | pattern.ordinal() + 1);
    }
  }
}
