package org.rankline.trace.analysis.hangs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.analysis.hangs.StuckTrace.END;
import static org.rankline.trace.analysis.hangs.StuckTrace.MS;
import static org.rankline.trace.analysis.hangs.StuckTrace.STUCK;
import static org.rankline.trace.analysis.hangs.StuckTrace.from;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Awaited;
import org.rankline.trace.Ending;
import org.rankline.trace.Ending.Origin;
import org.rankline.trace.Frame;
import org.rankline.trace.OpenCall;
import org.rankline.trace.SourceLine;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.hangs.Hang.Kind;
import org.rankline.trace.analysis.report.HangTable;
import org.rankline.trace.model.TimeRange;

class HangsTest {
  @TempDir Path folder;

  private Hang assertHang(StuckTrace trace, Kind kind, String blamed, String waitsFor)
      throws IOException {
    Hang hang = trace.find(folder).orElseThrow();
    assertEquals(kind, hang.kind(), hang.text());
    assertEquals(blamed, hang.blamed().list(), hang.text());
    assertEquals(
        waitsFor,
        hang.ranks().stream()
            .map(rank -> rank.waitsFor().mapToObj(String::valueOf).collect(Collectors.joining()))
            .collect(Collectors.joining("|")));
    return hang;
  }

  private static void assertNames(Hang hang, String... facts) {
    for (String fact : facts) {
      assertTrue(hang.text().contains(fact), hang.text());
    }
  }

  /** The thread ends at this line of a.c, in a function that main called. */
  private static void stands(StuckTrace trace, int rank, int thread, String function, int line) {
    trace.paper.declare(
        sink -> {
          Frame main = new Frame("main", "", new SourceLine("a.c", 1), Frame.Kind.PROGRAM, false);
          Frame own =
              new Frame(function, "", new SourceLine("a.c", line), Frame.Kind.PROGRAM, false);
          int timeline = sink.timeline(rank, thread);
          int context = sink.context(sink.context(0, main), own);
          sink.stream(timeline).sample(STUCK, MS, context);
          sink.lastStack(timeline, context);
        });
  }

  private static List<String> stacks(Hang hang) {
    return hang.stacks().stream()
        .map(it -> it.ranks().list() + " " + it.code() + " " + it.frames().size())
        .toList();
  }

  @Test
  void likeRanksShareAStackAndTheAbsentOneComesFirst() throws IOException {
    StuckTrace trace = new StuckTrace(4).meet("MPI_Barrier", -1, 0, 1, 3);
    stands(trace, 0, 0, "meet", 10);
    stands(trace, 1, 0, "meet", 10);
    stands(trace, 2, 0, "loop", 20);
    stands(trace, 3, 0, "meet", 12);
    Hang hang = assertHang(trace, Kind.ABSENT, "2", "2|2||2");
    assertEquals(
        List.of("2 loop (a.c:20) 2", "0-1 meet (a.c:10) 2", "3 meet (a.c:12) 2"), stacks(hang));
    assertNames(hang, "a.c:20");
  }

  @Test
  void aBusyThreadWithoutCallsReleasesNoDeadlock() throws IOException {
    StuckTrace trace = new StuckTrace(2).receives(0, 1, 5).receives(1, 0, 6);
    stands(trace, 0, 0, "left", 10);
    stands(trace, 1, 0, "right", 20);
    stands(trace, 1, 1, "busy", 30);
    assertNames(assertHang(trace, Kind.DEADLOCK, "0-1", "1|0"), "a.c:10", "a.c:20");
  }

  @Test
  void aWorkersFaultIsNotPutInTheMainThreadsCall() throws IOException {
    StuckTrace trace = new StuckTrace(2).receives(0, 1, 5);
    trace.ends(0, Ending.Kind.SIGNALLED, 11, Origin.OWN, 2 * STUCK);
    stands(trace, 0, 1, "update", 30);
    Hang hang = assertHang(trace, Kind.DIED, "0", "|");
    assertEquals(List.of("0 update (a.c:30) 2"), stacks(hang));
    assertFalse(hang.text().contains("MPI_Recv"), hang.text());
  }

