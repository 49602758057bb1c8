package org.rankline.ui.tests;

import java.io.IOException;
import org.rankline.trace.Category;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * A made run of two ranks with stacks. Both spend 100 ms in {@code setup}, at line 3 of util.c.
 * Then rank 0 works in {@code solve} at line 5 of solver.c, for which rank 1 waits in a barrier at
 * line 9.
 *
 * @param folder where the trace says that the two files are
 * @param millis how long that work takes
 */
record LateSolverRun(String folder, int millis) implements TraceReader {
  static final long MILLI = 1_000_000;
  static final int SETUP_MILLIS = 100;

  @Override
  public String version() {
    return "1";
  }

  private Frame frame(String function, String file, int line) {
    return new Frame(
        function, "app", new SourceLine(folder + "/" + file, line), Frame.Kind.PROGRAM, false);
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    int init = sink.newCategory();
    int barrier = sink.newCategory();
    sink.define(init, new Category("MPI_Init", Shape.STATE, Category.NO_COLOR));
    sink.define(barrier, new Category("MPI_Barrier", Shape.STATE, Category.NO_COLOR));
    int setup = sink.context(0, frame("setup", "util.c", 3));
    int solve = sink.context(0, frame("solve", "solver.c", 5));
    int site = sink.context(0, frame("solve", "solver.c", 9));
    for (int rank = 0; rank < 2; rank++) {
      ThreadStream stream = sink.stream(sink.timeline(rank, 0));
      stream.enter(init, -1000);
      stream.leave(init, 0);
      int busy = SETUP_MILLIS + (rank == 0 ? millis : 0);
      for (int time = 1; time <= busy; time++) {
        stream.sample(time * MILLI, MILLI, time <= SETUP_MILLIS ? setup : solve);
      }
      stream.enter(barrier, busy * MILLI);
      stream.site(site);
      stream.leave(barrier, (SETUP_MILLIS + millis) * MILLI + 1000);
    }
    return true;
  }
}
