package org.rankline.trace.analysis.links;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Timeline;

/** Joins the k-th collective call of each member of a communicator into one instance. */
public final class Collectives implements Closeable {
  /** How often {@link #match} goes through the calls. */
  static final int PASSES = 3;

  // The words of an instance.
  private static final int MEMBERS = 0;
  private static final int OPERATION = 1;
  private static final int LAST_ENTER = 2;
  private static final int LAST_TIMELINE = 3;
  private static final int FIRST_LEAVE = 4;
  private static final int ROOT_ENTER = 5;
  private static final int ROOT_TIMELINE = 6;
  private static final int FLAGS = 7;
  private static final int WIDTH = 8;

  // Where its root comes from, and whether a member has no data and so need not wait for any.
  private static final int RECORDED = 1;
  private static final int ASSUMED = 2;
  private static final int GUESSED = 4;
  private static final int EMPTY = 8;

  private interface Visitor {
    void visit(int timeline, long row);
  }

  private final List<Timeline> timelines;
  private final Roles roles;
  private final Calls calls;
  private final CollectiveGroups groups;
  private final int assumedRoot;
  private final boolean unnamed;
  private final boolean blind;
  private final boolean trusted;
  private final boolean hasGaps;
  private final long instances;
  private final ScratchLongs words;
  private long steps;
  private long violations;
  private long rootless;

  Collectives(Query query, Links links, CollectiveGroups groups, int assumedRoot)
      throws IOException {
    this.groups = groups;
    this.assumedRoot = assumedRoot;
    timelines = query.overview().timelines();
    roles = links.roles;
    calls = links.calls;
    unnamed =
        !query.overview().has(Capability.COMMUNICATORS)
            && groups.byNumber.keySet().equals(Set.of(CollectiveGroups.WORLD));
    blind = unnamed && roles.splits();
    trusted = !roles.makesIntercommunicators();
    if (blind) {
      groups.byNumber.get(CollectiveGroups.WORLD).sound = 0;
    }
    hasGaps = query.overview().details().hasGaps();
    if (hasGaps) {
      countMembers(query);
    }
    instances = groups.number();
    words = query.scratch(instances * WIDTH);
  }

  /** In a trace with gaps, a member may have had none of its collectives recorded. */
  private void countMembers(Query query) {
    groups.byNumber.forEach(
        (number, group) ->
            query
                .communicator(number)
                .map(described -> described.members().length + described.remote().length)
                .ifPresent(size -> group.members = Math.max(group.members, size)));
  }

  void match(StepProgress bar) {
    forEach(bar, this::gather);
    forEach(bar, this::numberAndGuessRoot);
    forEach(bar, this::charge);
  }

  /** Goes by ascending timeline, so that of equal times the lowest rank's stands. */
  private void forEach(StepProgress bar, Visitor visitor) {
    for (int timeline = 0; timeline < timelines.size(); timeline++) {
      for (long row = calls.firstCollective(timeline); row >= 0; row = calls.nextCollective(row)) {
        bar.step(steps++);
        visitor.visit(timeline, row);
      }
    }
  }

  private void gather(int timeline, long row) {
    CollectiveGroups.Group group = groups.byNumber.get(calls.get(row, Calls.COMMUNICATOR));
    long sequence = calls.get(row, Calls.INSTANCE);
    if (sequence >= group.sound) {
      return;
    }
    long instance = group.firstInstance + sequence;
    int operation = roles.operation(calls.category(row));
    boolean first = get(instance, MEMBERS) == 0;
    if (!first && get(instance, OPERATION) != operation) {
      group.sound = sequence;
      group.mismatched = true;
      return;
    }
    set(instance, MEMBERS, get(instance, MEMBERS) + 1);
    set(instance, OPERATION, operation);
    if (first || calls.enter(row) > get(instance, LAST_ENTER)) {
      set(instance, LAST_ENTER, calls.enter(row));
      set(instance, LAST_TIMELINE, timeline);
    }
    if (first || calls.leave(row) < get(instance, FIRST_LEAVE)) {
      set(instance, FIRST_LEAVE, calls.leave(row));
    }
    long root = calls.root(row);
    if (timelines.get(timeline).process() == (root == Calls.NO_ROOT ? assumedRoot : root)) {
      setRoot(instance, timeline, row, root == Calls.NO_ROOT ? ASSUMED : RECORDED);
    }
    if (calls.isEmpty(row) && role(row) != Role.BARRIER) {
      set(instance, FLAGS, get(instance, FLAGS) | EMPTY);
    }
  }

  private void numberAndGuessRoot(int timeline, long row) {
    CollectiveGroups.Group group = groups.byNumber.get(calls.get(row, Calls.COMMUNICATOR));
    long sequence = calls.get(row, Calls.INSTANCE);
    long instance = group.firstInstance + sequence;
    // Without one member's entry, nobody's wait is known.
    boolean whole = sequence < group.sound && get(instance, MEMBERS) == group.members;
    calls.set(row, Calls.INSTANCE, whole ? instance : -1);
    guessRoot(timeline, row);
  }

