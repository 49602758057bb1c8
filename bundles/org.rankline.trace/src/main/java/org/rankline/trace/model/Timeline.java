package org.rankline.trace.model;

import java.util.Comparator;

/** One thread of one process; for MPI, the process is the rank in {@code MPI_COMM_WORLD}. */
public record Timeline(int process, int thread) {
  public static final Comparator<Timeline> ORDER =
      Comparator.comparingInt(Timeline::process).thenComparingInt(Timeline::thread);
}
