package org.rankline.trace.analysis.hangs;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.rankline.trace.Ending;

/** Tells the ranks that ended the job from those that the launcher ended afterwards. */
public final class Deaths {
  /** By number, as on Linux, where ranks are recorded. */
  private static final List<String> SIGNALS =
      List.of(
          ("HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT"
                  + " STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS")
              .split(" "));

  /** Those with which terminals, launchers and schedulers end a whole job. */
  private static final Set<Integer> STOPS = Set.of(1, 2, 3, 9, 15);

  private static final Set<Integer> FAULTS = Set.of(4, 5, 6, 7, 8, 11, 31);

  /** Ranks that a launcher ends together are last seen within this time of each other. */
  private static final long TOGETHER = 500_000_000;

  private Deaths() {}

  /** Marks the first rank to die, and those that died in the same way. */
  static void mark(List<RankEnd> ranks) {
    List<RankEnd> ended =
        ranks.stream()
            .filter(rank -> isOver(rank.ending))
            .sorted(Comparator.comparingLong(Deaths::time))
            .toList();
    List<RankEnd> early = early(ranks, ended);
    if (!early.isEmpty() && early.stream().noneMatch(rank -> isOwn(rank.ending))) {
      early.forEach(rank -> rank.died = true);
      return;
    }
    // A rank without a record of its end was last seen a little before that, so it has no turn.
    Ending first =
        ended.stream().map(rank -> rank.ending).filter(Ending::hasEnded).findFirst().orElse(null);
    if (first == null) {
      return;
    }
    List<RankEnd> alike =
        ended.stream().filter(rank -> rank.ending.at(0).equals(first.at(0))).toList();
    boolean singledOut =
        first.kind() == Ending.Kind.SIGNALLED
            && !STOPS.contains(first.code())
            && alike.size() < ranks.size();
    if (isOwn(first) || singledOut) {
      alike.forEach(rank -> rank.died = true);
    }
  }

  /** The few that were gone well before the rest; otherwise none. */
  private static List<RankEnd> early(List<RankEnd> ranks, List<RankEnd> ended) {
    if (ended.isEmpty() || ended.get(0).alive.isEmpty()) {
      return List.of();
    }
    long until = time(ended.get(0)) + TOGETHER;
    List<RankEnd> early = ended.stream().filter(rank -> time(rank) <= until).toList();
    long later = ranks.stream().filter(rank -> rank.alive.orElse(until) > until).count();
    boolean vanished = early.stream().noneMatch(rank -> rank.ending.hasEnded());
    return later >= early.size() || vanished && later > 0 ? early : List.of();
  }

  private static boolean isOver(Ending ending) {
    return ending.kind() == Ending.Kind.CUT_SHORT
        || ending.hasEnded() && ending.kind() != Ending.Kind.FINISHED;
  }

  private static long time(RankEnd rank) {
    return rank.ending.time().orElse(Long.MAX_VALUE - TOGETHER);
  }

  /** Whether the rank ended of itself, by a fault, an abort or an exit. */
  public static boolean isOwn(Ending ending) {
    return switch (ending.kind()) {
      case ABORTED, EXITED -> ending.origin() != Ending.Origin.OUTSIDE;
      case SIGNALLED ->
          ending.origin().isOwn()
              || ending.origin() == Ending.Origin.UNKNOWN && FAULTS.contains(ending.code());
      default -> false;
    };
  }

  /** Such as "SIGSEGV (signal 11)". */
  public static String signal(int number) {
    return number >= 1 && number <= SIGNALS.size()
        ? "SIG" + SIGNALS.get(number - 1) + " (signal " + number + ")"
        : "signal " + number;
  }

  /** Such as "died of SIGSEGV (signal 11)". */
  static String words(Ending ending) {
    return switch (ending.kind()) {
      case ABORTED -> "called MPI_Abort with code " + ending.code();
      case EXITED -> "exited with status " + ending.code() + " without MPI_Finalize";
      case SIGNALLED ->
          "died of " + signal(ending.code()) + (overflowed(ending) ? " from a stack overflow" : "");
      default -> "vanished";
    };
  }

  private static boolean overflowed(Ending ending) {
    return ending.origin() == Ending.Origin.STACK_OVERFLOW;
  }

  static String advice(Ending ending, boolean hasStack) {
    if (overflowed(ending)) {
      return "Look for an endless recursion or a large local array, or raise the limit (ulimit -s).";
    }
    if (hasStack && ending.kind() == Ending.Kind.SIGNALLED && isOwn(ending)) {
      return "Its stack shows where it failed. If that line looks right, look at the data that it was given.";
    }
    return switch (ending.kind()) {
      case ABORTED -> "The program's own output should say why it gave up.";
      case EXITED -> "Every path out of the program must call MPI_Finalize, or else MPI_Abort.";
      case SIGNALLED ->
          isOwn(ending)
              ? "Look at what it did after its last MPI call. A core file or a debugger names the"
                  + " line."
              : "The signal came from another process, or from a limit of the system.";
      default ->
          "Only SIGKILL, _exit or the loss of a host leaves no record. Most often the memory ran"
              + " out: see the scheduler's or the kernel's log.";
    };
  }
}
