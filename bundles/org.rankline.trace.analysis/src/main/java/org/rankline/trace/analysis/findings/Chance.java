package org.rankline.trace.analysis.findings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.index.parallel.Parallel;

/**
 * Tells which ranks differ from the others by more than the scatter of their steps would give. It
 * assumes no distribution, but takes that of the run's own steps. Where the work does not scatter,
 * all sets are empty.
 */
final class Chance {
  /** A bound on how often a run of like ranks has one that is taken to differ. */
  private static final double RISK = 0.005;

  private static final int LEAST_STEPS = 3;

  /** A rank with so many times the usual number of steps plays another part. */
  private static final int OTHER_PART = 4;

  // As parts of a mean step: the least scatter, and the least difference, that count.
  private static final double LEAST_SCATTER = 0.01;
  private static final double LEAST_DIFFERENCE = 0.05;

  /** A step counts as no farther out than so many times the scatter, which tames heavy tails. */
  private static final double CLIP = 4;

  /** A single step is no chance if it is so many times as far out as any of most ranks. */
  private static final double FREAK = 8;

  // Between these parts of a step, the factor grows with the scatter: broad noise has long tails.
  private static final double NARROW = 0.03;
  private static final double BROAD = 0.15;

  /** Half of the ranks do not by chance have so many times the work of a quarter of them. */
  private static final double LOPSIDED = 5;

  /** Slow ranks are alike within so many standard errors. */
  private static final double SAME = 16;

  /** Work that repeats after up to so many steps is no scatter. */
  private static final int LONGEST_PERIOD = 8;

  private static final int MOST_SAMPLES = 1 << 15;

  /** Ranks that are no slower than chance makes them. */
  final Set<Integer> ordinary = new HashSet<>();

  /** Ranks that are slower throughout: the slowest, and those like it. */
  final Set<Integer> slowest = new HashSet<>();

  /** Ranks that have less work throughout, or none. */
  final Set<Integer> light = new HashSet<>();

  /** By how much each step of a rank is longer than the median rank's. */
  private record Row(int process, float[] excess) {
    double mean(double limit) {
      double sum = 0;
      for (float step : excess) {
        sum += clip(step, limit);
      }
      return sum / excess.length;
    }

    double median() {
      return quantile(IntStream.range(0, excess.length).mapToDouble(i -> excess[i]).toArray(), 0.5);
    }

    double most() {
      return IntStream.range(0, excess.length).mapToDouble(i -> excess[i]).max().orElse(0);
    }
  }

  private final List<Row> rows = new ArrayList<>();

  Chance(Scope scope, List<Efficiency.Rank> ranks) {
    Steps[] steps = new Steps[ranks.size()];
    Parallel.forEach(steps.length, i -> steps[i] = new Steps(scope, ranks.get(i)));
    double usual = quantile(Arrays.stream(steps).mapToDouble(Steps::count).toArray(), 0.5);
    int[] like =
        IntStream.range(0, steps.length)
            .filter(i -> steps[i].count() <= OTHER_PART * usual)
            .toArray();
    long width = Arrays.stream(like).mapToLong(i -> steps[i].width()).max().orElse(1);
    List<Integer> workless = new ArrayList<>();
    for (int i : like) {
      if (steps[i].count() < width) {
        workless.add(ranks.get(i).process());
      } else {
        rows.add(new Row(ranks.get(i).process(), steps[i].inBlocksOf(width)));
      }
    }
    if (usual < LEAST_STEPS || rows.size() < 2 || isLopsided(ranks)) {
      return;
    }
    double step = subtractMedians();
    double scatter = scatter((int) Math.min(LONGEST_PERIOD, usual / width / 2));
    if (scatter * Math.sqrt(width) > LEAST_SCATTER * step) {
      light.addAll(workless);
      judge(scatter, LEAST_DIFFERENCE * step);
      singleOutFreaks(scatter, scatter * Math.sqrt(width) / step);
    }
  }

  /** Whether the work is so unequal that no scatter matters, however few the steps. */
  private static boolean isLopsided(List<Efficiency.Rank> ranks) {
    long[] useful = ranks.stream().mapToLong(Efficiency.Rank::useful).sorted().toArray();
    return IntStream.rangeClosed((useful.length + 3) / 4, useful.length / 2)
        .anyMatch(i -> useful[i] > LOPSIDED * useful[i - 1]);
  }

  /** Takes out what all ranks do in a step, and returns the mean step. */
  private double subtractMedians() {
    double mean = rows.stream().mapToDouble(row -> row.mean(Double.MAX_VALUE)).sum() / rows.size();
    int longest = rows.stream().mapToInt(row -> row.excess.length).max().orElse(0);
    for (int step = 0; step < longest; step++) {
      int at = step;
      List<Row> having = rows.stream().filter(row -> at < row.excess.length).toList();
      double median = quantile(having.stream().mapToDouble(row -> row.excess[at]).toArray(), 0.5);
      having.forEach(row -> row.excess[at] -= (float) median);
    }
    return mean;
  }