  @Test
  void aRunThatFinishedHasNone() throws IOException {
    StuckTrace trace = new StuckTrace(1).ends(0, Ending.Kind.FINISHED, 0, Origin.UNKNOWN, END);
    assertTrue(trace.find(folder).isEmpty());
  }

  @Test
  void theCycleIsTheOneThatWaitsForNoOther() throws IOException {
    StuckTrace trace =
        new StuckTrace(4).receives(2, 3, 5).receives(3, 2, 6).meet("MPI_Barrier", -1, 0);
    trace.posts(1, 0, 9, 1).in(1, "MPI_Wait", STUCK - MS, from(0, 9, 1));
    Hang hang = assertHang(trace, Kind.DEADLOCK, "2-3", "123|0|3|2");
    assertEquals(List.of(2, 3), hang.cycle());
    assertNames(hang, "tag 5", "tag 6", "MPI_COMM_WORLD");
    List<String> rows = new ArrayList<>();
    HangTable.of(Optional.of(hang))
        .rows()
        .forEach(row -> rows.add(row[0] + " " + row[2] + " " + row[6]));
    assertEquals(
        List.of("2 MPI_Recv true", "3 MPI_Recv true", "0 MPI_Barrier false", "1 MPI_Wait false"),
        rows);
    assertEquals(new TimeRange(STUCK - MS, END), hang.place().range());
  }

  @Test
  void aRankThatReceivesFromItselfIsACycle() throws IOException {
    Hang hang = assertHang(new StuckTrace(2).receives(1, 1, 0), Kind.DEADLOCK, "1", "|1");
    assertEquals(List.of(1), hang.cycle());
  }

  @Test
  void aWildcardIsReleasedByAnyRank() throws IOException {
    assertHang(new StuckTrace(3).receives(0, -1, 0).receives(1, 0, 0), Kind.ABSENT, "2", "12|0|");
    StuckTrace all = new StuckTrace(3).receives(0, -1, 0).meet("MPI_Barrier", -1, 1, 2);
    assertEquals(List.of(0, 1), assertHang(all, Kind.DEADLOCK, "0-1", "12|0|0").cycle());
  }

  @Test
  void waitallNeedsEveryRequestAndWaitanyOne() throws IOException {
    for (String call : List.of("MPI_Waitall", "MPI_Waitany")) {
      StuckTrace trace = new StuckTrace(3).posts(0, 1, 0, 1).posts(0, 2, 0, 2).receives(1, 0, 0);
      trace.in(0, call, STUCK, from(1, 0, 1), from(2, 0, 2));
      boolean all = call.endsWith("all");
      assertHang(trace, all ? Kind.DEADLOCK : Kind.ABSENT, all ? "0-1" : "2", "12|0|");
    }
  }

  @Test
  void anOperationWhosePartnerIsPostedWaitsForNobody() throws IOException {
    StuckTrace trace = new StuckTrace(3).posts(0, 1, 0, 1).posts(0, 1, 0, 2).posts(0, 2, 0, 3);
    trace.in(0, "MPI_Waitall", STUCK, from(1, 0, 1), from(2, 0, 3)).sends(1, 0, 0);
    assertHang(trace, Kind.ABSENT, "2", "2||");
  }

  @Test
  void anEarlierReceiveTakesTheOnlyMessage() throws IOException {
    StuckTrace trace = new StuckTrace(2).posts(0, -1, -1, 1).receives(0, 1, 0);
    trace.paper.call(1, "MPI_Send", 20 * MS, 21 * MS, it -> it.send(20 * MS, 0, 0, 0, 8, 0));
    assertHang(trace, Kind.ABSENT, "1", "1|");
  }

  @Test
  void requestsBeyondTheListAreFoundAmongTheOpenOnes() throws IOException {
    StuckTrace trace = new StuckTrace(3).posts(0, 1, 0, 1).posts(0, 2, 0, 2).receives(2, 0, 0);
    trace.open(
        0, new OpenCall("MPI_Waitall", STUCK, OptionalLong.empty(), List.of(from(1, 0, 1)), 2));
    assertHang(trace, Kind.DEADLOCK, "0,2", "12||0");
  }

