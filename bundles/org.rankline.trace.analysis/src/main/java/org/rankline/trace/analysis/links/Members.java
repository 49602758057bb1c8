package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;

/** Each rank's part in each collective, blocking or not. */
final class Members implements Closeable {
  static final int NO_ROOT = -1;

  /** The rank says that it has no data. */
  static final int EMPTY = 1;

  /** The members' shares may differ, as in {@code MPI_Gatherv}. */
  static final int UNEVEN = 2;

  /** The trace leaves open which collective it is, or of whom. */
  static final int VAGUE = 4;

  /** It was the first to be joined to its instance. */
  static final int ANCHOR = 8;

  private static final Role[] ROLES = Role.values();

  private static final int ENTER = 0;
  private static final int TIMELINE_AND_OPERATION = 1;
  private static final int GROUP_AND_SEQUENCE = 2;

  /** The root (32 bits), then kilobytes (22), the role (6) and flags (4). */
  private static final int ROOT_AND_KIND = 3;

  // Each of these is one more than a row.
  private static final int CALL = 4;
  private static final int SOURCES = 5;
  private static final int NEXT = 6;

  private static final int ROLE_SHIFT = 4;
  private static final int SIZE_SHIFT = 10;
  private static final int KILOBYTE = 1024;
  private static final int MOST_KILOBYTES = (1 << 21) - 1;

  // The words of a run of sources.
  private static final int FIRST_AND_STEP = 0;
  private static final int COUNT = 1;
  private static final int FORMER = 2;

  private final GrowingRows rows;
  private final GrowingRows runs;

  /**
   * What a rank asks of a collective.
   *
   * @param operation alike in all members
   * @param root a process, or {@link #NO_ROOT}
   * @param bytes its share; negative if that is not known
   */
  record Request(Role role, int operation, int root, long bytes, int flags) {}

  Members(Query query) {
    rows = new GrowingRows(query, NEXT + 1);
    runs = new GrowingRows(query, FORMER + 1);
  }

  long add(int timeline, long enter, int group, long sequence, Request request) {
    int kilobytes = (int) Math.min(MOST_KILOBYTES, Math.max(0, request.bytes) / KILOBYTE);
    int flags = request.flags | (request.bytes == 0 ? EMPTY : 0);
    return rows.add(
        enter,
        GrowingRows.pair(timeline, request.operation),
        GrowingRows.pair(group, (int) Math.min(sequence, CollectiveGroups.MOST_INSTANCES)),
        GrowingRows.pair(
            request.root, kilobytes << SIZE_SHIFT | request.role.ordinal() << ROLE_SHIFT | flags));
  }

  /** Takes a record of some of the member's sources. */
  void addSources(long member, CallRecords record) {
    long steps = GrowingRows.pair(record.source(0), record.source(1) - record.source(0));
    rows.set(member, SOURCES, 1 + runs.add(steps, record.count(), rows.get(member, SOURCES)));
  }

  boolean hasSources(long member) {
    return rows.get(member, SOURCES) != 0;
  }

  /** The processes that it receives from, as a first one, a step and a count for each run. */
  int[] sources(long member) {
    int[] sources = new int[3];
    int length = 0;
    for (long run = rows.get(member, SOURCES) - 1; run >= 0; run = runs.get(run, FORMER) - 1) {
      sources = length < sources.length ? sources : Arrays.copyOf(sources, 2 * length);
      sources[length++] = runs.high(run, FIRST_AND_STEP);
      sources[length++] = runs.low(run, FIRST_AND_STEP);
      sources[length++] = (int) Math.min(Integer.MAX_VALUE, runs.get(run, COUNT));
    }
    return Arrays.copyOf(sources, length);
  }

  long size() {
    return rows.size();
  }

  /** When the call that began it was entered. */
  long enter(long member) {
    return rows.get(member, ENTER);
  }

  int timeline(long member) {
    return rows.high(member, TIMELINE_AND_OPERATION);
  }

  int operation(long member) {
    return rows.low(member, TIMELINE_AND_OPERATION);
  }

  int group(long member) {
    return rows.high(member, GROUP_AND_SEQUENCE);
  }

  /** Its number among its rank's collectives in the group. */
  long sequence(long member) {
    return Integer.toUnsignedLong(rows.low(member, GROUP_AND_SEQUENCE));
  }

  int root(long member) {
    return rows.high(member, ROOT_AND_KIND);
  }

  /** Its share, to a kilobyte. */
  long bytes(long member) {
    return (long) KILOBYTE * (rows.low(member, ROOT_AND_KIND) >>> SIZE_SHIFT);
  }

  /** That of the blocking form. */
  Role role(long member) {
    return ROLES[(rows.low(member, ROOT_AND_KIND) & (1 << SIZE_SHIFT) - 1) >>> ROLE_SHIFT];
  }

  boolean is(long member, int flag) {
    return (rows.get(member, ROOT_AND_KIND) & flag) != 0;
  }

  void mark(long member, int flag) {
    rows.set(member, ROOT_AND_KIND, rows.get(member, ROOT_AND_KIND) | flag);
  }

  /** The row of the call that completed it, or {@link Calls#NONE}. */
  long call(long member) {
    return rows.get(member, CALL) - 1;
  }

  void setCall(long member, long row) {
    rows.set(member, CALL, row + 1);
  }

  /** Another member of its instance; -1 after the last. */
  long next(long member) {
    return rows.get(member, NEXT) - 1;
  }

  void setNext(long member, long next) {
    rows.set(member, NEXT, next + 1);
  }

  @Override
  public void close() throws IOException {
    try (runs) {
      rows.close();
    }
  }
}
