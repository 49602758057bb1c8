package org.rankline.ui.tests;

import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import org.rankline.trace.Awaited;
import org.rankline.trace.Category;
import org.rankline.trace.Ending;
import org.rankline.trace.Frame;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.read.TraceReader;
import org.rankline.trace.read.TraceSink;

/**
 * A made run that hangs from its first second to its fifth. The lower half of the ranks receive
 * from each other in a ring, the last receives from the one before it, and the rest are in a
 * barrier. Line 3 of stuck.c calls the function that receives at line 7, or waits at line 8.
 */
record StuckRun(int ranks) implements TraceReader {
  static final long STUCK = 1_000_000_000;
  static final long END = 5 * STUCK;

  @Override
  public String version() {
    return "1";
  }

  private static Frame frame(String function, int line) {
    return new Frame(function, "app", new SourceLine("stuck.c", line), Frame.Kind.PROGRAM, false);
  }

  @Override
  public boolean read(TraceSink sink) throws IOException {
    List<String> names = List.of("MPI_Init", "MPI_Recv", "MPI_Barrier");
    int[] categories = new int[names.size()];
    for (int i = 0; i < categories.length; i++) {
      categories[i] = sink.newCategory();
      sink.define(categories[i], new Category(names.get(i), Shape.STATE, Category.NO_COLOR));
    }
    int ring = ranks / 2;
    for (int rank = 0; rank < ranks; rank++) {
      int row = sink.timeline(rank, 0);
      int call = rank < ring || rank == ranks - 1 ? 1 : 2;
      int peer = rank < ring ? (rank + 1) % ring : rank - 1;
      Awaited awaited =
          call == 1
              ? new Awaited(Awaited.Kind.RECEIVE, 0, peer, 7, 0)
              : new Awaited(Awaited.Kind.COLLECTIVE, 0, -1, 0, 0);
      sink.state(row, categories[0], 0, STUCK / 4, 0);
      sink.stream(row).enter(categories[call], STUCK);
      int site = sink.context(sink.context(0, frame("main", 3)), frame("exchange", 6 + call));
      sink.stream(row).site(site);
      sink.lastStack(row, site);
      sink.openCall(
          row, new OpenCall(names.get(call), STUCK, OptionalLong.empty(), List.of(awaited), 1));
      sink.ended(
          rank, new Ending(Ending.Kind.SIGNALLED, 15, Ending.Origin.OUTSIDE, OptionalLong.of(END)));
    }
    sink.jobEnded(END);
    return true;
  }
}