  @Test
  void aSendThatNearlyFitsIsNamed() throws IOException {
    Hang tag =
        assertHang(
            new StuckTrace(2).sends(0, 1, 41).receives(1, 0, 42), Kind.DEADLOCK, "0-1", "1|0");
    assertNames(tag, "with tag 41", "for tag 42");

    StuckTrace trace = new StuckTrace(2).receives(1, 0, 7);
    trace.ends(0, Ending.Kind.FINISHED, 0, Origin.UNKNOWN, STUCK);
    trace
        .paper
        .communicator(3, 0, 1)
        .call(0, "MPI_Send", 5 * MS, 6 * MS, it -> it.send(5 * MS, 3, 1, 7, 8, 0));
    assertNames(assertHang(trace, Kind.ABSENT, "0", "|0"), "finalized", "communicator 3");
  }

  @Test
  void collectivesThatDifferWaitForEachOther() throws IOException {
    StuckTrace calls = new StuckTrace(3).meet("MPI_Bcast", 1, 0).meet("MPI_Barrier", -1, 1, 2);
    assertNames(assertHang(calls, Kind.DEADLOCK, "0-1", "12|0|0"), "rank 0 called MPI_Bcast");
    StuckTrace roots = new StuckTrace(2).meet("MPI_Bcast", 1, 0).meet("MPI_Bcast", 0, 1);
    assertNames(assertHang(roots, Kind.DEADLOCK, "0-1", "1|0"), "root 0", "root 1");
  }

  @Test
  void aRankThatRanOnAfterAnotherCollectiveIsFound() throws IOException {
    StuckTrace trace = new StuckTrace(3).meet("MPI_Barrier", -1, 1, 2).in(0, "MPI_Finalize", STUCK);
    trace.paper.state(0, "MPI_Bcast", 5 * MS, 6 * MS, "root=0");
    trace.paper.state(0, "MPI_Reduce", 7 * MS, 8 * MS, "root=1");
    assertNames(assertHang(trace, Kind.DEADLOCK, "0", "12|0|0"), "rank 0 called MPI_Bcast");
  }

  @Test
  void aRankThatSkipsACollectiveIsBlamedAlone() throws IOException {
    StuckTrace trace = new StuckTrace(3).meet("MPI_Barrier", -1, 0, 1).in(2, "MPI_Finalize", STUCK);
    assertHang(trace, Kind.DEADLOCK, "2", "2|2|01");
  }

  @Test
  void aMemberThatHasLeftTheCollectiveIsNotAwaited() throws IOException {
    StuckTrace trace = new StuckTrace(3).meet("MPI_Reduce", 0, 0).receives(1, 0, 0);
    trace.paper.state(1, "MPI_Reduce", 5 * MS, 6 * MS, "root=0");
    assertHang(trace, Kind.ABSENT, "2", "2|0|");
  }

  @Test
  void aThreadThatRunsCanReleaseTheOthers() throws IOException {
    StuckTrace trace = new StuckTrace(2).receives(0, 1, 0).receives(1, 0, 0);
    trace.paper.state(PaperTrace.thread(1, 1), "MPI_Comm_rank", 5 * MS, 6 * MS);
    assertEquals(List.of(), assertHang(trace, Kind.ABSENT, "1", "1|0").cycle());
    trace.receives(PaperTrace.thread(1, 1), 0, 1);
    assertHang(trace, Kind.DEADLOCK, "0-1", "1|0");
  }

  @Test
  void pollingCountsOnlyWhileItGoesOn() throws IOException {
    for (long lastPoll : new long[] {END - MS, STUCK + MS}) {
      StuckTrace trace = new StuckTrace(2).receives(0, 1, 0).posts(1, 0, 0, 1);
      trace.open(
          1, new OpenCall("MPI_Test", STUCK, OptionalLong.of(lastPoll), List.of(from(0, 0, 1)), 1));
      if (lastPoll > 2 * STUCK) {
        assertEquals(
            "MPI_Test", assertHang(trace, Kind.DEADLOCK, "0-1", "1|0").ranks().get(1).call());
      } else {
        assertNull(assertHang(trace, Kind.ABSENT, "1", "1|").ranks().get(1).call());
      }
    }
  }

