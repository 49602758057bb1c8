package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.rankline.trace.Communicator;
import org.rankline.trace.analysis.pattern.WaitPattern;

/** Says whom each member of one instance of a collective needs, and gives its call that wait. */
final class CollectiveRules {
  private static final int NOBODY = Instance.NOBODY;

  /** Where the root comes from. */
  enum Origin {
    NONE,
    RECORDED,
    ASSUMED,
    GUESSED
  }

  final Role role;
  final int last;
  int root = NOBODY;
  Origin origin = Origin.NONE;

  /** Whether a member has no data, and so need not wait for any. */
  boolean hasEmpty;

  private final Instance instance;
  private final Members members;
  private final Calls calls;
  private final boolean tellsSources;

  /** The members in the remote group of an intercommunicator. */
  private final BitSet remote = new BitSet();

  private boolean vague;
  private boolean uneven;
  private long mostBytes;

  /** The last to enter of those that have something to give: in the first group, in the remote. */
  private final int[] lastGivers = new int[2];

  CollectiveRules(Instance instance, Links links, boolean tellsSources) {
    this.instance = instance;
    this.tellsSources = tellsSources;
    members = links.members;
    calls = links.calls;
    last = instance.latest(member -> true);
    role = members.role(instance.row(last));
    for (int member = 0; member < instance.size(); member++) {
      long row = instance.row(member);
      hasEmpty |= role != Role.BARRIER && members.is(row, Members.EMPTY);
      vague |= members.is(row, Members.VAGUE) || members.role(row) != role;
      uneven |= members.is(row, Members.UNEVEN);
      mostBytes = Math.max(mostBytes, members.bytes(row));
    }
  }

  /** Makes it an instance on an intercommunicator, one of whose groups is this. */
  void divide(int[] processes) {
    Arrays.stream(processes).map(instance::ofProcess).filter(m -> m != NOBODY).forEach(remote::set);
  }

  /**
   * Gives the members' calls their waits.
   *
   * @param order the processes by their rank in the communicator, if that is known
   */
  void charge(int assumedRoot, Supplier<Optional<Communicator>> order) {
    if (role.isRooted()) {
      findRoot(assumedRoot);
    }
    if (role == Role.SCAN && !vague) {
      order.get().ifPresentOrElse(known -> scan(known.members()), () -> forEach(this::unsure));
      return;
    }
    findLastGivers();
    forEach(this::charge);
  }

  private void forEach(IntConsumer action) {
    for (int member = 0; member < instance.size(); member++) {
      if (call(member) != Calls.NONE) {
        action.accept(member);
      }
    }
  }

  private void charge(int member) {
    long row = instance.row(member);
    if (vague) {
      unsure(member);
    } else if (role.compareTo(Role.CREATE) >= 0) {
      waits(member, pattern(member), lastBeforeExit(member), false);
    } else if (role.isRooted()) {
      rooted(member);
    } else if (members.hasSources(row)
        || role.isRegular()
        || role == Role.FROM_SOURCES && tellsSources) {
      needs(member, lastSource(member));
    } else {
      unsure(member);
    }
  }

  private void rooted(int member) {
    if (root == NOBODY) {
      calls.doubt(call(member));
    } else if (role == Role.REDUCE) {
      needs(member, member == root ? lastSource(member) : NOBODY);
    } else {
      boolean reached = remote.isEmpty() || remote.get(member) != remote.get(root);
      needs(member, reached && hasShare(member) ? root : NOBODY);
    }
  }

  private void scan(int[] processes) {
    int latest = NOBODY;
    for (int process : processes) {
      int member = instance.ofProcess(process);
      if (member != NOBODY && call(member) != Calls.NONE) {
        needs(member, latest);
      }
      latest = instance.later(latest, member);
    }
  }

  /** The member waits for another, and for a later one if the library evidently made it. */
  private void needs(int member, int needed) {
    waits(member, pattern(member), needed, origin == Origin.GUESSED);
    long enter = calls.enter(call(member));
    long since = needed == NOBODY ? enter : Math.max(enter, instance.enter(needed));
    if (origin != Origin.GUESSED
        && Math.min(leave(member), instance.enter(last)) - since >= Release.SHORTEST) {
      int later = lastBeforeExit(member);
      // A short stop after a long wait is more likely the member's wait for a core.
      if (isReleased(member, since, later) && instance.enter(later) - since > since - enter) {
        waits(member, role.isRooted() ? WaitPattern.LATE_MEMBER : pattern(member), later, false);
      }
    }
  }

