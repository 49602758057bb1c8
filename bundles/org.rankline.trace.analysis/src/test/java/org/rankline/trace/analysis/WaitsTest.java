package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.path.CriticalPath;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.analysis.waits.WaitTotals;
import org.rankline.trace.model.TimeRange;

/** Each rule for waits, on a trace small enough to work out by hand. */
class WaitsTest extends OnPaper {
  @Test
  void lateSenderAndItsPlace() throws IOException {
    paper.transfer(0, 4, 5, 1, 1, 6);
    Analysed it = assertWaits("1 late-sender 3 for 0");
    Place place = it.all().get(0).place(it.query);
    assertEquals(List.of(1L, 4L), List.of(place.victim().start(), place.cause().start()));
  }

  @Test
  void aWaitNeverExceedsItsCall() throws IOException {
    paper.transfer(0, 9, 10, 1, 1, 6);
    assertEquals(1, assertWaits("1 late-sender 5 for 0").analysis.clockViolations());
  }

  @Test
  void lateReceiverButNotAfterAnEagerSend() throws IOException {
    paper.transfer(0, 1, 8, 1, 5, 9).transfer(0, 10, 12, 1, 12, 14).transfer(0, 20, 21, 1, 25, 26);
    assertWaits("0 late-receiver 4 for 1");
  }

  @Test
  void waitallCountsItsLargestWaitAndTiesGoToTheLowestRank() throws IOException {
    paper.state(0, "MPI_Waitall", 0, 9).state(1, "MPI_Isend", 2, 3).message(1, 2, 0, 8);
    paper.state(3, "MPI_Isend", 7, 8).message(3, 7, 0, 8);
    paper.state(2, "MPI_Isend", 7, 8).message(2, 7, 0, 9);
    Analysed it = assertWaits("0 late-sender 7 for 2");
    assertTrue(it.analysis.isMissing(WaitPattern.LATE_RECEIVER));
    assertFalse(it.analysis.isMissing(WaitPattern.LATE_SENDER));
  }

  @Test
  void sendrecvWithALateSenderHasNoLateReceiver() throws IOException {
    paper.state(0, "MPI_Sendrecv", 0, 10).state(1, "MPI_Send", 2, 3).state(2, "MPI_Recv", 8, 11);
    paper.message(1, 2, 0, 10).message(0, 0, 2, 11);
    assertWaits("0 late-sender 2 for 1");
  }

  @Test
  void requestsTieWaitsToThePostingCall() throws IOException {
    paper.state(0, "MPI_Issend", 0, 1, "request=1").state(0, "MPI_Wait", 2, 9, "completed=1");
    paper.state(1, "MPI_Irecv", 6, 7, "request=5").state(1, "MPI_Wait", 20, 21);
    paper.message(0, 0, 1, 21, 0, 8, "sendRequest=1 recvRequest=5");
    paper.state(0, "MPI_Isend", 35, 36).state(1, "MPI_Test", 30, 40).message(0, 35, 1, 40);
    assertTrue(
        assertWaits("0 late-receiver 4 for 1", "1 late-sender 5 for 0")
            .notes("covers 1 of 2 messages"));
  }

  @Test
  void mpesMarksInsideACallDoNotStandForIt() throws IOException {
    paper.state(0, "MPI_Start", 4, 8).state(0, "MPE_Isend_waited", 6, 7).message(0, 6, 1, 9);
    paper.state(1, "MPI_Wait", 1, 11).state(1, "MPE_Irecv_waited", 8, 10);
    assertWaits("1 late-sender 3 for 0");
  }

  @Test
  void callsOfNoLengthKeepTheirOrder() throws IOException {
    paper.state(0, "MPI_Bcast", 5, 5, "root=0").state(0, "MPI_Reduce", 5, 5, "root=1");
    paper.state(0, "MPI_Barrier", 5, 9).state(1, "MPI_Bcast", 3, 6, "root=0");
    paper.state(1, "MPI_Reduce", 6, 7, "root=1").state(1, "MPI_Barrier", 8, 9);
    assertWaits("0 wait-at-barrier 3 for 1", "1 late-broadcast 2 for 0");
  }

  @Test
  void barrierAndNxn() throws IOException {
    paper
        .collective("MPI_Barrier", "", 7, 1, 3, 6)
        .collective("mpi_allreduce_", "", 17, 15, 15, 11);
    assertWaits("0 wait-at-barrier 5 for 2", "1 wait-at-barrier 3 for 2", "2 wait-at-nxn 4 for 0");
  }

  @Test
  void recordedRoots() throws IOException {
    paper.collective("MPI_Bcast", "root=1", 9, 1, 4, 7);
    paper.collective("MPI_Reduce", "root=1", 19, 11, 12, 17);
    assertFalse(assertWaits("0 late-broadcast 3 for 1", "1 early-reduce 5 for 2").notes("bounds"));
  }

