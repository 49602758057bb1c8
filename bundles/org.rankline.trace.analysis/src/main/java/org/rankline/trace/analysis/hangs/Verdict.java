package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.Ending;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.hangs.Hang.Group;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.mpi.MpiCall;

/** Puts a diagnosis into words. */
final class Verdict {
  private static final int MOST_GROUPS = 4;
  private static final long NOTABLE_WAIT = 1_000_000_000;

  private static final String LEFT_EARLY =
      " left out a call that the others make, or they make one too many. Look in its output for an"
          + " error: mpi4py, for one, finalizes after an uncaught exception.";
  private static final String KILLED_TOGETHER =
      " If you did not stop it, see the launcher's output: it may end all ranks at once"
          + " when one is killed, as for lack of memory.";

  private final Job job;
  private final List<Group> groups;
  private final List<RankEnd> suspects;
  private final List<Integer> cycle;
  private final boolean proven;

  /** Where all suspects stand, if that is known. */
  private final @Nullable CodePlace code;

  Verdict(
      Job job,
      List<Group> groups,
      List<RankEnd> suspects,
      List<Integer> cycle,
      boolean proven,
      @Nullable CodePlace code) {
    this.code = code;
    this.job = job;
    this.groups = groups;
    this.suspects = suspects;
    this.cycle = cycle;
    this.proven = proven;
  }

  String text(Hang.Kind kind) {
    String text =
        switch (kind) {
          case DIED -> died();
          case DEADLOCK -> deadlock();
          case ABSENT -> absent();
          case UNKNOWN -> unknown();
          case PROGRESSING -> progressing();
        };
    Optional<String> hint =
        kind == Hang.Kind.DEADLOCK || kind == Hang.Kind.ABSENT ? hint() : Optional.empty();
    return Phrases.capitalized(text) + hint.map(words -> ". " + words).orElse("");
  }

  /** Of a suspect, or of one that waits for a suspect. */
  private Optional<String> hint() {
    RankSet ranks = ranks(suspects);
    return Stream.concat(
            suspects.stream().flatMap(RankEnd::unmet).filter(need -> !need.hint.isEmpty()),
            job.ranks.stream()
                .flatMap(RankEnd::unmet)
                .filter(need -> !need.hint.isEmpty())
                .distinct()
                .filter(need -> need.any || need.ranks.stream().anyMatch(ranks::contains)))
        .map(need -> need.hint)
        .findFirst();
  }

  private static RankSet ranks(List<RankEnd> ranks) {
    return RankSet.of(ranks.stream().mapToInt(rank -> rank.process));
  }

  private String died() {
    RankEnd first = suspects.get(0);
    RankSet dead = ranks(suspects);
    boolean chosen =
        first.ending.kind() == Ending.Kind.ABORTED
            || first.ending.kind() == Ending.Kind.EXITED && first.calls.isEmpty();
    String where;
    if (chosen) {
      where = CallSite.where(code);
    } else if (code != null && (first.calls.isEmpty() || first.faultedOutside)) {
      where = inFunction();
    } else if (areInOneCall()) {
      where =
          first
              .call()
              .map(call -> " in " + call.name + CallSite.where(code))
              .orElse(" outside MPI");
    } else {
      where = "";
    }
    List<Group> waiting = waitingForSuspects();
    return dead.words()
        + " "
        + Deaths.words(first.ending)
        + where
        + (waiting.isEmpty() ? "" : ". " + Phrases.capitalized(clauses(waiting)));
  }

  private String inFunction() {
    return code == null ? "" : " in " + code;
  }

  /** Whether all suspects are in the same call, or all in none. */
  private boolean areInOneCall() {
    return suspects.stream().map(rank -> rank.call().map(call -> call.name)).distinct().count()
        == 1;
  }

  private List<Group> waitingForSuspects() {
    return groups.stream()
        .filter(group -> group.awaited().stream().anyMatch(at -> groups.get(at).blamed()))
        .toList();
  }

