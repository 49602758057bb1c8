package org.rankline.trace.analysis.causes;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.Overview;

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
  private final Map<Integer, Map<Integer, Charge>> byTimeline = new HashMap<>();
  private final List<Charge> all = new ArrayList<>();

  /** Charges it. */
  public Charges(Query query, Delays delays, Waiting waiting, Progress progress)
      throws IOException {
    this.delays = delays;
    this.waiting = waiting;
    overview = query.overview();
    if (waiting.total() > 0) {
      try (ScratchLongs changes = query.scratch(delays.waits.first(overview.timelines().size()))) {
        pass(changes, progress);
      }
    }
  }

  /**
   * A timeline's rate is what is passed on to each nanosecond of its wait. It changes only at the
   * two ends of a run of waits, so a run costs the same however long it is.
   */
  private void pass(ScratchLongs changes, Progress progress) {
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
        charge(waits.cause(number), at.activity(i)).add(at, nanos * at.share(i));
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

  private Charge charge(int timeline, int activity) {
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

  /** By rank and activity, the largest first, rounded so that they add up to the waiting. */
  public List<Cause> causes(Activities activities) {
    record Key(int process, int activity) {}
    Map<Key, Double> sums =
        new TreeMap<>(Comparator.comparingInt(Key::process).thenComparingInt(Key::activity));
    all.forEach(c -> sums.merge(new Key(c.process(), c.activity()), c.nanos(), Double::sum));
    List<Map.Entry<Key, Double>> smallestFirst = new ArrayList<>(sums.entrySet());
    smallestFirst.sort(Map.Entry.comparingByValue());
    long total = waiting.total();
    double scale = total / all.stream().mapToDouble(Charge::nanos).sum();
    List<Cause> causes = new ArrayList<>();
    double running = 0;
    long given = 0;
    for (int i = 0; i < smallestFirst.size(); i++) {
      Key key = smallestFirst.get(i).getKey();
      running += scale * smallestFirst.get(i).getValue();
      long nanos = (i == smallestFirst.size() - 1 ? total : Math.round(running)) - given;
      given += nanos;
      if (nanos > 0) {
        int category = activities.category(key.activity());
        String name = activities.name(key.activity());
        causes.add(new Cause(key.process(), category, name, nanos, waiting.atMost()));
      }
    }
    causes.sort(Comparator.comparingLong(Cause::nanos).reversed());
    return causes;
  }
}
