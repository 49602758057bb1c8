package org.rankline.trace.analysis;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.path.CriticalPath.Load;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.waits.PollingTime;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.model.TimeRange;

/** The rules for polls, probes, one-sided calls and rarer collectives, at their edges. */
class OtherWaitsTest extends OnPaper {
  private static final long MS = 1_000_000;

  private void sendTo1(long sent, long received) {
    paper.state(0, "MPI_Bsend", sent, sent + 1).message(0, sent, 1, received);
  }

  private static long untold(Analysed it, int timeline) {
    return it.analysis.waits().untold(timeline, TimeRange.ALL);
  }

  @Test
  void workBetweenPollsIsNoWaitingInAnyRange() throws IOException {
    paper.state(1, "MPI_Test", 0, 1, "polls=1").state(1, "MPI_Test", 101, 102, "polls=1 work=100");
    paper
        .state(1, "MPI_Test", 152, 160, "polls=9 idle=50")
        .state(1, "MPI_Test", 165, 166, "idle=5");
    sendTo1(162, 166);
    Analysed it = assertWaits("1 late-sender 62 for 0");
    Waits waits = it.analysis.waits();
    assertEquals(0, waits.timeIn(1, 0, 10, 90));
    assertEquals(19, waits.timeIn(1, 0, 90, 120));
    assertTrue(waits.isBlocked(1, 0));
    assertEquals(new PollingTime(55, 0), waits.polling(1, TimeRange.ALL));
    assertEquals(new TimeRange(0, 166), it.all().get(0).place(it.query).range());
  }

  @Test
  void aThreadThatPollsWhileItWorksIsNotBlocked() throws IOException {
    paper.state(1, "MPI_Test", 900, 1000, "polls=100 work=900");
    paper.state(1, "MPI_Test", 1009, 1010, "work=9");
    sendTo1(1001, 1010);
    assertFalse(assertWaits("1 late-sender 100 for 0").analysis.waits().isBlocked(1, 0));
  }

  @Test
  void pollsThatFindNothingAreNoWait() throws IOException {
    paper.state(1, "MPI_Test", 50, 100, "polls=100 idle=50").state(1, "MPI_Wait", 120, 130);
    sendTo1(125, 130);
    assertWaits("1 late-sender 5 for 0");
  }

  @Test
  void aLittleUntoldTimeIsLeftOutAndMoreMakesABound() throws IOException {
    paper.state(1, "MPI_Test", 50, 100, "polls=9 idle=48 untold=2").state(1, "MPI_Test", 100, 101);
    sendTo1(100, 101);
    paper.state(1, "MPI_Test", 250, 300, "polls=9 untold=50").state(1, "MPI_Test", 300, 301);
    sendTo1(300, 301);
    assertTrue(assertWaits("1 late-sender 98 for 0", "1 late-sender <=100 for 0").notes("bounds"));
  }

  @Test
  void aLoopBeginsAnewAfterAPauseAndNoWaitHoldsOne() throws IOException {
    paper.state(1, "MPI_Test", 0, 10, "polls=5").pause(1, 10, 50);
    paper.state(1, "MPI_Test", 50, 60, "polls=5").state(1, "MPI_Test", 60, 61);
    sendTo1(58, 61);
    paper.state(1, "MPI_Recv", 100, 200).pause(PaperTrace.thread(1, 1), 120, 150);
    sendTo1(190, 200);
    assertWaits("1 late-sender 8 for 0", "1 late-sender 60 for 0");
  }

  @Test
  void mpesProbesAndPollsFoundWhatIsReceivedNext() throws IOException {
    paper.only(Capability.COMMUNICATORS);
    paper.state(1, "MPI_Probe", 0, 11).state(1, "MPI_Recv", 12, 13);
    sendTo1(10, 13);
    paper
        .state(1, "MPI_Iprobe", 20, 21)
        .state(1, "MPI_Iprobe", 40, 41)
        .state(1, "MPI_Recv", 42, 43);
    sendTo1(35, 43);
    // This one ended before the send of the next receive began, so it found another.
    paper.state(1, "MPI_Probe", 50, 57).state(1, "MPI_Recv", 60, 71);
    sendTo1(70, 71);
    Analysed it =
        assertWaits("1 late-sender 10 for 0", "1 late-sender <=15 for 0", "1 late-sender 10 for 0");
    assertEquals(7, untold(it, 1));
    assertEquals(new PollingTime(0, 19), it.analysis.waits().polling(1, TimeRange.ALL));
  }

