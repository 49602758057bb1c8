package org.rankline.trace.analysis.findings;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.rankline.trace.Frame;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.read.TraceSink;

/**
 * Runs an MPI program on paper: each call lasts until what it needs has begun, and a little more.
 */
final class MadeProgram {
  static final long MS = 1_000_000;
  private static final long CALL = 1000;
  private static final long TICK = 4 * MS;

  private final PaperTrace paper;
  private final long[] now;
  private String site = "";
  private TraceSink sink;

  MadeProgram(PaperTrace paper, int ranks) {
    this.paper = paper;
    now = new long[ranks];
    paper.declare(given -> sink = given);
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

  /**
   * Work that is sampled every 4 ms. A stack is such as "main:3 solve:12 exp": a frame without a
   * line is the system's, and "spin" is an OpenMP runtime's idling.
   */
  MadeProgram run(int rank, long nanos, String stack) {
    return beside(rank, 0, nanos, stack).work(rank, nanos);
  }

  /** The same on one thread of a rank, from now on, while the rank's own time stands still. */
  MadeProgram beside(int rank, int thread, long nanos, String stack) {
    long phase = 1 + rank * 1_234_567L % TICK;
    long first = phase + Math.floorDiv(now[rank] - phase + TICK, TICK) * TICK;
    for (long tick = first; tick <= now[rank] + nanos; tick += TICK) {
      long time = tick;
      paper.on(
          PaperTrace.thread(rank, thread), stream -> stream.sample(time, TICK, context(stack)));
    }
    return this;
  }

  /** The calls that follow are made from this stack. */
  MadeProgram at(String stack) {
    site = stack;
    return this;
  }

  private int context(String stack) {
    int context = 0;
    for (String frame : stack.split(" ")) {
      String[] words = frame.split(":");
      boolean own = words.length > 1;
      SourceLine line = own ? new SourceLine("a.c", Integer.parseInt(words[1])) : SourceLine.NONE;
      Frame.Kind other = frame.equals("spin") ? Frame.Kind.IDLE : Frame.Kind.SYSTEM;
      context =
          sink.context(
              context, new Frame(words[0], "", line, own ? Frame.Kind.PROGRAM : other, false));
    }
    return context;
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
    String stack = site;
    if (stack.isEmpty()) {
      paper.state(rank, name, now[rank], leave, words);
    } else {
      paper.call(rank, name, now[rank], leave, stream -> stream.site(context(stack)));
    }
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
