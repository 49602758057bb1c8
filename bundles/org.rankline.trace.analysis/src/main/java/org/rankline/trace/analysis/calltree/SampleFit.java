package org.rankline.trace.analysis.calltree;

import java.util.stream.IntStream;

/**
 * Cuts a timeline's samples down where they exceed its time outside MPI.
 *
 * <p>At the edges of a call, the clock and the sampler disagree on whose time it is. Over millions
 * of polls that adds up, so the excess is first taken from the functions that make such calls, and
 * then from their callees. Work elsewhere keeps its weight. Any rest is chance, or a sample that
 * reaches over a call in a short range, and is taken from all alike.
 */
final class SampleFit {
  /** The most that is in doubt at the edges of one call. */
  private static final long EDGE_NANOS = 200;

  private final CallPaths paths;

  /** By calling procedure, how much of its calls' time samples may hold too. */
  private final SparseSums doubt = new SparseSums();

  private final SparseSums byCaller = new SparseSums();

  SampleFit(CallPaths paths) {
    this.paths = paths;
  }

  /** Begins another timeline. */
  void clear() {
    doubt.clear();
  }

  /** Notes the calls of a path. A state of polls may stand for any number of them. */
  void addCalls(int path, long nanos, long calls, boolean polls) {
    if (paths.parent(path) != PathTable.ROOT) {
      long most = polls ? nanos : Math.min(nanos, calls * EDGE_NANOS);
      doubt.add(paths.procedureNumber(paths.parent(path)), most, 0);
    }
  }

  /** Makes these times by path add up to no more than the room. */
  void fit(SparseSums sampled, long room) {
    cutNearCalls(sampled, room, false);
    cutNearCalls(sampled, room, true);
    long sum = sampled.totalNanos();
    long seen = 0;
    long given = 0;
    for (int i = 0; sum > room && i < sampled.size(); i++) {
      int path = sampled.key(i);
      seen += sampled.nanos(path);
      long part = Math.round((double) seen / sum * room) - given;
      given += part;
      sampled.add(path, part - sampled.nanos(path), 0);
    }
  }

  private void cutNearCalls(SparseSums sampled, long room, boolean inCallees) {
    long excess = sampled.totalNanos() - room;
    if (excess <= 0) {
      return;
    }
    int[] callers = new int[sampled.size()];
    byCaller.clear();
    for (int i = 0; i < callers.length; i++) {
      int path = sampled.key(i);
      while (inCallees && path != PathTable.ROOT && !doubt.has(paths.procedureNumber(path))) {
        path = paths.parent(path);
      }
      callers[i] = paths.procedureNumber(path);
      byCaller.add(callers[i], sampled.nanos(sampled.key(i)), 0);
    }
    long spare = IntStream.range(0, byCaller.size()).mapToLong(i -> spare(byCaller.key(i))).sum();
    if (spare == 0) {
      return;
    }
    double taken = Math.min(1, (double) excess / spare);
    long[] cuts = new long[callers.length];
    for (int i = 0; i < callers.length; i++) {
      double share = (double) spare(callers[i]) / Math.max(1, byCaller.nanos(callers[i]));
      cuts[i] = (long) (taken * share * sampled.nanos(sampled.key(i)));
    }
    for (int i = 0; i < callers.length; i++) {
      if (cuts[i] > 0) {
        sampled.add(sampled.key(i), -cuts[i], 0);
        doubt.add(callers[i], -cuts[i], 0);
      }
    }
  }

  private long spare(int caller) {
    return Math.max(0, Math.min(doubt.nanos(caller), byCaller.nanos(caller)));
  }
}