  /** Some of the rows, evenly spread, with not too many steps in all. */
  private List<Row> sample() {
    int stride = 1 + rows.stream().mapToInt(row -> row.excess.length).sum() / MOST_SAMPLES;
    return IntStream.iterate(0, i -> i < rows.size(), i -> i + stride).mapToObj(rows::get).toList();
  }

  /** A robust standard deviation, from how a rank's excess changes between its steps. */
  private double scatter(int periods) {
    List<Row> sample = sample();
    double least = Double.MAX_VALUE;
    for (int period = 1; period <= periods; period++) {
      int lag = period;
      double[] changes =
          sample.stream()
              .flatMapToDouble(
                  row ->
                      IntStream.range(lag, row.excess.length)
                          .mapToDouble(i -> Math.abs(row.excess[i] - row.excess[i - lag])))
              .toArray();
      // Two normal values differ by less than 0.74 deviations four times in ten.
      least = Math.min(least, quantile(changes, 0.4) / 0.74);
    }
    return least;
  }

  private void judge(double scatter, double leastDifference) {
    double limit = CLIP * scatter;
    Tails tails = new Tails(residuals(limit), scatter);
    // As in Student's test, few steps tell the scatter only roughly.
    double freedom = rows.stream().mapToDouble(row -> row.excess.length - 1).sum();
    freedom *= 1 - 1.0 / rows.size();
    double needed = freedom / 2 * Math.expm1(2 * Math.log(rows.size() / RISK) / freedom);
    List<Row> usual = baseline(limit, tails, needed);
    double centre = quantile(usual.stream().mapToDouble(row -> row.mean(limit)).toArray(), 0.5);
    double plain =
        quantile(usual.stream().mapToDouble(row -> row.mean(Double.MAX_VALUE)).toArray(), 0.5);
    List<Row> slow = new ArrayList<>();
    for (Row row : rows) {
      double lead = row.mean(limit) - centre;
      boolean differs =
          row.excess.length * tails.rate(lead) > needed
              && Math.signum(lead) * (row.mean(Double.MAX_VALUE) - plain) > leastDifference;
      if (differs && lead > 0) {
        slow.add(row);
      } else {
        ordinary.add(row.process);
        if (differs) {
          light.add(row.process);
        }
      }
    }
    double top = slow.stream().mapToDouble(Row::median).max().orElse(0);
    slow.stream()
        .filter(row -> top - row.median() < SAME * scatter / Math.sqrt(row.excess.length))
        .forEach(row -> slowest.add(row.process));
  }

  /** The ranks to compare with: all, or the faster ones if a clear gap parts them from the rest. */
  private List<Row> baseline(double limit, Tails tails, double needed) {
    double[] means = rows.stream().mapToDouble(row -> row.mean(limit)).sorted().toArray();
    double steps = rows.stream().mapToInt(row -> row.excess.length).average().orElse(0);
    for (int i = (means.length + 3) / 4; i <= means.length / 2; i++) {
      double upper = means[i];
      if (steps * tails.rate(upper - means[i - 1]) > needed) {
        return rows.stream().filter(row -> row.mean(limit) < upper).toList();
      }
    }
    return rows;
  }

  /** The steps about their own rank's mean, so that truly slow ranks do not widen the scatter. */
  private double[] residuals(double limit) {
    return sample().stream()
        .filter(row -> row.excess.length > 1)
        .flatMapToDouble(
            row -> {
              int count = row.excess.length;
              double mean = row.mean(limit);
              double widened = Math.sqrt(count / (count - 1.0));
              return IntStream.range(0, count)
                  .mapToDouble(i -> widened * (clip(row.excess[i], limit) - mean));
            })
        .toArray();
  }

  private void singleOutFreaks(double scatter, double ofStep) {
    double factor = FREAK * Math.max(1, Math.min(ofStep, BROAD) / NARROW);
    double[] most = rows.stream().mapToDouble(Row::most).sorted().toArray();
    for (int i = (most.length + 1) / 2; i < most.length; i++) {
      double least = most[i];
      if (least > factor * Math.max(most[i - 1], 2 * scatter)) {
        rows.stream()
            .filter(row -> row.most() >= least)
            .forEach(row -> ordinary.remove(row.process));
        return;
      }
    }
  }

  private static double clip(double value, double limit) {
    return Math.max(-limit, Math.min(limit, value));
  }

  /** Sorts the values; 0 if there are none. */
  private static double quantile(double[] values, double part) {
    Arrays.sort(values);
    double at = part * (values.length - 1);
    return values.length == 0 ? 0 : (values[(int) at] + values[(int) Math.ceil(at)]) / 2;
  }
}
