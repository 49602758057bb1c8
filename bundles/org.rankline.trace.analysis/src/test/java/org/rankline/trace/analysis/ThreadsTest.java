package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.rankline.trace.analysis.PaperTrace.thread;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.run.Efficiency.Rank;
import org.rankline.trace.analysis.run.Estimate;

/** Ranks with several threads, whose idling is known from how the traces are built. */
class ThreadsTest extends OnPaper {
  private static List<Long> useful(Analysed it) {
    return it.analysis.efficiency().ranks().stream().map(Rank::useful).toList();
  }

  /** The threads of this number of ranks 0 and 1 exchange messages. */
  private void exchange(int thread, long first, long second) {
    long leave = Math.max(first, second) + 1;
    paper.state(thread(0, thread), "MPI_Sendrecv", first, leave);
    paper.state(thread(1, thread), "MPI_Sendrecv", second, leave);
    paper.message(thread(0, thread), first, thread(1, thread), leave);
    paper.message(thread(1, thread), second, thread(0, thread), leave);
  }

  @Test
  void thePathLiesOnTheSlowThreadOfATeam() throws IOException {
    paper.run(2, 0, 2000);
    for (long step = 0; step < 2000; step += 1000) {
      exchange(0, step + 100, step + 100);
      exchange(1, step + 100, step + 100);
      exchange(2, step + 100, step + 998);
      paper.collective("MPI_Allreduce", "", step + 1000, step + 999, step + 999);
    }
    Analysed it = analysed();
    assertEquals(
        new CriticalPath.Share(CriticalPath.COMPUTATION, 5, 2 * 998),
        it.analysis.path().shares().get(0));
    assertEquals(List.of(200L, 2 * 998L), useful(it));
    assertEquals(Set.of(Estimate.THREADS), it.analysis.efficiency().estimates());
  }

  @Test
  void aTeamIdlesWhileItsMainThreadWaitsInASerialSection() throws IOException {
    paper.run(2, 0, 1102);
    exchange(0, 100, 100);
    exchange(1, 100, 100);
    paper.collective("MPI_Allreduce", "", 1001, 101, 1001);
    exchange(0, 1101, 1101);
    exchange(1, 1101, 1101);
    assertEquals(List.of(200L, 1100L), useful(analysed()));
  }

  @Test
  void workersThatOverlapWithCommunicationAreUseful() throws IOException {
    paper.run(2, 0, 1000);
    for (long step = 0; step < 1000; step += 250) {
      for (int rank = 0; rank < 2; rank++) {
        paper.transfer(thread(rank, 1), step + 249, step + 250, 1 - rank, step, step + 250);
      }
    }
    Analysed it = analysed();
    assertEquals(List.of(996L, 996L), useful(it));
    assertEquals(
        new CriticalPath.Share(CriticalPath.COMPUTATION, 3, 996),
        it.analysis.path().shares().get(0));
  }

  @Test
  void aMainThreadThatOnlyJoinsItsWorkerIsIdle() throws IOException {
    paper.run(2, 0, 1000);
    for (long step = 0; step < 800; step += 200) {
      paper.transfer(thread(1, 1), step + 199, step + 200, thread(0, 1), step + 20, step + 200);
    }
    assertEquals(List.of(4 * 20 + 200L, 4 * 199 + 200L), useful(analysed()));
  }

  @Test
  void aProgressThreadAndAHelperChangeNothing() throws IOException {
    paper.run(2, 0, 1000).collective("MPI_Barrier", "", 1000, 100, 1000);
    for (long time = 0; time < 1000; time += 100) {
      paper.state(thread(0, 1), "MPI_Iprobe", time, time + 1);
    }
    paper.state(thread(0, 2), "MPI_Comm_rank", 900, 901).state(thread(1, 1), "MPI_Probe", 0, 999);
    Analysed it = analysed();
    assertEquals(List.of(100L, 1000L), useful(it));
    assertEquals(Set.of(), it.analysis.efficiency().estimates());
    assertEquals(List.of("3: 0-1000"), it.path());
  }

  @Test
  void aThreadWithoutMpiCallsWorksInItsRegions() throws IOException {
    paper.run(1, 0, 100).state(0, "MPI_Comm_rank", 0, 100);
    paper.state(thread(0, 1), "!$omp parallel", 10, 60);
    paper.state(thread(0, 1), "!$omp implicit barrier", 40, 60);
    assertEquals(List.of(30L), useful(analysed()));
  }
}
