package org.rankline.trace.analysis.hangs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rankline.trace.analysis.hangs.StuckTrace.END;
import static org.rankline.trace.analysis.hangs.StuckTrace.MS;
import static org.rankline.trace.analysis.hangs.StuckTrace.STUCK;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysed;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.run.Efficiency;
import org.rankline.trace.model.TimeRange;

class EndlessWaitsTest {
  private static List<String> waitingAndMpi(Efficiency efficiency) {
    return efficiency.ranks().stream().map(it -> it.waiting() / MS + " " + it.mpi() / MS).toList();
  }

  @Test
  void aCallThatNeverReturnsIsWaitingIfItNeedsAnotherRank(@TempDir Path folder) throws IOException {
    StuckTrace trace = new StuckTrace(4).receives(0, 1, 0).receives(1, 0, 0);
    trace.in(2, "MPI_Pack", STUCK);
    try (Analysed it = new Analysed(trace.indexed(folder), Analysis.NO_ROOT)) {
      assertEquals(
          List.of("4000 0", "4000 0", "0 4000", "0 0"), waitingAndMpi(it.analysis.efficiency()));
      TimeRange part = new TimeRange(STUCK / 2, END / 2);
      assertEquals(
          List.of("1500 0", "1500 0", "0 1500", "0 0"),
          waitingAndMpi(it.analysis.efficiency(it.query, part, Progress.NONE)));
    }
  }
}