  @Test
  void aProbesMessageIsNotThatOfAReceivePostedBefore() throws IOException {
    paper.call(0, "MPI_Bsend", 1, 2, out -> out.send(1, 0, 1, 0, 8, 0));
    paper.call(0, "MPI_Bsend", 30, 31, out -> out.send(30, 0, 1, 0, 8, 0));
    paper.call(1, "MPI_Irecv", 3, 4, in -> in.post(3, 0, 0, 0, 1));
    paper.state(1, "MPI_Probe", 5, 32, "found=0");
    paper.call(1, "MPI_Wait", 33, 34, in -> in.receive(34, 0, 0, 0, 8, 1));
    paper.call(1, "MPI_Recv", 35, 36, in -> in.receive(36, 0, 0, 0, 8, 0));
    assertWaits("1 late-sender 25 for 0");
  }

  @Test
  void waitallCountsItsLongestOverAllKindsOfRequest() throws IOException {
    paper.state(1, "MPI_Ibarrier", 0, 1, "bytes=0 begins=1");
    paper.state(1, "MPI_Waitall", 2, 20, "completed=1");
    sendTo1(7, 20);
    paper.state(0, "MPI_Ibarrier", 15, 16, "bytes=0 begins=1");
    paper.state(0, "MPI_Wait", 17, 20, "completed=1");
    assertWaits("1 wait-at-barrier 13 for 0");
  }

  @Test
  void aPartitionedReceiveWaitsForTheLastPartition() throws IOException {
    paper
        .state(0, "MPI_Psend_init", 0, 1)
        .call(0, "MPI_Start", 2, 3, s -> s.send(2, 7, 1, 0, 8, 1));
    paper.state(0, "MPI_Pready", 10, 11, 7, "").state(0, "MPI_Pready", 30, 31, 7, "");
    paper.state(0, "MPI_Wait", 32, 33, "completed=1");
    paper.call(1, "MPI_Start", 2, 3, in -> in.post(2, 7, 0, 0, 1));
    paper.call(1, "MPI_Wait", 5, 35, in -> in.receive(35, 7, 0, 0, 8, 1));
    assertWaits("1 late-sender 25 for 0");
  }

  @Test
  void detachingABufferWaitsForTheReceives() throws IOException {
    sendTo1(1, 22);
    paper.state(0, "MPI_Buffer_detach", 5, 21).state(1, "MPI_Recv", 20, 22);
    assertWaits("0 late-receiver 15 for 1");
  }

  @Test
  void theEndOfASplitCollectiveNeedsItsBeginning() throws IOException {
    paper.state(0, "MPI_File_write_all_begin", 0, 1, 4, "bytes=8");
    paper.state(0, "MPI_File_write_all_end", 2, 12, 4, "bytes=0");
    paper.state(1, "MPI_File_write_all_begin", 10, 11, 4, "bytes=8");
    paper.state(1, "MPI_File_write_all_end", 50, 51, 4, "bytes=0");
    assertWaits("0 wait-at-file 8 for 1");
  }

  @Test
  void aTreesInnerNodeIsHeldByALateMemberUnlessItsDataExplainsTheTime() throws IOException {
    for (long bytes : new long[] {8, 1 << 30}) {
      long start = bytes == 8 ? 0 : 1000 * MS;
      String words = "root=0 bytes=" + bytes;
      paper.state(0, "MPI_Reduce", start + 99 * MS, start + 101 * MS, words);
      paper.state(1, "MPI_Reduce", start, start + 101 * MS, words);
      paper.state(2, "MPI_Reduce", start + 100 * MS, start + 101 * MS, words);
    }
    String root = "0 early-reduce " + MS + " for 2";
    assertWaits(root, root, "1 late-member " + 100 * MS + " for 2");
  }

  @Test
  void withoutSourcesAWaitIsABoundUnlessTheEntryEvidentlyEndedIt() throws IOException {
    paper.only(Capability.COMMUNICATORS);
    paper.collective("MPI_Alltoallv", "", 20, 1, 9);
    paper.collective("MPI_Alltoallv", "", 101 * MS, 50 * MS, 100 * MS);
    assertWaits("0 wait-at-nxn <=8 for 1", "0 wait-at-nxn " + 50 * MS + " for 1");
  }

  @Test
  void aQueueForALockWaitsForTheRankThatHeldItLong() throws IOException {
    String target = "window=1 target=0";
    long[][] times = {{0, 1, 1000}, {100, 1001, 1002}, {100, 1003, 1004}};
    for (int rank = 0; rank < times.length; rank++) {
      paper.state(rank, "MPI_Win_lock", times[rank][0], times[rank][1], target + " exclusive=1");
      paper.state(rank, "MPI_Win_unlock", times[rank][2], times[rank][2] + 1, target);
    }
    assertWaits("1 lock-contention 900 for 0", "2 lock-contention 900 for 0");
  }

