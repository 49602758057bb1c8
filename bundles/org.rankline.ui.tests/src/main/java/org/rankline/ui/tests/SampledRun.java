package org.rankline.ui.tests;

import java.io.IOException;
import org.rankline.trace.Category;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * Two ranks run for a second. Rank 0 is in {@code solve}, at line 2 of the source, until 0.8 s, and
 * rank 1 until 0.4 s. Both then wait in a barrier that line 3 calls.
 */
record SampledRun(String source) implements TraceReader {
  private static final long MS = 1_000_000;

  @Override
  public String version() {
    return "1";
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    int barrier = sink.newCategory();
    sink.define(barrier, new Category("MPI_Barrier", Shape.STATE, Category.NO_COLOR));
    int solve = sink.context(sink.context(0, frame("main", 1)), frame("solve", 2));
    int site = sink.context(0, frame("main", 3));
    sink.readProcesses(
        2,
        (rank, process) -> {
          ThreadStream thread = process.stream(sink.timeline(rank, 0));
          int memory = sink.counter(rank, new Counter("Resident memory", "B"));
          long end = 800 * MS / (1 + rank);
          for (long time = 4 * MS; time <= end; time += 4 * MS) {
            thread.sample(time, 4 * MS, solve);
            sink.counterValue(memory, time, time);
          }
          thread.enter(barrier, end);
          thread.site(site);
          thread.leave(barrier, 1000 * MS);
        });
    return true;
  }

  private Frame frame(String function, int line) {
    return new Frame(function, "app", new SourceLine(source, line), Frame.Kind.PROGRAM, false);
  }
}