  /** The trace does not say whom the member needs, but it was none that came after it left. */
  private void unsure(int member) {
    int latest = lastBeforeExit(member);
    waits(member, pattern(member), latest, !isReleased(member, calls.enter(call(member)), latest));
  }

  private boolean isReleased(int member, long since, int by) {
    // In an Alltoallv, a member's share is already the sum over its peers.
    double bytes = (double) mostBytes * (role == Role.FROM_SOURCES ? 1 : instance.size());
    return by != NOBODY && Release.isEvident(since, instance.enter(by), leave(member), bytes);
  }

  private int lastBeforeExit(int member) {
    return instance.enter(last) <= leave(member) ? last : instance.latestBy(leave(member));
  }

  private int lastSource(int member) {
    long row = instance.row(member);
    return members.hasSources(row)
        ? instance.latestOf(members.sources(row))
        : lastGivers[remote.isEmpty() || remote.get(member) ? 0 : 1];
  }

  private void findLastGivers() {
    // A tracer that gives no member any data does not know the sizes.
    uneven = uneven && instance.latest(this::hasShare) != NOBODY;
    boolean plain = !uneven && remote.isEmpty();
    lastGivers[0] = plain ? last : instance.latest(m -> !remote.get(m) && hasShare(m));
    lastGivers[1] = plain ? NOBODY : instance.latest(m -> remote.get(m) && hasShare(m));
  }

  private boolean hasShare(int member) {
    return !uneven || !members.is(instance.row(member), Members.EMPTY);
  }

  private void findRoot(int assumedRoot) {
    IntPredicate names = member -> members.root(instance.row(member)) == instance.process(member);
    if (take(instance.latest(names), Origin.RECORDED)) {
      return;
    }
    IntPredicate rootless = member -> members.root(instance.row(member)) == Members.NO_ROOT;
    if (!take(
        instance.latest(member -> rootless.test(member) && instance.process(member) == assumedRoot),
        Origin.ASSUMED)) {
      take(role == Role.BROADCAST ? guessSender() : guessCollector(), Origin.GUESSED);
    }
  }

  private boolean take(int member, Origin from) {
    root = member;
    origin = member == NOBODY ? Origin.NONE : from;
    return member != NOBODY;
  }

  /** The member that would make the waits longest, of those that could be a broadcast's root. */
  private int guessSender() {
    long firstLeave = Long.MAX_VALUE;
    for (int member = 0; member < instance.size(); member++) {
      firstLeave = Math.min(firstLeave, leave(member));
    }
    long limit = firstLeave;
    return instance.latest(member -> instance.enter(member) <= limit);
  }

  /** The same for a reduction. */
  private int guessCollector() {
    int first = NOBODY;
    for (int member = 0; member < instance.size(); member++) {
      if (leave(member) >= instance.enter(last) && (first == NOBODY || precedes(member, first))) {
        first = member;
      }
    }
    return first;
  }

  private boolean precedes(int one, int other) {
    return instance.enter(one) == instance.enter(other)
        ? instance.timeline(one) < instance.timeline(other)
        : instance.enter(one) < instance.enter(other);
  }

  private WaitPattern pattern(int member) {
    return switch (role) {
      case BARRIER -> WaitPattern.WAIT_AT_BARRIER;
      case BROADCAST, REDUCE ->
          (vague ? member == root : role == Role.REDUCE)
              ? WaitPattern.EARLY_REDUCE
              : WaitPattern.LATE_BROADCAST;
      case NEIGHBORS -> WaitPattern.WAIT_FOR_NEIGHBORS;
      case SCAN -> WaitPattern.EARLY_SCAN;
      case CREATE -> WaitPattern.WAIT_AT_CREATE;
      case FENCE -> WaitPattern.WAIT_AT_FENCE;
      case FILE -> WaitPattern.WAIT_AT_FILE;
      case FINALIZE -> WaitPattern.WAIT_AT_FINALIZE;
      default -> WaitPattern.WAIT_AT_NXN;
    };
  }

  private void waits(int member, WaitPattern pattern, int cause, boolean bound) {
    // Another thread may have waited for the request while this one still began it.
    boolean other = cause != NOBODY && cause != member;
    long time = other ? instance.enter(cause) : Long.MIN_VALUE;
    calls.waits(call(member), pattern, time, other ? instance.timeline(cause) : 0, bound);
  }

  private long call(int member) {
    return members.call(instance.row(member));
  }

  long leave(int member) {
    return call(member) == Calls.NONE ? Long.MAX_VALUE : calls.leave(call(member));
  }
}
