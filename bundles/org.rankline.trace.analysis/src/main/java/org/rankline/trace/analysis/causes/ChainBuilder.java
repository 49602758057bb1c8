package org.rankline.trace.analysis.causes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.analysis.waits.Wait;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.model.TimeRange;

/** Puts together the chain of one delay. */
final class ChainBuilder {
  private static final int MOST_STEPS = 64;
  private static final int MOST_WAITS_LOOKED_AT = 1 << 20;

  /** A wait is not in the chain unless this part of it is the delay's. */
  private static final double MEMBER = 0.25;

  /** Nor is one that is shorter than this part of the first. */
  private static final double VISIBLE = 0.02;

  /** A wait that brings this part of one in the chain belongs to the chain too. */
  private static final double SOURCE = 0.1;

  private static final int DEEPEST = 8;

  /** A wait of the chain, and its position among the steps; -1 if it is left out. */
  private record Member(long number, int step) {}

  private final Activities activities;
  private final Waits waits;
  private final Delays at;
  private final IntPredicate blamed;
  private final long position;
  private final long since;

  /** The wait that is directly for the work. */
  private final Wait wait;

  private final List<Chain.Step> steps = new ArrayList<>();
  private final Map<Integer, Member> longestByTimeline = new HashMap<>();

  /** By number, the position among the steps of each wait that was added; -1 if left out. */
  private final Map<Long, Integer> added = new HashMap<>();

  /** The positions among the delays of the waits that are steps. */
  private final List<Long> shown = new ArrayList<>();

  private int omitted;

  /**
   * Begins with a row of waits, each for the one before it.
   *
   * @param at on the first of them, which is for these activities of its cause
   * @param trail their positions
   */
  ChainBuilder(Activities activities, Delays at, IntPredicate blamed, List<Long> trail) {
    this.activities = activities;
    this.at = at;
    this.blamed = blamed;
    waits = at.waits;
    position = at.position();
    since = at.since();
    wait = waits.get(at.timeline(), at.number());
    int largest = Activities.COMPUTATION;
    double most = 0;
    for (int i = 0; i < at.shares(); i++) {
      if (blamed.test(at.activity(i)) && at.share(i) > most) {
        most = at.share(i);
        largest = at.activity(i);
      }
    }
    steps.add(work(largest, Math.round(most * wait.length())));
    // Of a very long row, the middle is left out.
    omitted = Math.max(0, trail.size() - (MOST_STEPS - 1));
    for (int i = 0; i < trail.size(); i += i == MOST_STEPS / 2 ? omitted + 1 : 1) {
      at.moveTo(trail.get(i));
      add(steps.size() - 1);
    }
  }

  /** With the way to the farthest victim first. */
  Chain chain() {
    for (int i = 0; i < shown.size(); i++) {
      addSources(shown.get(i), 0);
    }
    int[] depths = new int[steps.size()];
    BitSet relays = new BitSet();
    int farthest = 0;
    for (int i = 1; i < depths.length; i++) {
      relays.set(steps.get(i).awaited());
      depths[i] = depths[steps.get(i).awaited()] + 1;
      farthest = depths[i] > depths[farthest] ? i : farthest;
    }
    List<Integer> order = new ArrayList<>();
    for (int i = farthest; i >= 0; i = steps.get(i).awaited()) {
      order.add(0, i);
    }
    IntStream.range(0, depths.length).filter(i -> !order.contains(i)).forEach(order::add);
    List<Chain.Step> sorted = new ArrayList<>();
    for (int i : order) {
      Chain.Step step = steps.get(i);
      sorted.add(
          new Chain.Step(
              i > 0 && relays.get(i) ? Chain.Part.RELAY : step.part(),
              step.timeline(),
              step.from(),
              step.to(),
              step.nanos(),
              step.name(),
              order.indexOf(step.awaited()),
              step.code()));
    }
    return new Chain(List.copyOf(sorted), omitted);
  }

