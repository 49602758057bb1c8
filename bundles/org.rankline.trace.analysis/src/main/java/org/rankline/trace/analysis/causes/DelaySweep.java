package org.rankline.trace.analysis.causes;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.StepProgress;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Divides each wait: it compares how the cause and the victim spent the time since they last
 * synchronised, and shares the wait among what the cause spent more on, its own waiting included.
 */
final class DelaySweep {
  private static final double FROM = Waits.STORED;
  private static final double TO = 0.96;

  /** An excess this much smaller than the largest is jitter, and would only take room. */
  private static final double NEGLIGIBLE = 1.0 / 256;

  /** Earlier waits of the victim matter from this part of the wait in question. */
  private static final double CATCHES_UP = 0.25;

  /** A shorter interval will do if it explains this part of the wait. */
  private static final double EXPLAINS = 0.9;

  private static final int MOST_TRIES = 3;

  /** So many waits are looked at one by one. */
  private static final int NEAR = 16;

  private static final double CLEAR = 1.5;
  private static final double IN_TURN = 20;

  private final Waits waits;
  private final Threads threads;
  private final Activities activities;
  private final Profiles profiles;
  private final SyncPoints syncPoints;
  private final Echoes echoes;
  private final LatestFirst order;

  /** At a wait's number plus its timeline, the length of that timeline's earlier waits. */
  private final ScratchLongs waited;

  private final ActivityTimes ofCause;
  private final ActivityTimes ofVictim;
  private final Threads.Visitor causeAdder = this::addCause;
  private final Threads.Visitor victimAdder = this::addVictim;

  /** By position among the cause's activities. */
  private final double[] excess;

  /** The excess since the two last synchronised, while a shorter interval is tried. */
  private final ActivityTimes sinceSync;

  // The cause's interval that was last read. All who wait in one collective ask for the same.
  private final ActivityTimes lastTimes;
  private int lastCause = -1;
  private long lastFrom;
  private long lastTo;

  // The runs of the cause's waits in the interval, and their length.
  private final int[] relayTimelines = new int[Threads.MOST_MOVES + 1];
  private final long[] relayFrom = new long[Threads.MOST_MOVES + 1];
  private final long[] relayTo = new long[Threads.MOST_MOVES + 1];
  private int relays;
  private long relayed;

  /** The cause's excess of waiting. */
  private double passed;

  private DelaySweep(
      Waits waits,
      Threads threads,
      Activities activities,
      Profiles profiles,
      SyncPoints syncPoints,
      ScratchLongs waited,
      int timelines) {
    this.waits = waits;
    this.threads = threads;
    this.activities = activities;
    this.profiles = profiles;
    this.syncPoints = syncPoints;
    this.waited = waited;
    order = new LatestFirst(waits, timelines);
    echoes = new Echoes(waits, order, timelines);
    ofCause = new ActivityTimes(activities.count());
    ofVictim = new ActivityTimes(activities.count());
    sinceSync = new ActivityTimes(activities.count());
    lastTimes = new ActivityTimes(activities.count());
    excess = new double[activities.count()];
    for (int timeline = 0; timeline < timelines; timeline++) {
      long sum = 0;
      for (long at = waits.first(timeline), end = waits.end(timeline); at < end; at++) {
        sum += waits.length(at);
        waited.set(at + timeline + 1, sum);
      }
    }
  }

  static void write(
      Query query,
      Waits waits,
      Threads threads,
      Parallel.Task beside,
      MappedLongs.Sink sink,
      Progress progress)
      throws IOException {
    int timelines = query.overview().timelines().size();
    long count = waits.first(timelines);
    if (count == 0) {
      return;
    }
    Activities activities = new Activities(query, waits, progress);
    StepProgress bar = new StepProgress(progress, "Finding causes", FROM, TO, count);
    TimeRange all = new TimeRange(query.overview().start(), query.overview().end());
    try (Profiles profiles = new Profiles(query, activities, all)) {
      Parallel.both(
          () -> {
            try (SyncPoints syncPoints = new SyncPoints(query, waits);
                ScratchLongs waited = query.scratch(count + timelines)) {
              DelaySweep sweep =
                  new DelaySweep(
                      waits, threads, activities, profiles, syncPoints, waited, timelines);
              for (long step = 0; step < count; step++) {
                bar.step(step);
                sweep.divide(sweep.order.next(), sink);
              }
            }
          },
          beside);
    }
  }

  private void divide(int victim, MappedLongs.Sink sink) throws IOException {
    long wait = order.end(victim);
    int cause = waits.cause(wait);
    long until = waits.until(wait);
    long since = syncPoints.before(victim, wait, cause, order.end(cause));
    compare(victim, wait, since);
    long length = waits.length(wait);
    if (passed > CATCHES_UP * length) {
      long echo = echoes.since(victim, wait, since);
      if (echo > since) {
        since = echo;
        compare(victim, wait, since);
      }
    }
    if (ofVictim.of(Activities.WAITING) - length > CATCHES_UP * length) {
      since = narrow(victim, wait, since);
    }
    dropEarlyStartup(wait);
    double largest = passed;
    for (int i = 0; i < ofCause.size(); i++) {
      largest = Math.max(largest, excess[i]);
    }
    double least = NEGLIGIBLE * largest;
    passed = passed > least ? passed : 0;
    double all = passed;
    int shares = 0;
    for (int i = 0; i < ofCause.size(); i++) {
      all += excess[i] > least ? excess[i] : 0;
      shares += excess[i] > least ? 1 : 0;
    }
    relays = passed > 0 ? relays : 0;
    Delays.writeHead(sink, victim, wait, until - since, contrast(), relays, all > 0 ? shares : 1);
    for (int i = 0; i < relays; i++) {
      Delays.writeRelay(sink, relayTimelines[i], relayFrom[i], relayTo[i], passed / all / relayed);
    }
    for (int i = 0; i < ofCause.size(); i++) {
      if (excess[i] > least) {
        Delays.writeShare(sink, ofCause.activity(i), excess[i] / all);
      }
    }
    if (all == 0) {
      // The waits form a circle, as only skewed clocks allow.
      Delays.writeShare(sink, Activities.COMPUTATION, 1);
    }
  }

