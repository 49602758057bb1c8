package org.rankline.trace.analysis.causes;

import java.util.Arrays;
import org.rankline.trace.analysis.waits.Waits;

/**
 * Finds where the waits before a wait lead back to its own victim, as in a token ring. The victim
 * and its cause synchronised there, through the ranks between them. Ask for the latest wait first.
 */
final class Echoes {
  /** So many steps are always tried, and each question earns as many for longer searches. */
  private static final int STEPS = 4;

  private final Waits waits;
  private final LatestFirst order;

  // By timeline, a wait that is yet to be asked about, and how far its way back is already known.
  private final long[] heads;
  private final long[] tails;
  private long budget;

  Echoes(Waits waits, LatestFirst order, int timelines) {
    this.order = order;
    this.waits = waits;
    heads = new long[timelines];
    tails = new long[timelines];
    Arrays.fill(heads, -1);
    budget = (long) STEPS * timelines;
  }

  /** When the victim released the chain of waits that ends in this one, if later than since. */
  long since(int victim, long wait, long since) {
    budget += STEPS;
    long first = before(wait);
    long at = first;
    boolean hinted = heads[victim] == wait;
    for (int step = 0; at >= 0 && waits.until(at) > since; step++) {
      if (waits.cause(at) == victim) {
        heads[waits.cause(wait)] = first;
        tails[waits.cause(wait)] = at;
        return Math.min(waits.enter(wait), waits.until(at));
      } else if (step == STEPS && !hinted && budget < 0 || step > STEPS + heads.length) {
        break;
      }
      budget -= step > STEPS ? 1 : 0;
      boolean known = step == STEPS && hinted && waits.until(tails[victim]) < waits.until(at);
      at = known ? tails[victim] : before(at);
    }
    return since;
  }

  /** The last wait of this one's cause that had ended by then; -1 if there is none. */
  private long before(long wait) {
    int cause = waits.cause(wait);
    long next = waits.firstEndingAfter(cause, waits.until(wait), order.end(cause));
    return next > waits.first(cause) ? next - 1 : -1;
  }
}
