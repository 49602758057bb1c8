package org.rankline.trace.analysis.causes;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.run.RankSamples;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.TimeRange;

/** Tells where in the code any interval of a timeline was spent, within one range. */
final class CodeTimes implements Closeable {
  /** Of an interval with more samples, only some are read, and weigh the more. */
  private static final int MOST_SAMPLES = 1 << 14;

  private final Activities activities;
  private final Stacks stacks;
  private final RankSamples samples;
  private final Gaps gaps;
  private final Profiles profiles;
  private final ActivityTimes exact;

  /** By timeline, the first sample after the start of its last interval. */
  private final long[] near;

  CodeTimes(Query query, Activities activities, Stacks stacks, RankSamples samples, TimeRange range)
      throws IOException {
    this.activities = activities;
    this.stacks = stacks;
    this.samples = samples;
    gaps = new Gaps(query, activities);
    exact = new ActivityTimes(gaps.count());
    near = new long[query.overview().timelines().size()];
    Arrays.setAll(near, samples::first);
    profiles = new Profiles(query, gaps, range);
  }

  /** Adds one activity's part of an interval, so many times. */
  void add(int timeline, long from, long to, int activity, double factor, CodeProfile into) {
    if (from >= to) {
      return;
    }
    exact.clear();
    profiles.add(timeline, from, to, exact);
    for (int i = 0; i < exact.size(); i++) {
      Gaps.Gap gap = gaps.get(exact.activity(i));
      long nanos = exact.of(exact.activity(i));
      if (gap.activity() == activity && nanos > 0) {
        into.part(gap).exact += factor * nanos;
      }
    }
    if (activities.kind(activity) == Activities.Kind.WORK) {
      addSamples(timeline, from, to, activity, factor, into);
      into.covered(timeline, from, to);
    }
  }

  private void addSamples(
      int timeline, long from, long to, int activity, double factor, CodeProfile into) {
    long first = firstAfter(timeline, from);
    if (first == samples.end(timeline) || samples.time(first) > to) {
      return;
    }
    long end = samples.firstAfter(timeline, to);
    long stride = 1 + (end - first) / MOST_SAMPLES;
    long formerStretch = -1;
    int former = 0;
    Contexts contexts = stacks.contexts();
    for (long at = first; at < end; at += stride) {
      long stretch = stretchAt(timeline, samples.time(at) - 1);
      Gaps.Gap gap = gaps.get(profiles.activity(stretch));
      boolean beside =
          samples.isOfSibling(at) && activities.kind(gap.activity()) != Activities.Kind.WORK;
      if (gap.activity() != activity && !beside) {
        continue;
      }
      into.count(timeline, samples.time(at));
      CodeProfile.Part part = into.part(beside ? CodeProfile.BESIDE : gap);
      double weight = factor * stride * samples.weight(at);
      double square = weight * weight;
      int worker = stacks.worker(samples.context(at));
      boolean begins = stretch != formerStretch;
      boolean stays =
          contexts.parent(worker) == contexts.parent(former)
              && contexts.function(worker) == contexts.function(former);
      part.byContext.merge(samples.context(at), weight, Double::sum);
      part.byPhase[phase(timeline, stretch, from, to, samples.time(at) - 1)] += weight;
      part.sampled += weight;
      part.squares += square;
      part.firstSquares += begins ? square : 0;
      part.functionSquares += begins || !stays ? square : 0;
      part.lineSquares += begins || worker != former ? square : 0;
      part.samples++;
      formerStretch = stretch;
      former = worker;
    }
  }

  /** Time off the core is only put at the end of its stretch: the samples there are that one's. */
  private long stretchAt(int timeline, long time) {
    long stretch = profiles.stretchAt(timeline, time);
    return isOffCore(stretch) ? profiles.before(timeline, stretch) : stretch;
  }

  private boolean isOffCore(long stretch) {
    return activities.kind(gaps.get(profiles.activity(stretch)).activity())
        == Activities.Kind.OFF_CORE;
  }

  /** How far into the stretch's part of an interval a time lies. */
  private int phase(int timeline, long stretch, long from, long to, long time) {
    long next = profiles.after(timeline, stretch);
    long start = Math.max(from, profiles.start(stretch));
    long end =
        Math.min(to, profiles.start(isOffCore(next) ? profiles.after(timeline, next) : next));
    double part = (double) (time - start) / Math.max(1, end - start);
    return Math.max(0, Math.min(CodeProfile.PHASES - 1, (int) (part * CodeProfile.PHASES)));
  }

  /** Most intervals are far shorter than the time between two samples. */
  private long firstAfter(int timeline, long time) {
    long guess = near[timeline];
    boolean right =
        (guess == samples.first(timeline) || samples.time(guess - 1) <= time)
            && (guess == samples.end(timeline) || samples.time(guess) > time);
    near[timeline] = right ? guess : samples.firstAfter(timeline, time);
    return near[timeline];
  }

  @Override
  public void close() throws IOException {
    profiles.close();
  }
}