  @Test
  void sharedLocksDoNotWaitForEachOtherButOneOfAllDoesForAnExclusiveOne() throws IOException {
    paper.state(0, "MPI_Win_lock", 0, 1, "window=1 target=2 exclusive=1");
    paper.state(0, "MPI_Win_unlock", 50, 51, "window=1 target=2");
    paper.state(1, "MPI_Win_lock_all", 10, 90, "window=1 exclusive=0");
    paper.state(2, "MPI_Win_lock", 0, 1, "window=1 target=0 exclusive=0");
    paper.state(2, "MPI_Win_unlock", 80, 81, "window=1 target=0");
    assertWaits("1 lock-contention 40 for 0");
  }

  @Test
  void aFlushWaitsForATargetThatIsOutsideMpiOnly() throws IOException {
    paper.state(0, "MPI_Win_flush", 0, 51 * MS, "window=1 target=1");
    paper.state(1, "MPI_Win_sync", 50 * MS, 150 * MS).state(1, "MPI_Win_sync", 160 * MS, 170 * MS);
    paper.state(0, "MPI_Win_flush", 100 * MS, 161 * MS, "window=1 target=1");
    assertWaits("0 late-target " + 50 * MS + " for 1");
  }

  @Test
  void aFlushOfAllWaitsForTheLastOfManyTargets() throws IOException {
    for (int target = 1; target <= 40; target++) {
      paper.state(0, "MPI_Put", 2 * target, 2 * target + 1, "window=1 target=" + target);
      paper.state(target, "MPI_Win_sync", target == 40 ? 50 * MS : 0, 60 * MS);
    }
    paper.state(0, "MPI_Win_flush_all", MS, 51 * MS, "window=1");
    assertWaits("0 late-target " + 49 * MS + " for 40");
  }

  @Test
  void persistentCollectivesKeepTheirKindsAndMayStartInAnyOrder() throws IOException {
    String broadcast = "root=0 begins=1 madeAs=0 madeBy=MPI_Bcast_init";
    String reduce = "root=0 begins=2 madeAs=1 madeBy=MPI_Reduce_init";
    paper.state(0, "MPI_Start", 0, 1, reduce).state(0, "MPI_Wait", 2, 12, "completed=2");
    paper.state(0, "MPI_Start", 50, 51, broadcast).state(0, "MPI_Wait", 52, 53, "completed=1");
    paper.state(1, "MPI_Start", 3, 4, broadcast).state(1, "MPI_Start", 10, 11, reduce);
    paper.state(1, "MPI_Wait", 12, 13, "completed=2").state(1, "MPI_Wait", 20, 53, "completed=1");
    assertWaits("0 early-reduce 8 for 1", "1 late-broadcast 30 for 0");
  }

  @Test
  void aPathThroughACallWithAnUnknownWaitIsAnEstimate() throws IOException {
    paper.only(Capability.COMMUNICATORS).run(1, 0, 10_000).state(0, "MPI_Win_lock", 100, 150);
    Analysed it = analysed();
    assertEquals(Set.of(), it.analysis.path().estimates());
    assertEquals(
        Set.of(Estimate.UNMEASURED),
        it.analysis.path(it.query, new TimeRange(0, 200), Progress.NONE).estimates());
  }

  @Test
  void soIsThePathBeforeSuchACallIfItIsLong() throws IOException {
    paper.only(Capability.COMMUNICATORS).run(2, 0, 1000);
    paper.state(0, "MPI_Win_lock", 500, 900).state(1, "MPI_Win_lock", 500, 900);
    Analysed it = analysed();
    assertEquals(
        Set.of(Estimate.UNMEASURED),
        it.analysis.path(it.query, new TimeRange(0, 200), Progress.NONE).estimates());
  }

  @Test
  void aBoundMakesNoImbalance() throws IOException {
    paper.only(Capability.COMMUNICATORS).run(2, 0, 100).collective("MPI_Bcast", "", 100, 90, 0);
    Analysed it = assertWaits("1 late-broadcast <=90 for 0");
    assertEquals(
        List.of(45L, 0L),
        it.analysis.pathLoads(it.query, Progress.NONE).stream().map(Load::imbalance).toList());
  }

  @Test
  void aSendToNobodyIsNoUnknownWait() throws IOException {
    paper.state(0, "MPI_Send", 0, 40);
    assertEquals(0, untold(assertWaits(), 0));
  }

  @Test
  void oneSidedCallsWithoutRecordsAreUntold() throws IOException {
    paper.only(Capability.COMMUNICATORS);
    paper.state(0, "MPI_Win_lock", 0, 40).state(1, "MPI_Win_unlock", 39, 41);
    Analysed it = assertWaits();
    assertEquals(List.of(40L, 2L), List.of(untold(it, 0), untold(it, 1)));
    assertEquals(10, it.analysis.waits().untold(0, new TimeRange(30, 99)));
  }
}
