package org.rankline.trace.analysis.findings;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.causes.Activities;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.code.CallSite;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * Finds sends and receives that stand still because the rank at the message's other end has begun
 * its part, and then computes without calling MPI. It judges by the calls open at sample instants.
 */
final class Stalls {
  private static final Set<Role> TRANSFERS =
      EnumSet.of(Role.SEND, Role.RECEIVE, Role.EXCHANGE, Role.WAIT_ONE, Role.WAIT_MANY);
  private static final int SAMPLES = 4096;
  private static final int LEAST_SAMPLES_EACH = 16;
  private static final int MOST_SAMPLES_EACH = 256;

  /** Steps of this part of the span keep to no program's rhythm. */
  private static final double GOLDEN = 0.6180339887498949;

  private static final long LEAST_NANOS = 100_000;

  /** The other rank is outside MPI for this part of the call, and so many of the calls are such. */
  private static final double MOST = 0.75;

  /** A call, and when its measured wait was over. */
  private static final class Sample {
    final Drawable call;
    final long from;
    int hits;

    /** The call with which the other rank came back to MPI; null unless this one stalled. */
    @Nullable Drawable release;

    Sample(Drawable call, long from) {
      this.call = call;
      this.from = from;
    }

    long length() {
      return call.end() - from;
    }
  }

  private final Scope scope;
  private final Roles roles;

  /** By timeline, and by their middles. */
  private final Map<Integer, TreeMap<Long, Sample>> samples = new TreeMap<>();

  private int hits;

  private Stalls(Scope scope) {
    this.scope = scope;
    roles = new Roles(scope.overview());
  }

  /**
   * Explains these timelines' time in a call, if it is mostly such stalls.
   *
   * @param cost that time, over all ranks
   * @param part that of the span, on each of these timelines
   */
  static Optional<Finding> finding(
      Scope scope, int category, int[] timelines, long cost, double part) {
    Stalls stalls = new Stalls(scope);
    if (!TRANSFERS.contains(stalls.roles.of(category))) {
      return Optional.empty();
    }
    int each =
        Math.max(LEAST_SAMPLES_EACH, Math.min(MOST_SAMPLES_EACH, SAMPLES / timelines.length));
    Arrays.stream(timelines).forEach(timeline -> stalls.sample(timeline, category, each));
    List<Sample> all =
        stalls.samples.values().stream().flatMap(own -> own.values().stream()).toList();
    if (!stalls.areMost(all)) {
      return Optional.empty();
    }
    stalls.findReleases();
    List<Sample> stalled = all.stream().filter(sample -> sample.release != null).toList();
    return stalls.areMost(stalled)
        ? Optional.of(stalls.word(stalled, timelines, stalls.roles.name(category), cost, part))
        : Optional.empty();
  }

  private boolean areMost(List<Sample> some) {
    return hits > 0 && some.stream().mapToInt(sample -> sample.hits).sum() >= MOST * hits;
  }

  private void sample(int timeline, int category, int count) {
    scope.progress().checkCancelled();
    Waits waits = scope.waits();
    TimeRange range = scope.span().range();
    for (int i = 1; i <= count; i++) {
      long time = range.from() + (long) (i * GOLDEN % 1 * range.length());
      Cursor state =
          scope.query().cursor(timeline, DrawableKind.STATES, new TimeRange(time, time + 1));
      while (state.next()) {
        if (state.category() != category) {
          continue;
        }
        long wait = waits.firstEndingAfter(timeline, state.start());
        boolean waited = wait < waits.end(timeline) && waits.enter(wait) < state.end();
        Sample sample = new Sample(state.drawable(), waited ? waits.until(wait) : state.start());
        hits += time >= sample.from ? 1 : 0;
        if (time >= sample.from && sample.length() >= LEAST_NANOS) {
          samples
              .computeIfAbsent(timeline, key -> new TreeMap<>())
              .computeIfAbsent(sample.from + sample.length() / 2, key -> sample)
              .hits++;
        }
      }
    }
  }

  private void findReleases() {
    TimeRange range = scope.span().range();
    for (int sender = 0; sender < scope.overview().timelines().size(); sender++) {
      scope.progress().checkCancelled();
      Cursor arrow = scope.query().cursor(sender, DrawableKind.ARROWS, range, LEAST_NANOS / 2);
      while (arrow.next()) {
        check(sender, arrow.peer(), arrow);
        check(arrow.peer(), sender, arrow);
      }
    }
  }

  /** Looks at the sample during which the message was under way, on its end of it. */
  private void check(int held, int other, Cursor arrow) {
    TreeMap<Long, Sample> own = samples.get(held);
    if (own == null) {
      return;
    }
    // A receiver is held by the call that gets the message; a sender by the first that stalls.
    Map.Entry<Long, Sample> entry =
        held == arrow.peer() ? own.floorEntry(arrow.end()) : own.ceilingEntry(arrow.start());
    if (entry == null || entry.getKey() < arrow.start() || entry.getKey() > arrow.end()) {
      return;
    }
    Sample sample = entry.getValue();
    if (sample.release == null && (held != arrow.peer() || arrow.end() <= sample.call.end())) {
      sample.release = release(sample, other);
    }
  }

  /** The other's first call after it was outside MPI for most of the sample; else null. */
  private @Nullable Drawable release(Sample sample, int other) {
    long away = sample.from;
    TimeRange range = new TimeRange(sample.from, sample.call.end());
    for (Cursor state = scope.query().cursor(other, DrawableKind.STATES, range); state.next(); ) {
      if (roles.of(state.category()).isMpi()) {
        if (state.start() - away >= MOST * sample.length()) {
          return state.drawable();
        }
        away = Math.max(away, state.end());
        if (range.to() - away < MOST * sample.length()) {
          break;
        }
      }
    }
    return null;
  }

  private Finding word(List<Sample> stalled, int[] timelines, String call, long cost, double part) {
    List<Integer> blamed =
        stalled.stream()
            .map(sample -> scope.process(Objects.requireNonNull(sample.release).timeline()))
            .distinct()
            .sorted()
            .toList();
    Sample worst = Collections.max(stalled, Comparator.comparingLong(Sample::length));
    Drawable release = Objects.requireNonNull(worst.release);
    long from = worst.from;
    long nanos = release.start() - from;
    CodePlace next = scope.site(release);
    List<Chain.Step> steps =
        List.of(
            new Chain.Step(
                Chain.Part.WORK,
                release.timeline(),
                from,
                release.start(),
                nanos,
                scope.activities().name(Activities.COMPUTATION),
                -1,
                next),
            new Chain.Step(
                Chain.Part.VICTIM,
                worst.call.timeline(),
                from,
                worst.call.end(),
                nanos,
                call,
                0,
                scope.site(worst.call)));
    String text =
        "%s %s without calling MPI while a message is under way, and so %s %s in %s for %s of the time"
            .formatted(
                Phrases.capitalized(Scope.ranks(blamed)),
                blamed.size() == 1 ? "computes" : "compute",
                blamed.size() == 1 ? "holds" : "hold",
                Phrases.ranks(Arrays.stream(timelines).map(scope::process)),
                new CallSite(call, scope.site(worst.call)),
                Phrases.percent(part));
    return new Finding(
        Finding.NO_PROGRESS,
        text,
        Advice.NO_PROGRESS,
        cost,
        scope.share(cost),
        false,
        new Place(worst.call, release),
        blamed,
        List.of(),
        new Chain(steps, 0),
        next);
  }
}