  @Test
  void boundsWithoutARootAndExactWaitsWithAnAssumedOne() throws IOException {
    paper.state(0, "MPI_Bcast", 1, 5).state(1, "MPI_Bcast", 4, 6).state(2, "MPI_Bcast", 7, 8);
    paper.state(0, "MPI_Gather", 10, 11).state(1, "MPI_Gather", 12, 18);
    paper.state(2, "MPI_Gather", 17, 18);
    Analysed it = assertWaits("0 late-broadcast <=3 for 1", "1 early-reduce <=5 for 2");
    assertTrue(it.notes("no root for 2 collectives") && it.analysis.path().isEstimated());
    assertEquals(0, it.analysis.efficiency().ranks().get(1).waiting());
    assertEquals(
        List.of("0 late-broadcast 3 for 1", "1 early-reduce 5 for 2"), analysed(1).waits());
    assertEquals(List.of("0 early-reduce 1 for 2"), analysed(0).waits());
  }

  @Test
  void aCommunicatorIsAnalysedUntilItsMembersDisagree() throws IOException {
    paper.collective("MPI_Barrier", "", 5, 1, 3).collective("MPI_Barrier", "", 25, 21, 23);
    paper.state(0, "MPI_Barrier", 11, 15).state(1, "MPI_Allreduce", 13, 15);
    paper.state(0, "MPI_Barrier", 31, 35, 7, "").state(1, "MPI_Barrier", 34, 35, 7, "");
    paper.state(0, "MPI_Barrier", 41, 45, 7, "");
    Analysed it = assertWaits("0 wait-at-barrier 2 for 1", "0 wait-at-barrier 3 for 1");
    assertTrue(it.notes("MPI_COMM_WORLD, and of 1 other, disagree on their collectives after 1"));
  }

  @Test
  void collectivesKeepTheirPartnersAcrossAPause() throws IOException {
    paper.collective("MPI_Barrier", "bytes=0", 5, 1, 3);
    paper.state(0, "MPI_Barrier", 11, 15, "bytes=0").state(0, "MPI_Scan", 16, 17, "bytes=4");
    paper.state(0, "MPI_Barrier", 21, 29, "bytes=0");
    paper.state(1, "MPI_Barrier", 28, 29, "skipped=2 bytes=0");
    assertWaits("0 wait-at-barrier 2 for 1", "0 wait-at-barrier 7 for 1");
  }

  @Test
  void subCommunicatorsWaitApart() throws IOException {
    for (int rank = 0; rank < 4; rank++) {
      paper.state(rank, "MPI_Barrier", rank * rank, 10, 1 + rank % 2, "");
    }
    assertWaits("0 wait-at-barrier 4 for 2", "1 wait-at-barrier 8 for 3");
  }

  @Test
  void aFileWithoutCommunicatorsSaysSo() throws IOException {
    paper.only().collective("BARRIER", "", 9, 1, 3);
    assertTrue(assertWaits("0 wait-at-barrier 2 for 1").notes("taken to be the world's"));
    paper.collective("COMM_SPLIT", "", 19, 11, 11);
    assertTrue(assertWaits().analysis.isMissing(WaitPattern.WAIT_AT_BARRIER));
  }

  @Test
  void messagesInsideACollectiveAreItsOwn() throws IOException {
    paper.collective("MPI_Barrier", "", 9, 1, 5).transfer(1, 6, 7, 0, 2, 8);
    assertFalse(assertWaits("0 wait-at-barrier 4 for 1").notes("not measurable"));
  }

  @Test
  void onlyACollectiveWithDataProvesClocksWrong() throws IOException {
    long time = 0;
    for (String info : List.of("bytes=0", "bytes=4")) {
      paper.state(0, "MPI_Alltoall", time, time + 1, info);
      paper.state(1, "MPI_Alltoall", time + 5, time + 6, info);
      time += 10;
    }
    paper.alltoallOfMpe(0, 20, 21, 0).alltoallOfMpe(1, 25, 26, 0);
    paper.alltoallOfMpe(0, 30, 31, 4).alltoallOfMpe(1, 35, 36, 4);
    assertEquals(2, analysed().analysis.clockViolations());
  }

  @Test
  void oneThreadCompletesWhatAnotherBegan() throws IOException {
    paper.state(0, "MPI_Issend", 0, 1, "request=1");
    paper.state(PaperTrace.thread(0, 1), "MPI_Wait", 2, 9, "completed=1");
    paper.state(1, "MPI_Recv", 7, 10).message(0, 0, 1, 10, 0, 8, "sendRequest=1 recvRequest=0");
    assertWaits("1 late-receiver 5 for 2");
  }

  @Test
  void totalsByInnermostRegionAreClippedToTheRange() throws IOException {
    paper.state(1, "outer", 0, 40).state(1, "inner", 0, 10);
    paper.transfer(0, 7, 8, 1, 1, 9).transfer(0, 30, 31, 1, 10, 32).transfer(0, 50, 51, 1, 45, 52);
    Analysed it = analysed();
    assertEquals(
        List.of("computation 2", "inner 3", "outer 20"),
        it
            .analysis
            .totals(it.query, new TimeRange(4, 47), Set.of(WaitTotals.By.REGION), Progress.NONE)
            .stream()
            .map(t -> CriticalPath.name(it.query.overview(), t.key().region()) + " " + t.nanos())
            .sorted()
            .toList());
    assertEquals(
        List.of(), it.analysis.totals(it.query, new TimeRange(4, 4), Set.of(), Progress.NONE));
  }
}
