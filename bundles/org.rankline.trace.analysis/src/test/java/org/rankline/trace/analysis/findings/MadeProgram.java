package org.rankline.trace.analysis.findings;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.rankline.trace.analysis.PaperTrace;

/**
 * Runs an MPI program on paper: each call lasts until what it needs has begun, and a little more.
 */
final class MadeProgram {
  static final long MS = 1_000_000;
  private static final long CALL = 1000;

  private final PaperTrace paper;
  private final long[] now;

  MadeProgram(PaperTrace paper, int ranks) {
    this.paper = paper;
    now = new long[ranks];
    for (int rank = 0; rank < ranks; rank++) {
      call(rank, "MPI_Init", 0, "");
    }
  }

  long now(int rank) {
    return now[rank];
  }

  MadeProgram work(int rank, long nanos) {
    now[rank] += nanos;
    return this;
  }

  MadeProgram work(IntToLongFunction nanos) {
    Arrays.setAll(now, rank -> now[rank] + nanos.applyAsLong(rank));
    return this;
  }

  /** Time in a region or in a call that needs nobody. */
  MadeProgram spend(int rank, String name, long nanos) {
    paper.state(rank, name, now[rank], now[rank] + nanos);
    return work(rank, nanos);
  }

  /** Time off the core, in a call. */
  MadeProgram starve(int rank, String name, long nanos) {
    paper.call(rank, name, now[rank], now[rank] + nanos, stream -> stream.offCore(nanos, 0));
    return work(rank, nanos);
  }

  private void call(int rank, String name, long needed, String words) {
    long leave = Math.max(now[rank], needed) + CALL;
    paper.state(rank, name, now[rank], leave, words);
    now[rank] = leave;
  }

  /** An eager send and its receive. */
  MadeProgram send(int from, int to) {
    long sent = now[from];
    call(from, "MPI_Send", 0, "");
    call(to, "MPI_Recv", sent, "");
    paper.message(from, sent, to, now[to]);
    return this;
  }

  /** Each rank sends to the one so many places on, and receives from the one as far back. */
  MadeProgram shift(int places) {
    long[] sent = now.clone();
    for (int from = 0; from < now.length; from++) {
      int to = Math.floorMod(from + places, now.length);
      call(to, "MPI_Sendrecv", sent[from], "");
      paper.message(from, sent[from], to, now[to]);
    }
    return this;
  }

  MadeProgram halo() {
    return shift(1).shift(-1);
  }

  MadeProgram meet(String name) {
    long last = Arrays.stream(now).max().orElseThrow();
    IntStream.range(0, now.length).forEach(rank -> call(rank, name, last, ""));
    return this;
  }

  MadeProgram broadcast(int root) {
    long sent = now[root];
    IntStream.range(0, now.length).forEach(rank -> call(rank, "MPI_Bcast", sent, "root=" + root));
    return this;
  }

  MadeProgram reduce(int root) {
    long last = Arrays.stream(now).max().orElseThrow();
    for (int rank = 0; rank < now.length; rank++) {
      call(rank, "MPI_Reduce", rank == root ? last : 0, "root=" + root);
    }
    return this;
  }

  /** A last barrier, and Finalize. */
  void finish() {
    meet("MPI_Barrier").meet("MPI_Finalize");
  }
}