  @Test
  void aLoopOfSeveralPollsEndsWithAnyOne() throws IOException {
    StuckTrace trace = new StuckTrace(3).posts(0, 1, 0, 1).posts(0, 2, 0, 2).receives(1, 0, 0);
    List<Awaited> both = List.of(from(1, 0, 1), from(2, 0, 2));
    trace.open(0, new OpenCall("MPI_Test", STUCK, OptionalLong.of(END), both, 2));
    assertHang(trace, Kind.ABSENT, "2", "12|0|");
  }

  @Test
  void ofRanksInFinalizeOnlyTheAwaitedOneIsMarked() throws IOException {
    StuckTrace trace = new StuckTrace(4).receives(1, 0, 6).meet("MPI_Finalize", -1, 0, 2, 3);
    assertEquals(
        List.of("rank 0"),
        trace.find(folder).orElseThrow().groups().stream()
            .filter(Hang.Group::blamed)
            .map(group -> group.ranks().words())
            .toList());
  }

  @Test
  void allRanksThatSkippedACollectiveAreBlamed() throws IOException {
    StuckTrace trace =
        new StuckTrace(4).meet("MPI_Barrier", -1, 1, 3).meet("MPI_Finalize", -1, 0, 2);
    assertEquals(
        List.of(0, 2), trace.find(folder).orElseThrow().blamed().stream().boxed().toList());
  }

  @Test
  void aCallOfSomePeersWaitsOnlyForThose() throws IOException {
    Awaited peer = new Awaited(Awaited.Kind.PEER, 0, 1, 0, 0);
    Awaited collective = new Awaited(Awaited.Kind.COLLECTIVE, 0, -1, 0, 0);
    Awaited access = new Awaited(Awaited.Kind.ACCESS, 0, -1, 0, 0);
    for (StuckTrace trace :
        List.of(
            new StuckTrace(3).in(0, "MPI_Neighbor_alltoall", STUCK, collective, peer),
            new StuckTrace(3).in(0, "MPI_Win_start", STUCK, access, peer),
            new StuckTrace(3).in(0, "MPI_Comm_create_group", STUCK, peer))) {
      assertHang(trace.receives(2, 0, 0), Kind.ABSENT, "1", "1||0");
    }
  }

  @Test
  void theHolderOfALockIsAwaitedAndNotThoseWhoQueueForIt() throws IOException {
    StuckTrace trace = new StuckTrace(3);
    for (int rank = 0; rank < 3; rank++) {
      trace.paper.call(rank, "MPI_Win_lock", 5 * MS, 6 * MS, it -> it.lock(4, 0, true));
    }
    Awaited access = new Awaited(Awaited.Kind.ACCESS, 4, 0, 0, 0);
    trace.in(0, "MPI_Win_unlock", STUCK, access).in(2, "MPI_Win_flush", STUCK, access);
    assertHang(trace, Kind.ABSENT, "1", "1||1");
    assertHang(trace.meet("MPI_Barrier", -1, 1), Kind.DEADLOCK, "0-1", "1|02|1");
  }

  @Test
  void anExposureWaitsForTheOriginsThatHaveNotCompleted() throws IOException {
    StuckTrace trace = new StuckTrace(3);
    trace.paper.call(
        0,
        "MPI_Win_post",
        5 * MS,
        6 * MS,
        it -> {
          it.oneSided(4, 1, 0, 0);
          it.oneSided(4, 2, 0, 0);
        });
    trace.paper.call(1, "MPI_Win_start", 5 * MS, 6 * MS, it -> it.oneSided(4, 0, 0, 0));
    trace.paper.call(1, "MPI_Win_complete", 7 * MS, 8 * MS, it -> it.oneSided(4, -1, 0, 0));
    trace.in(0, "MPI_Win_wait", STUCK, new Awaited(Awaited.Kind.ACCESS, 4, -1, 0, 0));
    assertHang(trace, Kind.ABSENT, "2", "2||");
  }

