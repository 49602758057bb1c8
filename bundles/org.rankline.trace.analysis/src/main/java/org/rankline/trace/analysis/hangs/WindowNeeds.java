package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.rankline.trace.Awaited;
import org.rankline.trace.analysis.hangs.History.Target;
import org.rankline.trace.model.Gap;
import org.rankline.trace.mpi.MpiCall;

/** Finds who holds the lock, or owes the post or the completion, that a one-sided call needs. */
final class WindowNeeds {
  private static final int EVERY = -1;

  /** As the tag of an access: it asks for a shared lock. */
  private static final int SHARED = 1;

  private record Lock(RankEnd holder, int target, boolean exclusive) {}

  private record Wish(Target target, boolean shared) {}

  private final Job job;

  /** By window and target; under {@link #EVERY}, those on every target. */
  private final Map<Target, List<Lock>> locks = new HashMap<>();

  private final Map<Long, List<Lock>> byWindow = new HashMap<>();
  private final Map<Wish, Need> needs = new HashMap<>();
  private final Map<Long, String> names = new HashMap<>();

  WindowNeeds(Job job) {
    this.job = job;
    job.query.windows().forEach(window -> names.put(window.number(), window.name()));
    for (RankEnd rank : job.ranks) {
      rank.history.locks.forEach(
          (target, exclusive) -> {
            Lock lock = new Lock(rank, target.rank(), exclusive);
            // A library may return from MPI_Win_lock at once, and take the lock in a later call.
            if (rank.history.gapEnd != Gap.OPEN && !isStillTaking(rank, target)) {
              locks.computeIfAbsent(target, key -> new ArrayList<>()).add(lock);
              byWindow.computeIfAbsent(target.window(), key -> new ArrayList<>()).add(lock);
            }
          });
    }
  }

  private static boolean isStillTaking(RankEnd rank, Target lock) {
    return rank.calls.stream()
        .filter(call -> call.role != MpiCall.Role.LOCK)
        .flatMap(call -> call.operations.stream())
        .anyMatch(
            access ->
                access.kind() == Awaited.Kind.ACCESS
                    && access.communicator() == lock.window()
                    && (access.peer() == lock.rank() || lock.rank() == EVERY));
  }

  /** The group is that of an unfinished MPI_Win_start. */
  Need of(RankEnd rank, BlockedCall call, Awaited access, RankSet group) {
    long window = access.communicator();
    History own = rank.history;
    Target self = new Target(window, rank.process);
    if (call.role == MpiCall.Role.WINDOW_WAIT) {
      return owing(
          own.origins.getOrDefault(window, List.of()),
          origin ->
              origin.history.completes.getOrDefault(self, 0)
                  < own.posts.getOrDefault(new Target(window, origin.process), 0),
          "MPI_Win_complete on " + name(window));
    }
    boolean starting = call.role == MpiCall.Role.WINDOW_START;
    List<Integer> targets = starting ? group.stream().boxed().toList() : own.targets.get(window);
    if (targets != null) {
      return owing(
          access.peer() >= 0 && !starting ? List.of(access.peer()) : targets,
          target ->
              target.history.posts.getOrDefault(self, 0)
                  < own.starts.getOrDefault(new Target(window, target.process), 0)
                      + (starting ? 1 : 0),
          "MPI_Win_post on " + name(window));
    }
    if (access.peer() < EVERY) {
      return Need.UNKNOWN;
    }
    Target target = new Target(window, access.peer());
    boolean shared =
        access.peer() == EVERY || access.tag() == SHARED || !own.locks.getOrDefault(target, true);
    return needs.computeIfAbsent(new Wish(target, shared), this::holders);
  }

  private Need owing(List<Integer> group, Predicate<RankEnd> owes, String what) {
    RankSet ranks =
        RankSet.of(
            group.stream()
                .mapToInt(Integer::intValue)
                .filter(
                    process -> {
                      RankEnd rank = job.rank(process);
                      return rank != null
                          && rank.history.gapEnd == Long.MIN_VALUE
                          && owes.test(rank);
                    }));
    return ranks.isEmpty() ? Need.UNKNOWN : new Need(ranks, false, what, "");
  }

  private Need holders(Wish wish) {
    long window = wish.target().window();
    int target = wish.target().rank();
    List<Lock> held = new ArrayList<>();
    if (target == EVERY) {
      held.addAll(byWindow.getOrDefault(window, List.of()));
    } else {
      held.addAll(locks.getOrDefault(wish.target(), List.of()));
      held.addAll(locks.getOrDefault(new Target(window, EVERY), List.of()));
    }
    held.removeIf(lock -> wish.shared() && !lock.exclusive());
    if (held.isEmpty()) {
      return Need.UNKNOWN;
    }
    RankSet ranks = RankSet.of(held.stream().mapToInt(lock -> lock.holder().process));
    String lock = "a lock on " + (target == EVERY ? "" : "rank " + target + " in ") + name(window);
    String hint =
        "The lock is held by " + ranks.words() + ", which took it and never called MPI_Win_unlock";
    return new Need(ranks, false, lock, hint);
  }

  private String name(long window) {
    String name = names.getOrDefault(window, "");
    return "window " + (name.isEmpty() ? Long.toString(window) : name);
  }
}
