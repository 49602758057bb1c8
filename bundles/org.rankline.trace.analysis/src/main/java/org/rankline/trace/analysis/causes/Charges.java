package org.rankline.trace.analysis.causes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/**
 * Some waiting, charged to the activities that began it. One pass backwards in time hands each
 * wait, with all that was passed on to it, to its cause's activities and earlier waits. Those may
 * lie before the span.
 */
public final class Charges {
  private static final int CHECK_EVERY = 1 << 14;

  /** Less than this is left over from rounding. */
  private static final double LEAST_NANOS = 1e-3;

  final Delays delays;
  final Waiting waiting;

  /** The position among the delays of the earliest wait that matters. */
  long earliest;

  private final Overview overview;
  private final Activities activities;
  private final Map<Integer, Map<Integer, Charge>> byTimeline = new HashMap<>();
  private final List<Charge> all = new ArrayList<>();

  /** The earliest time at which the two ranks of a charged wait synchronised. */
  private long since = Long.MAX_VALUE;

  /** Takes what one activity of a wait's cause is charged. */
  private interface Sink {
    void add(Delays wait, int share, double nanos);
  }

  /** Charges it. */
  public Charges(
      Query query,
      Delays delays,
      Threads threads,
      Activities activities,
      Waiting waiting,
      Progress progress)
      throws IOException {
    this.delays = delays;
    this.waiting = waiting;
    this.activities = activities;
    overview = query.overview();
    if (waiting.total() == 0) {
      return;
    }
    pass(query, this::addCharge, progress);
    Stacks stacks = delays.waits.stacks;
    if (!stacks.isEmpty() && !all.isEmpty()) {
      TimeRange range = new TimeRange(since, lastEnd());
      try (CodeTimes times = new CodeTimes(query, activities, stacks, threads.samples, range)) {
        pass(query, (wait, share, nanos) -> addCode(times, threads, wait, share, nanos), progress);
      }
    }
  }

  private void addCharge(Delays wait, int share, double nanos) {
    charge(wait, share).add(wait, nanos * wait.share(share));
    since = Math.min(since, wait.since());
  }

  /** Both ranks' time counts as often as each nanosecond of the wait is waited for in all. */
  private void addCode(CodeTimes times, Threads threads, Delays wait, int share, double nanos) {
    int activity = wait.activity(share);
    Activities.Kind kind = activities.kind(activity);
    if (kind != Activities.Kind.WORK && kind != Activities.Kind.MPI) {
      return;
    }
    Charge charge = charge(wait, share);
    CodeProfile late = Objects.requireNonNullElseGet(charge.late, CodeProfile::new);
    CodeProfile others = Objects.requireNonNullElseGet(charge.others, CodeProfile::new);
    charge.late = late;
    charge.others = others;
    double factor = nanos / delays.waits.length(wait.number());
    long until = delays.waits.until(wait.number());
    threads.follow(
        charge.timeline(),
        wait.since(),
        until,
        (timeline, from, to) -> times.add(timeline, from, to, activity, factor, late));
    threads.follow(
        wait.timeline(),
        wait.since(),
        until,
        (timeline, from, to) -> times.add(timeline, from, to, activity, factor, others));
  }

  private void pass(Query query, Sink sink, Progress progress) throws IOException {
    try (ScratchLongs changes = query.scratch(delays.waits.first(overview.timelines().size()))) {
      pass(changes, sink, progress);
    }
  }

  /**
   * A timeline's rate is what is passed on to each nanosecond of its wait. It changes only at the
   * two ends of a run of waits, so a run costs the same however long it is.
   */
  private void pass(ScratchLongs changes, Sink sink, Progress progress) {
    Waits waits = delays.waits;
    double[] rates = new double[overview.timelines().size()];
    long back = waiting.range.from();
    long step = 0;
    Delays at = delays.cursor();
    for (boolean more = at.moveTo(at.endingBy(lastEnd())); more; more = at.earlier()) {
      if (step++ % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      int timeline = at.timeline();
      long number = at.number();
      if (waits.until(number) < back) {
        return;
      }
      rates[timeline] += Double.longBitsToDouble(changes.get(number));
      double nanos = waiting.nanos(timeline, number) + rates[timeline] * waits.length(number);
      if (nanos < LEAST_NANOS) {
        continue;
      }
      earliest = at.position();
      for (int i = 0; i < at.relays(); i++) {
        double rate = nanos * at.relayRate(i);
        long from = at.relayFrom(i);
        add(changes, at.relayTo(i) - 1, rate);
        if (from > waits.first(at.relayTimeline(i))) {
          add(changes, from - 1, -rate);
        }
        back = Math.min(back, waits.until(from));
      }
      for (int i = 0; i < at.shares(); i++) {
        sink.add(at, i, nanos);
      }
    }
  }

  /** When the last wait ends that has time in the span. */
  long lastEnd() {
    Waits waits = delays.waits;
    long to = waiting.range.to();
    long last = to;
    for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
      long next = waits.firstEndingAfter(timeline, to);
      if (next < waits.end(timeline) && waits.enter(next) < to) {
        last = Math.max(last, waits.until(next));
      }
    }
    return last;
  }

  private static void add(ScratchLongs reals, long index, double value) {
    reals.set(index, Double.doubleToRawLongBits(Double.longBitsToDouble(reals.get(index)) + value));
  }

  private Charge charge(Delays wait, int share) {
    int timeline = delays.waits.cause(wait.number());
    int activity = wait.activity(share);
    Map<Integer, Charge> own = byTimeline.computeIfAbsent(timeline, key -> new HashMap<>());
    Charge charge = own.get(activity);
    if (charge == null) {
      charge = new Charge(timeline, overview.timelines().get(timeline).process(), activity);
      own.put(activity, charge);
      all.add(charge);
    }
    return charge;
  }

  public Waiting waiting() {
    return waiting;
  }

  public List<Charge> all() {
    return all;
  }

  /** Where in the code some of the charges lie, taken together. */
  public Excess excess(List<Charge> some) {
    List<CodeProfile> late = some.stream().map(it -> it.late).filter(Objects::nonNull).toList();
    List<CodeProfile> others = some.stream().map(it -> it.others).filter(Objects::nonNull).toList();
    return late.isEmpty()
        ? Excess.UNKNOWN
        : new ExcessSearch(delays.waits.stacks, activities::call, late, others).find();
  }
}