  private String deadlock() {
    List<Group> members = new ArrayList<>();
    for (int process : cycle) {
      groups.stream()
          .filter(group -> group.ranks().contains(process))
          .filter(group -> members.stream().noneMatch(member -> member == group))
          .findFirst()
          .ifPresent(members::add);
    }
    List<RankEnd> leaving = suspects.stream().filter(RankEnd::isFinalizing).toList();
    if (!leaving.isEmpty()) {
      Predicate<Group> left =
          group -> leaving.stream().anyMatch(rank -> group.ranks().contains(rank.process));
      RankSet ranks = ranks(leaving);
      return "deadlock: %s %s in MPI_Finalize, but %s"
          .formatted(
              ranks.words(),
              ranks.verb("is already", "are already"),
              clauses(members.stream().filter(left.negate()).toList()));
    }
    RankSet behind =
        RankSet.of(
            job.ranks.stream()
                .filter(RankEnd::waits)
                .mapToInt(rank -> rank.process)
                .filter(rank -> members.stream().noneMatch(it -> it.ranks().contains(rank))));
    return "deadlock: "
        + clauses(members)
        + (behind.isEmpty()
            ? ""
            : ". " + Phrases.capitalized(behind.words()) + behind.verb(" waits", " wait") + " too");
  }

  private String absent() {
    RankSet ranks = ranks(suspects);
    RankEnd first = suspects.get(0);
    String waiting = clauses(waitingForSuspects());
    if (first.hasFinalized()) {
      return ranks.words() + ranks.verb(" has", " have") + " finalized, but " + waiting;
    } else if (!proven) {
      return "the trace ends with "
          + ranks.words()
          + " not in MPI. "
          + Phrases.capitalized(waiting);
    }
    String state;
    if (suspects.stream().allMatch(rank -> rank.calls.isEmpty())) {
      state =
          ranks.verb(" is", " are") + " not in MPI" + (code == null ? "" : " but" + inFunction());
    } else if (suspects.stream().allMatch(RankEnd::hasFreeThread)) {
      state = ranks.verb(" has", " have") + " a thread that is not in MPI";
    } else if (areInOneCall()) {
      state =
          ranks.verb(" does", " do")
              + " not return from "
              + first.calls.get(0).name
              + CallSite.where(code);
    } else {
      state = " make no progress";
    }
    String since = ranks.verb(", and its", ", and their") + " last call was ";
    String quiet =
        suspects.stream().allMatch(rank -> rank.calls.isEmpty()) ? quietFor(suspects, since) : "";
    return ranks.words()
        + state
        + (quiet.isEmpty() ? "" : quiet + " before the end")
        + ". "
        + Phrases.capitalized(waiting);
  }

  /** How long all of them have stood still, after these words; empty if that is not known. */
  private static String quietFor(List<RankEnd> ranks, String words) {
    boolean known =
        ranks.stream()
            .allMatch(
                rank ->
                    rank.alive.isPresent()
                        && rank.quietSince() != Long.MIN_VALUE
                        && !rank.isUnseen());
    return ranks.stream()
        .filter(rank -> known)
        .map(rank -> rank.alive.orElseThrow() - rank.quietSince())
        .min(Comparator.naturalOrder())
        .map(quiet -> words + Times.duration(quiet))
        .orElse("");
  }

  private String unknown() {
    List<Group> inside = groups.stream().filter(group -> group.call() != null).toList();
    List<RankEnd> alive = job.ranks.stream().filter(rank -> !rank.hasFinalized()).toList();
    String quiet = quietFor(alive, ". No MPI call has ended in the last ");
    if (inside.isEmpty()) {
      return "the trace ends with " + ranks(alive).words() + " before MPI_Finalize" + quiet;
    }
    return "the trace ends with "
        + inside.stream().limit(MOST_GROUPS).map(Group::describe).collect(Collectors.joining("; "))
        + (inside.size() > MOST_GROUPS ? "; and more" : "")
        + quiet;
  }

  private String progressing() {
    boolean unseen = job.ranks.stream().allMatch(rank -> rank.isUnseen() && rank.calls.isEmpty());
    if (!job.query.overview().facts().complete()) {
      return "the job is still running" + (unseen ? "" : ", and making progress") + longestWait();
    }
    return "the job was stopped"
        + job.ranks.stream()
            .filter(rank -> rank.ending.kind() == Ending.Kind.SIGNALLED)
            .findFirst()
            .map(rank -> " by " + Deaths.signal(rank.ending.code()))
            .orElse("")
        + (unseen ? " while no rank was in MPI" : " while it was making progress")
        + longestWait();
  }