  /** Takes as the root the member that would make the waits longest, of those that could be it. */
  private void guessRoot(int timeline, long row) {
    long instance = instance(row);
    if (instance < 0 || is(instance, RECORDED | ASSUMED)) {
      return;
    }
    long enter = calls.enter(row);
    boolean first = !is(instance, GUESSED);
    boolean better =
        switch (role(row)) {
          case BROADCAST ->
              enter <= get(instance, FIRST_LEAVE) && (first || enter > get(instance, ROOT_ENTER));
          case REDUCE ->
              calls.leave(row) >= get(instance, LAST_ENTER)
                  && (first || enter < get(instance, ROOT_ENTER));
          default -> false;
        };
    if (better) {
      rootless += first ? 1 : 0;
      setRoot(instance, timeline, row, GUESSED);
    }
  }

  private void charge(int timeline, long row) {
    long instance = instance(row);
    if (instance < 0) {
      return;
    }
    long awaited = awaited(row);
    int cause = awaitedTimeline(row);
    boolean bound = is(instance, GUESSED);
    switch (role(row)) {
      case BARRIER -> calls.waits(row, WaitPattern.WAIT_AT_BARRIER, awaited, cause, false);
      case ALL_TO_ALL -> calls.waits(row, WaitPattern.WAIT_AT_NXN, awaited, cause, false);
      case BROADCAST -> calls.waits(row, WaitPattern.LATE_BROADCAST, awaited, cause, bound);
      default -> {
        if (isRoot(timeline, instance)) {
          calls.waits(row, WaitPattern.EARLY_REDUCE, awaited, cause, bound);
        }
      }
    }
    if (receives(timeline, row) && calls.leave(row) < awaited) {
      violations++;
    }
  }

  /** The instance of a row of {@link Calls}; -1 if it is no collective, or is not analysed. */
  public long instance(long row) {
    return role(row).isCollective() ? calls.get(row, Calls.INSTANCE) : -1;
  }

  /** Instances are numbered below this. */
  public long instances() {
    return instances;
  }

  /** The entry that a member of an instance may wait for: the root's, or else the last. */
  long awaited(long row) {
    return get(instance(row), role(row) == Role.BROADCAST ? ROOT_ENTER : LAST_ENTER);
  }

  /** Whose entry that is. */
  int awaitedTimeline(long row) {
    return (int) get(instance(row), role(row) == Role.BROADCAST ? ROOT_TIMELINE : LAST_TIMELINE);
  }

  /** Whether this call's entry is sure to precede the exit of all that {@link #receives}. */
  public boolean sends(int timeline, long row) {
    return orders(row) && (role(row) != Role.BROADCAST || isRoot(timeline, instance(row)));
  }

  /** Whether this call's exit is sure to follow the entry of all that {@link #sends}. */
  public boolean receives(int timeline, long row) {
    return orders(row) && (role(row) != Role.REDUCE || isRoot(timeline, instance(row)));
  }

  private boolean orders(long row) {
    long instance = instance(row);
    if (!trusted || instance < 0 || is(instance, EMPTY)) {
      return false;
    }
    return role(row) == Role.BARRIER || role(row) == Role.ALL_TO_ALL || is(instance, RECORDED);
  }

  /** The number of calls that ended before an entry that they must have waited for. */
  public long violations() {
    return violations;
  }

  /** The number of instances whose root is neither recorded nor assumed. */
  public long rootless() {
    return rootless;
  }

  /** Whether the file names no communicators, so that all collectives pass for the world's. */
  public boolean isUnnamed() {
    return unnamed;
  }

  /** Whether the program has several communicators, and the file does not tell them apart. */
  public boolean isBlind() {
    return blind;
  }

  /** For each communicator whose members disagree, the number of collectives before they do. */
  public SortedMap<Long, Long> stops() {
    SortedMap<Long, Long> stops = new TreeMap<>();
    groups.byNumber.forEach(
        (number, group) -> {
          if (!blind && group.sound < group.most && (group.mismatched || !hasGaps)) {
            stops.put(number, group.sound);
          }
        });
    return stops;
  }

  private Role role(long row) {
    return roles.of(calls.category(row));
  }

  private boolean isRoot(int timeline, long instance) {
    return get(instance, ROOT_TIMELINE) == timeline;
  }

  private void setRoot(long instance, int timeline, long row, int origin) {
    if (role(row) == Role.BROADCAST || role(row) == Role.REDUCE) {
      set(instance, ROOT_ENTER, calls.enter(row));
      set(instance, ROOT_TIMELINE, timeline);
      set(instance, FLAGS, get(instance, FLAGS) | origin);
    }
  }

  private boolean is(long instance, int flags) {
    return (get(instance, FLAGS) & flags) != 0;
  }

  private long get(long instance, int column) {
    return words.get(instance * WIDTH + column);
  }

  private void set(long instance, int column, long word) {
    words.set(instance * WIDTH + column, word);
  }

  @Override
  public void close() throws IOException {
    words.close();
  }
}