  /** No span holds the part of a wait in which its cause was still in Init. */
  private void dropEarlyStartup(long wait) {
    long started = activities.started(waits.cause(wait));
    if (started > waits.enter(wait)
        && waits.until(wait) - started > (1 - EXPLAINS) * waits.length(wait)) {
      for (int i = 0; i < ofCause.size(); i++) {
        if (ofCause.activity(i) == Activities.STARTUP) {
          excess[i] = Math.max(0, excess[i] - (started - waits.enter(wait)));
        }
      }
    }
  }

  /**
   * The victim may have waited out an older delay of the cause through a relay, or a third rank's
   * together with it. So this looks for an earlier wait of the victim after which the cause fell
   * behind by the whole wait, and returns its end; or else since. Only what is an excess over the
   * whole interval too counts: other work is the same as the victim's, just done later.
   */
  private long narrow(int victim, long wait, long since) {
    long length = waits.length(wait);
    sinceSync.clear();
    for (int i = 0; i < ofCause.size(); i++) {
      sinceSync.add(ofCause.activity(i), Math.round(excess[i]));
    }
    int tries = 0;
    long skipped = 0;
    long first = Math.max(waits.first(victim), wait - NEAR);
    for (long at = wait - 1; at >= first && waits.until(at) > since && tries < MOST_TRIES; at--) {
      skipped += waits.length(at);
      if (skipped > CATCHES_UP * length) {
        skipped = 0;
        tries++;
        compare(victim, wait, waits.until(at));
        double explained = passed;
        for (int i = 0; i < ofCause.size(); i++) {
          excess[i] = Math.min(excess[i], sinceSync.of(ofCause.activity(i)));
          explained += excess[i];
        }
        if (explained >= EXPLAINS * length) {
          return waits.until(at);
        }
      }
    }
    if (tries > 0) {
      compare(victim, wait, since);
    }
    return since;
  }

  private void addVictim(int timeline, long from, long to) {
    profiles.add(timeline, from, to, ofVictim);
  }

  private void addCause(int timeline, long from, long to) {
    if (timeline != lastCause || from != lastFrom || to != lastTo) {
      lastCause = timeline;
      lastFrom = from;
      lastTo = to;
      lastTimes.clear();
      profiles.add(timeline, from, to, lastTimes);
    }
    for (int i = 0; i < lastTimes.size(); i++) {
      ofCause.add(lastTimes.activity(i), lastTimes.of(lastTimes.activity(i)));
    }
    addRelay(timeline, from, to);
  }

  private void addRelay(int timeline, long from, long to) {
    long end = firstEndingAfter(timeline, order.end(timeline), to);
    long first = firstEndingAfter(timeline, end, from);
    if (first < end) {
      relayTimelines[relays] = timeline;
      relayFrom[relays] = first;
      relayTo[relays++] = end;
      relayed += waited.get(end + timeline) - waited.get(first + timeline);
    }
  }

  /** Among the waits before this number, most often one of the last few. */
  private long firstEndingAfter(int timeline, long end, long time) {
    return Math.min(end, waits.firstEndingAfter(timeline, time, end));
  }

  /**
   * Fills in the excess of each of the cause's activities, from a time to the wait's end. The two
   * ends of a transfer spend its time in different calls, so only an excess of all MPI time counts.
   */
  private void compare(int victim, long wait, long since) {
    ofCause.clear();
    ofVictim.clear();
    relays = 0;
    relayed = 0;
    threads.follow(waits.cause(wait), since, waits.until(wait), causeAdder);
    threads.follow(victim, since, waits.until(wait), victimAdder);
    // What both waited meanwhile made neither late for the other.
    long bothWaited = Math.max(0, ofVictim.of(Activities.WAITING) - waits.length(wait));
    passed = Math.max(0, Math.min(relayed, ofCause.of(Activities.WAITING)) - bothWaited);
    double inCalls = 0;
    for (int i = 0; i < ofCause.size(); i++) {
      int activity = ofCause.activity(i);
      long more = ofCause.of(activity) - ofVictim.of(activity);
      excess[i] = activity == Activities.WAITING ? 0 : Math.max(0, more);
      inCalls += activities.kind(activity) == Activities.Kind.MPI ? excess[i] : 0;
    }
    long net = Math.max(0, sum(ofCause, Activities.Kind.MPI) - sum(ofVictim, Activities.Kind.MPI));
    for (int i = 0; i < ofCause.size(); i++) {
      if (excess[i] > 0 && activities.kind(ofCause.activity(i)) == Activities.Kind.MPI) {
        excess[i] *= net / inCalls;
      }
    }
  }

  private Delays.Contrast contrast() {
    long cause = sum(ofCause, Activities.Kind.WORK);
    long victim = sum(ofVictim, Activities.Kind.WORK);
    if (cause > IN_TURN * victim) {
      return Delays.Contrast.IN_TURN;
    }
    return cause >= CLEAR * victim ? Delays.Contrast.CLEAR : Delays.Contrast.SLIGHT;
  }

  private long sum(ActivityTimes times, Activities.Kind kind) {
    long sum = 0;
    for (int i = 0; i < times.size(); i++) {
      sum += activities.kind(times.activity(i)) == kind ? times.of(times.activity(i)) : 0;
    }
    return sum;
  }
}