  @Test
  void theRankThatDiedFirstIsNamedAndNotThoseKilledAfterIt() throws IOException {
    record Death(Ending.Kind kind, int code, Origin origin, String named) {}
    for (Death death :
        List.of(
            new Death(Ending.Kind.SIGNALLED, 11, Origin.OWN, "SIGSEGV"),
            new Death(Ending.Kind.SIGNALLED, 15, Origin.OUTSIDE, "SIGTERM"),
            new Death(Ending.Kind.ABORTED, 42, Origin.UNKNOWN, "42"),
            new Death(Ending.Kind.EXITED, 3, Origin.UNKNOWN, "status 3"),
            new Death(Ending.Kind.CUT_SHORT, 0, Origin.UNKNOWN, "Rank 2"))) {
      StuckTrace trace = new StuckTrace(4).meet("MPI_Allreduce", -1, 0, 1, 3);
      trace.ends(2, death.kind(), death.code(), death.origin(), END - 1000 * MS);
      trace.ends(0, Ending.Kind.ABORTED, 1, Origin.UNKNOWN, END - MS);
      trace.ends(1, Ending.Kind.CUT_SHORT, 0, Origin.UNKNOWN, END - 40 * MS);
      assertNames(assertHang(trace, Kind.DIED, "2", "2|2||2"), death.named());
    }
  }

  @Test
  void aJobStoppedInAnOrdinaryStepBlamesNobody() throws IOException {
    StuckTrace trace = new StuckTrace(2);
    for (int step = 1; step <= 4; step++) {
      trace.paper.collective(
          "MPI_Barrier", "bytes=0", step * STUCK + MS, step * STUCK - 900 * MS, step * STUCK);
    }
    trace.in(0, "MPI_Barrier", END - 900 * MS, new Awaited(Awaited.Kind.COLLECTIVE, 0, -1, 0, 0));
    trace.ends(1, Ending.Kind.CUT_SHORT, 0, Origin.UNKNOWN, END - 40 * MS);
    assertFalse(assertHang(trace, Kind.PROGRESSING, "", "1|").isStuck());
  }

  @Test
  void sendsCaughtHeadToHeadForAMomentAreNoDeadlock() throws IOException {
    StuckTrace trace = new StuckTrace(2).sends(0, 1, 0).sends(1, 0, 0);
    IntStream.range(0, 2)
        .forEach(rank -> trace.ends(rank, Ending.Kind.SIGNALLED, 2, Origin.OUTSIDE, STUCK + MS));
    assertEquals(List.of(), assertHang(trace, Kind.PROGRESSING, "", "1|0").cycle());
  }

  @Test
  void afterTheLimitTheOpenCallsStillTell() throws IOException {
    StuckTrace trace = new StuckTrace(3);
    // Rank 2 had entered one barrier more, and its message was received after the stop.
    trace.paper.state(2, "MPI_Barrier", 5 * MS, 6 * MS, "bytes=0");
    trace.paper.call(2, "MPI_Send", 7 * MS, 8 * MS, it -> it.send(7 * MS, 0, 1, 0, 8, 0));
    IntStream.range(0, 3).forEach(rank -> trace.paper.stop(rank, (rank < 2 ? 2 : 9) * MS));
    assertHang(trace.meet("MPI_Barrier", -1, 0).receives(1, 2, 0), Kind.ABSENT, "2", "12|2|");
  }

  @Test
  void anOrdinaryStepAfterTheLimitIsNoHang() throws IOException {
    StuckTrace trace = new StuckTrace(2);
    for (long time = 500 * MS; time <= 1500 * MS; time += 500 * MS) {
      trace.paper.collective("MPI_Barrier", "bytes=0", time + MS, time - 400 * MS, time);
    }
    trace.paper.stop(0, 1600 * MS).stop(1, 1600 * MS);
    assertHang(trace, Kind.PROGRESSING, "", "|");
    trace.in(0, "MPI_Barrier", END - 400 * MS, new Awaited(Awaited.Kind.COLLECTIVE, 0, -1, 0, 0));
    assertHang(trace, Kind.PROGRESSING, "", "1|");
  }