  /** The activity's longest stretch if that holds half of the excess, or else all of them. */
  private Chain.Step work(int sought, long excess) {
    long[] longest = {wait.enter(), wait.enter()};
    long[] hull = {wait.enter(), wait.until()};
    activities.scan(
        wait.cause(),
        new TimeRange(since, wait.until()),
        (from, to, activity) -> {
          if (activity == sought) {
            hull[0] = longest[0] == longest[1] ? from : hull[0];
            hull[1] = to;
            if (to - from > longest[1] - longest[0]) {
              longest[0] = from;
              longest[1] = to;
            }
          }
        });
    long[] drawn = longest[1] - longest[0] > excess / 2 ? longest : hull;
    String name = activities.name(sought);
    return new Chain.Step(
        Chain.Part.WORK, wait.cause(), drawn[0], drawn[1], excess, name, -1, null);
  }

  /** Adds all other waits that follow from the work. */
  void spread() {
    Chain.Step work = steps.get(0);
    long middle = work.from() + (work.to() - work.from()) / 2;
    // A relay does the others' work before it passes the delay on, which may take a few steps.
    long patience = 2 * (wait.until() - since);
    long last = wait.until();
    boolean more = at.moveTo(at.endingBy(middle) - 1);
    for (int seen = 0; more && seen < MOST_WAITS_LOOKED_AT; seen++, more = at.later()) {
      long number = at.number();
      if (waits.enter(number) - last > patience) {
        return;
      }
      if (at.position() == position || waits.length(number) < VISIBLE * wait.length()) {
        continue;
      }
      boolean direct =
          waits.cause(number) == work.timeline()
              && at.since() <= middle
              && at.shareOf(blamed) >= MEMBER;
      Member relay = direct ? null : relay();
      if (direct || relay != null) {
        add(relay == null ? 0 : relay.step());
        last = Math.max(last, waits.until(number));
      }
    }
  }

  /**
   * A relay may wait for the same work several times before it lets another go on. This adds those
   * waits and their work, so that no wait of the chain is longer than its cause explains.
   *
   * @return a step that the wait at this position is passed on to, or -1
   */
  private int addSources(long of, int depth) {
    int source = -1;
    at.moveTo(of);
    for (int i = 0; i < at.relays() && depth < DEEPEST; i++) {
      double rate = at.relayRate(i);
      long to = at.relayTo(i);
      for (long number = Math.max(at.relayFrom(i), to - MOST_STEPS); number < to; number++) {
        if (!added.containsKey(number)
            && steps.size() < MOST_STEPS
            && rate * waits.length(number) >= SOURCE) {
          addSource(number, depth);
        }
        source = Math.max(source, added.getOrDefault(number, -1));
      }
      at.moveTo(of);
    }
    return source;
  }

  private void addSource(long number, int depth) {
    at.moveToWait(number);
    added.put(number, -1);
    Chain.Step work = steps.get(0);
    double share = waits.cause(number) == work.timeline() ? at.shareOf(blamed) : 0;
    if (share < MEMBER) {
      int source = addSources(at.position(), depth + 1);
      if (source >= 0) {
        add(source);
      }
      return;
    }
    long excess = Math.round(share * waits.length(number));
    long from = Math.min(work.from(), waits.until(number) - excess);
    long to = Math.max(work.to(), waits.until(number));
    // Work that is shown already does not count twice.
    long nanos = work.nanos() + Math.min(excess, to - from - (work.to() - work.from()));
    steps.set(
        0, new Chain.Step(work.part(), work.timeline(), from, to, nanos, work.name(), -1, null));
    add(0);
  }

  private @Nullable Member relay() {
    for (int i = 0; i < at.relays(); i++) {
      Member member = longestByTimeline.get(at.relayTimeline(i));
      if (member != null
          && member.number() >= at.relayFrom(i)
          && member.number() < at.relayTo(i)
          && at.relayRate(i) * waits.length(member.number()) >= MEMBER) {
        return member;
      }
    }
    return null;
  }

  private void add(int awaited) {
    long number = at.number();
    boolean fits = awaited >= 0 && steps.size() < MOST_STEPS;
    longestByTimeline.merge(
        at.timeline(),
        new Member(number, fits ? steps.size() : -1),
        (old, next) -> waits.length(old.number()) > waits.length(number) ? old : next);
    added.put(number, fits ? steps.size() : -1);
    if (!fits) {
      omitted++;
      return;
    }
    shown.add(at.position());
    String call = activities.name(Activities.of(waits.category(number)));
    steps.add(
        new Chain.Step(
            Chain.Part.VICTIM,
            at.timeline(),
            waits.enter(number),
            waits.until(number),
            waits.length(number),
            call,
            awaited,
            waits.stacks.place(waits.site(number))));
  }
}