  /** A sentence on the call that has lasted longest, if a user might take it for a hang. */
  private String longestWait() {
    ToLongFunction<RankEnd> length = rank -> rank.alive.orElse(0) - rank.calls.get(0).since;
    return job.ranks.stream()
        .filter(rank -> rank.alive.isPresent() && !rank.calls.isEmpty())
        .max(Comparator.comparingLong(length))
        .filter(rank -> length.applyAsLong(rank) >= NOTABLE_WAIT)
        .map(
            rank ->
                ". The longest open call, %s of rank %d, has lasted %s"
                    .formatted(
                        rank.calls.get(0).name,
                        rank.process,
                        Times.duration(length.applyAsLong(rank))))
        .orElse("");
  }

  /** Such as "rank 0 waits in MPI_Recv for rank 1 (tag 5, MPI_COMM_WORLD), and rank 1 ...". */
  private static String clauses(List<Group> groups) {
    List<String> clauses = new ArrayList<>();
    for (Group group : groups.subList(0, Math.min(MOST_GROUPS, groups.size()))) {
      RankSet ranks = group.ranks();
      clauses.add(
          ranks.words()
              + (group.isRelative() ? " each" : "")
              + (group.isPolling()
                  ? ranks.verb(" polls with ", " poll with ")
                  : ranks.verb(" waits in ", " wait in "))
              + group.call()
              + CallSite.where(group.code())
              + " for "
              + group.waitsFor());
    }
    if (groups.size() > MOST_GROUPS) {
      clauses.add("so on");
    }
    int last = clauses.size() - 1;
    return last <= 0
        ? String.join("", clauses)
        : String.join(", ", clauses.subList(0, last)) + ", and " + clauses.get(last);
  }

  String advice(Hang.Kind kind) {
    return switch (kind) {
      case DIED -> Deaths.advice(suspects.get(0).ending, suspects.get(0).stack != 0);
      case DEADLOCK -> deadlockAdvice();
      case ABSENT -> {
        if (suspects.get(0).hasFinalized()) {
          yield "It" + LEFT_EARLY;
        }
        boolean killed =
            job.query.overview().facts().complete()
                && job.ranks.stream().allMatch(rank -> rank.ending.kind() == Ending.Kind.CUT_SHORT);
        yield proven
            ? (suspects.get(0).stack == 0
                    ? "Look at what it does after its last MPI call"
                    : "Look along its stack for what holds it")
                + ": an endless loop, a lock, blocked"
                + " input, or just far more work than before."
                + (killed ? " The job was killed." + KILLED_TOGETHER : "")
            : "The trace does not say how long that lasted. It may have hung or crashed there, or"
                + " the job was just stopped.";
      }
      case UNKNOWN ->
          job.ranks.stream().allMatch(rank -> rank.alive.isEmpty())
              ? "The run hung, crashed or was stopped there, or its trace is cut off."
              : "The trace shows no rank that holds up another. If ranks are in MPI, check that"
                  + " their counts and types agree, and the network.";
      case PROGRESSING -> progressAdvice();
    };
  }

  private String deadlockAdvice() {
    List<BlockedCall> calls = suspects.stream().flatMap(rank -> rank.calls.stream()).toList();
    if (hint().isPresent()) {
      return "Correct that first: these calls cannot complete each other as they are.";
    } else if (suspects.stream().anyMatch(RankEnd::isFinalizing)) {
      return "A rank" + LEFT_EARLY;
    } else if (calls.stream().allMatch(call -> call.role == MpiCall.Role.SEND)) {
      return "A send may block until its receive is posted. Use MPI_Sendrecv, or post MPI_Irecv"
          + " before sending.";
    }
    return "Each waits for something that the next would only do afterwards. Check that no call is"
        + " missing or one too many. Otherwise change their order on one rank"
        + (calls.stream().anyMatch(call -> call.polling)
            ? ", or end a polling loop in another way."
            : ", or use non-blocking calls.");
  }

  private String progressAdvice() {
    if (!job.query.overview().facts().complete()) {
      return "Nothing shows a hang. The results cover the run so far.";
    }
    return "Nothing shows a hang. The results cover the run up to there."
        + (job.ranks.stream().noneMatch(rank -> rank.ending.kind() == Ending.Kind.SIGNALLED)
            ? KILLED_TOGETHER
            : "");
  }
}
