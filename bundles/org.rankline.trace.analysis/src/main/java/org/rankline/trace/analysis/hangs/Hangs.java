package org.rankline.trace.analysis.hangs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Ending;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Overview;

/** Diagnoses a run that did not finish. */
public final class Hangs {
  private final Job job;
  private final Places places;

  private Hangs(Job job) {
    this.job = job;
    places = new Places(job.query);
  }

  /**
   * Empty for a run that finished, of which no state is read.
   *
   * @throws java.util.concurrent.CancellationException if the progress says so
   */
  public static Optional<Hang> find(Query query, Progress progress) {
    EndReader reader = new EndReader(query, progress);
    List<RankEnd> ranks = reader.ranks();
    if (ranks.stream().noneMatch(reader::mayBeStuck)) {
      return Optional.empty();
    }
    Overview overview = query.overview();
    for (RankEnd rank : ranks) {
      rank.told = rank.ending.kind() != Ending.Kind.UNKNOWN || overview.has(Capability.OPEN_CALLS);
      if (overview.jobEnd().isPresent()) {
        rank.alive = rank.ending.time();
      }
      reader.read(rank);
    }
    if (ranks.stream()
        .allMatch(rank -> rank.hasFinalized() || !rank.told && rank.calls.isEmpty())) {
      return Optional.empty();
    }
    Deaths.mark(ranks);
    Job job = new Job(query, ranks);
    new Needs(job, reader).findAll();
    dateUnseen(ranks);
    return Optional.of(new Hangs(job).diagnose());
  }

  /** A rank whose last calls are not known has stood still only as long as others have waited. */
  private static void dateUnseen(List<RankEnd> ranks) {
    OptionalLong waited =
        ranks.stream().filter(RankEnd::waits).mapToLong(rank -> rank.calls.get(0).since).min();
    for (RankEnd rank : ranks) {
      if (rank.isUnseen()) {
        long since = waited.orElse(rank.alive.orElse(Long.MIN_VALUE));
        rank.history.lastCall = Math.max(rank.history.lastCall, since);
      }
    }
  }

  private Hang diagnose() {
    Release release =
        new Release(
            job,
            rank ->
                !rank.hasFinalized()
                    && (rank.died || !rank.told || !rank.isHeld() || !rank.isSettled()));
    List<Integer> cycle = release.cycle();
    RankSet dead = those(rank -> rank.died);
    if (!dead.isEmpty()) {
      return hang(Hang.Kind.DIED, dead, cycle, rank -> true);
    }
    if (!cycle.isEmpty()) {
      RankSet members = RankSet.of(cycle.stream().mapToInt(Integer::intValue));
      List<RankSet> missed =
          job.ranks.stream()
              .filter(rank -> members.contains(rank.process) && !rank.isFinalizing())
              .flatMap(RankEnd::unmet)
              .map(need -> need.ranks)
              .distinct()
              .toList();
      RankSet leaving =
          those(
              rank ->
                  rank.isFinalizing()
                      && (members.contains(rank.process)
                          || missed.stream().anyMatch(set -> set.contains(rank.process))));
      boolean left = leaving.stream().anyMatch(members::contains);
      return hang(Hang.Kind.DEADLOCK, left ? leaving : members, cycle, RankEnd::waits);
    }
    RankSet behind = release.awaitedBy(RankEnd::waits);
    RankSet absent = those(rank -> rank.hasFinalized() && behind.contains(rank.process));
    absent = absent.isEmpty() ? absent() : absent;
    if (!absent.isEmpty()) {
      return hang(Hang.Kind.ABSENT, absent, cycle, rank -> rank.waits() && rank.isSettled());
    }
    boolean moving = job.ranks.stream().anyMatch(rank -> !rank.hasFinalized() && !rank.isSilent());
    return hang(
        moving ? Hang.Kind.PROGRESSING : Hang.Kind.UNKNOWN, RankSet.NONE, cycle, rank -> true);
  }

  /** The ranks that others wait for, and that stand still without waiting for anybody. */
  private RankSet absent() {
    Predicate<RankEnd> still =
        rank ->
            rank.told
                && !rank.isHeld()
                && rank.isSilent()
                && (rank.alive.isPresent() || rank.calls.isEmpty());
    Release release =
        new Release(
            job,
            rank ->
                !rank.hasFinalized()
                    && !still.test(rank)
                    && (!rank.told || !rank.isHeld() || !rank.isSettled()));
    RankSet behind = release.awaitedBy(RankEnd::waits);
    return those(rank -> behind.contains(rank.process) && still.test(rank));
  }

  private RankSet those(Predicate<RankEnd> test) {
    return RankSet.of(job.ranks.stream().filter(test).mapToInt(rank -> rank.process));
  }

  private Hang hang(
      Hang.Kind kind, RankSet suspects, List<Integer> cycle, Predicate<RankEnd> involved) {
    List<RankEnd> front = job.ranks.stream().filter(it -> suspects.contains(it.process)).toList();
    // Without the job's end, a rank outside MPI may have been there for just a moment.
    boolean proven =
        kind != Hang.Kind.ABSENT
            || front.stream().allMatch(rank -> rank.hasFinalized() || rank.alive.isPresent());
    Grouping grouping = new Grouping(job, places, suspects, cycle);
    List<Hang.Group> groups = grouping.groups();
    List<Hang.Stack> stacks = grouping.stacks(groups);
    Verdict verdict = new Verdict(job, groups, front, cycle, proven, places.code(front));
    List<RankEnd> stuck =
        job.ranks.stream().filter(rank -> !rank.calls.isEmpty() && involved.test(rank)).toList();
    return new Hang(
        kind,
        verdict.text(kind),
        verdict.advice(kind),
        places.of(front, stuck.isEmpty() && front.isEmpty() ? job.ranks : stuck),
        proven ? suspects : RankSet.NONE,
        cycle,
        grouping.ranks(),
        groups,
        stacks,
        stacks.isEmpty() ? null : stacks.get(0).code());
  }
}