  @Test
  void pausesAreNoMeasureOfAnOrdinaryStep() throws IOException {
    StuckTrace trace = new StuckTrace(2).in(0, "MPI_Recv", 4100 * MS, from(1, 0, 0));
    for (long time = 0; time < 4000 * MS; time += 2000 * MS) {
      trace.paper.pause(1, time + 10 * MS, time + 1990 * MS);
      trace.paper.state(1, "MPI_Comm_rank", time + 2000 * MS, time + 2001 * MS);
    }
    assertHang(trace, Kind.ABSENT, "1", "1|");
  }

  @Test
  void anOlderTraceBlamesNobodyForWhatItCannotTime() throws IOException {
    assertHang(new StuckTrace(2).untimed().receives(0, 1, 0), Kind.ABSENT, "", "1|");
    assertHang(
        new StuckTrace(2).untimed().receives(0, 1, 0).in(1, "MPI_Wait", STUCK),
        Kind.UNKNOWN,
        "",
        "1|");
  }

  @Test
  void aRingOfTenThousandIsOneGroup() throws IOException {
    int size = 10_000;
    StuckTrace trace = new StuckTrace(size);
    IntStream.range(0, size).forEach(rank -> trace.sends(rank, (rank + 1) % size, rank));
    Hang hang = trace.find(folder).orElseThrow();
    assertEquals(IntStream.range(0, size).boxed().toList(), hang.cycle());
    assertEquals(1, hang.groups().size());
    assertTrue(hang.groups().get(0).isRelative());
    assertEquals(List.of(0), hang.groups().get(0).awaited());
  }

  @Test
  void thousandsInABarrierShareTheRanksThatTheyWaitFor() throws IOException {
    int[] even = IntStream.range(0, 5000).map(i -> 2 * i).toArray();
    Hang hang = new StuckTrace(10_000).meet("MPI_Barrier", -1, even).find(folder).orElseThrow();
    assertEquals(RankSet.of(IntStream.of(even).map(rank -> rank + 1)), hang.blamed());
    assertEquals(2, hang.groups().size());
    assertSame(hang.ranks().get(0).awaited().get(0), hang.ranks().get(9998).awaited().get(0));
  }

  /** The reference releases ranks one by one until nothing changes. */
  @Test
  void randomWaitsHaveACycleJustWhenSomeRankIsNeverReleased() throws IOException {
    Random random = new Random(15);
    for (int round = 0; round < 40; round++) {
      int size = 2 + random.nextInt(round < 30 ? 6 : 40);
      StuckTrace trace = new StuckTrace(size);
      List<Set<Integer>> peers = new ArrayList<>();
      Set<Integer> any = new HashSet<>();
      for (int rank = 0; rank < size; rank++) {
        Set<Integer> own = new HashSet<>();
        random.ints(random.nextInt(4), 0, size).forEach(own::add);
        peers.add(own);
        if (random.nextBoolean()) {
          any.add(rank);
        }
        for (int peer : own) {
          trace.posts(rank, peer, 0, peer + 1);
        }
        if (!own.isEmpty()) {
          Awaited[] all = own.stream().map(peer -> from(peer, 0, peer + 1)).toArray(Awaited[]::new);
          trace.in(rank, any.contains(rank) ? "MPI_Waitany" : "MPI_Waitall", STUCK, all);
        }
      }
      Set<Integer> released = new HashSet<>();
      for (int step = 0; step < size * size; step++) {
        Set<Integer> own = peers.get(step % size);
        if (released.containsAll(own)
            || any.contains(step % size) && own.stream().anyMatch(released::contains)) {
          released.add(step % size);
        }
      }
      Hang hang = trace.find(folder).orElseThrow();
      List<Integer> cycle = hang.cycle();
      assertEquals(released.size() == size, cycle.isEmpty(), peers + " " + any);
      for (int i = 0; i < cycle.size(); i++) {
        assertFalse(released.contains(cycle.get(i)));
        assertTrue(peers.get(cycle.get(i)).contains(cycle.get((i + 1) % cycle.size())));
      }
      assertEquals(size, hang.groups().stream().mapToInt(group -> group.ranks().size()).sum());
    }
  }
}
