package org.rankline.trace.analysis.findings;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.analysis.waits.WaitTotals.Share;
import org.rankline.trace.analysis.waits.WaitTotals.Total;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Says that one sum of waits only follows from another: for most of their time, the rank that they
 * wait for is itself in a wait of the other.
 *
 * @param causes for whom it waits there, the longest first
 */
record KnockOn(Total source, List<Share> causes) {
  private static final int CHECK_EVERY = 1 << 12;

  /** Looks for its source among totals that are by call. */
  static Optional<KnockOn> of(
      Total total,
      List<Total> among,
      Overview overview,
      Waits waits,
      TimeRange run,
      Progress progress) {
    for (Total source : among) {
      if (source != total && couldHoldUp(source, total)) {
        List<Share> causes = overlap(total, source, overview, waits, run, progress);
        if (Blame.sum(causes) >= Blame.MOST * total.nanos()) {
          return Optional.of(new KnockOn(source, causes));
        }
      }
    }
    return Optional.empty();
  }

  /** Spares the pass over all waits, unless the one's causes are the other's victims. */
  private static boolean couldHoldUp(Total source, Total total) {
    Map<Integer, Long> suffered = new HashMap<>();
    source.victims().forEach(victim -> suffered.put(victim.process(), victim.nanos()));
    int others = total.victims().size();
    long most = 0;
    for (Share cause : total.causes()) {
      most +=
          (long) Math.min(cause.nanos(), 1.0 * others * suffered.getOrDefault(cause.process(), 0L));
    }
    return most >= Blame.MOST * total.nanos();
  }

  private static List<Share> overlap(
      Total total, Total source, Overview overview, Waits waits, TimeRange run, Progress progress) {
    Map<Integer, long[]> byCause = new HashMap<>();
    long[] seen = {0};
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      waits.forEach(
          timeline,
          run,
          (wait, time) -> {
            if (seen[0]++ % CHECK_EVERY == 0) {
              progress.checkCancelled();
            }
            if (isOf(total, wait)) {
              long from = Math.max(run.from(), wait.enter());
              waits.forEach(
                  wait.cause(),
                  new TimeRange(from, from + time),
                  (earlier, shared) -> {
                    if (isOf(source, earlier)) {
                      int cause = overview.timelines().get(earlier.cause()).process();
                      byCause.computeIfAbsent(cause, key -> new long[1])[0] += shared;
                    }
                  });
            }
          });
    }
    return WaitTotals.shares(byCause, Integer.MAX_VALUE);
  }

  private static boolean isOf(Total total, Wait wait) {
    WaitTotals.Key key = total.key();
    return wait.pattern() == key.pattern()
        && wait.category() == key.category()
        && wait.atMost() == key.atMost();
  }
}
