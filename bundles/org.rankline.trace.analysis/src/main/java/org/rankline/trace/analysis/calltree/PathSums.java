package org.rankline.trace.analysis.calltree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * The figures of every call path, and of sets of them. Paths are known here by their place in an
 * order in which each is followed by all that lie below it, so the sum of a subtree is the
 * difference of two running sums, and recursion shows as one range inside another.
 */
final class PathSums {
  /** The 95% quantile of the normal distribution. */
  private static final double CONFIDENCE = 1.96;

  /** A procedure with less than this part of its time as its own is only a caller. */
  private static final int CALLER = 20;

  private final CallPaths paths;
  private final int[] placeOf;
  private final int[] pathAt;
  private final int[] ends;
  private final long[] time;

  /** Of the sampled time, in nanoseconds squared. */
  private final double[] variance;

  private final long[] samples;
  private final long[] mpi;
  private final long[] calls;
  private final long[] waiting;
  private final long[] caused;

  /** Each of the sums is by path; the first two have counts of calls and of samples. */
  PathSums(
      CallPaths paths,
      SparseSums exact,
      SparseSums estimated,
      SparseSums waits,
      SparseSums causes,
      long longestPeriod) {
    this.paths = paths;
    int size = paths.size();
    int[] sizes = new int[size];
    for (int path = size - 1; path > 0; path--) {
      sizes[paths.parent(path)] += sizes[path] + 1;
    }
    placeOf = new int[size];
    pathAt = new int[size];
    ends = new int[size];
    ends[0] = 1;
    // A parent's end moves on as its children take their places.
    for (int path = 1; path < size; path++) {
      int above = placeOf[paths.parent(path)];
      int place = ends[above];
      ends[above] += sizes[path] + 1;
      placeOf[path] = place;
      pathAt[place] = path;
      ends[place] = place + 1;
    }
    time = running(path -> exact.nanos(path) + estimated.nanos(path));
    variance = new double[size + 1];
    for (int place = 0; place < size; place++) {
      double nanos = (double) estimated.nanos(pathAt[place]);
      double weight = nanos / Math.max(1, estimated.count(pathAt[place]));
      variance[place + 1] = variance[place] + nanos * Math.min(weight, (double) longestPeriod);
    }
    samples = running(estimated::count);
    mpi = running(path -> paths.isMpi(path) ? exact.nanos(path) : 0);
    calls = running(exact::count);
    waiting = running(waits::nanos);
    caused = running(causes::nanos);
  }

  private long[] running(IntToLongFunction byPath) {
    long[] sums = new long[pathAt.length + 1];
    for (int place = 0; place < pathAt.length; place++) {
      sums[place + 1] = sums[place] + byPath.applyAsLong(pathAt[place]);
    }
    return sums;
  }

  int size() {
    return pathAt.length;
  }

  int place(int path) {
    return placeOf[path];
  }

  int parent(int place) {
    return placeOf[paths.parent(pathAt[place])];
  }

  /** The first place after all that lie below this one. */
  int end(int place) {
    return ends[place];
  }

  /** The same small number for all places of one procedure. */
  int procedureNumber(int place) {
    return paths.procedureNumber(pathAt[place]);
  }

  Procedure procedure(int place) {
    return paths.procedure(pathAt[place]);
  }

  int line(int place) {
    return paths.line(pathAt[place]);
  }

  long time() {
    return time[size()];
  }

  /** Those of these ascending places that lie below none of the others. */
  int[] outermost(int[] places) {
    int[] kept = new int[places.length];
    int count = 0;
    for (int place : places) {
      if (count == 0 || place >= ends[kept[count - 1]]) {
        kept[count++] = place;
      }
    }
    return count == places.length ? places : Arrays.copyOf(kept, count);
  }

  /** The figures of these ascending places together. */
  Figures figures(int[] places) {
    int[] outer = outermost(places);
    return new Figures(
        below(time, outer),
        at(time, places),
        below(mpi, outer),
        below(waiting, outer),
        below(caused, outer),
        margin(outer, place -> ends[place]),
        margin(places, place -> place + 1),
        below(samples, outer),
        at(calls, places));
  }

  /** The line among these places with the most own time or, in a mere caller, the most in all. */
  int dearestLine(int[] places, Figures whole) {
    boolean byOwn = whole.own() > whole.total() / CALLER;
    int dearest = 0;
    long most = -1;
    for (int[] same : group(places, this::line)) {
      long nanos = byOwn ? at(time, same) : below(time, outermost(same));
      if (line(same[0]) > 0 && nanos > most) {
        most = nanos;
        dearest = line(same[0]);
      }
    }
    return dearest;
  }

  /** Splits numbers by a key that is not negative; keys ascend, and so does each part. */
  static List<int[]> group(int[] numbers, IntUnaryOperator key) {
    long[] keyed = new long[numbers.length];
    for (int i = 0; i < keyed.length; i++) {
      keyed[i] = (long) key.applyAsInt(numbers[i]) << Integer.SIZE | numbers[i];
    }
    Arrays.sort(keyed);
    List<int[]> groups = new ArrayList<>();
    for (int from = 0, to = 1; from < keyed.length; from = to++) {
      while (to < keyed.length && keyed[to] >> Integer.SIZE == keyed[from] >> Integer.SIZE) {
        to++;
      }
      int[] group = new int[to - from];
      for (int i = 0; i < group.length; i++) {
        group[i] = (int) keyed[from + i];
      }
      groups.add(group);
    }
    return groups;
  }

  /** Takes the number of samples for a Poisson count, which errs on the wide side. */
  private long margin(int[] places, IntUnaryOperator end) {
    double sum = 0;
    for (int place : places) {
      sum += variance[end.applyAsInt(place)] - variance[place];
    }
    return Math.round(CONFIDENCE * Math.sqrt(sum));
  }

  private long below(long[] running, int[] places) {
    long sum = 0;
    for (int place : places) {
      sum += running[ends[place]] - running[place];
    }
    return sum;
  }

  private static long at(long[] running, int[] places) {
    long sum = 0;
    for (int place : places) {
      sum += running[place + 1] - running[place];
    }
    return sum;
  }
}
