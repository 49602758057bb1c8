package org.rankline.trace.formats.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.formats.recording.MadeRank.signed;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Awaited;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.formats.OneTrace;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;

/** What a rank's file tells of waiting. A made rank's clock reads 1,000 at the trace's time 0. */
class PollsAndEndingsTest extends OneTrace {
  private static final long MILLI = 1_000_000;
  private static final int OFF_CORE = 42;
  private static final int BETWEEN = 43;
  private static final int BEATS = 8;

  private void open(MadeRank... ranks) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve("ranks"));
    for (MadeRank rank : ranks) {
      rank.save(folder);
    }
    trace = Samples.open(folder, scratch);
  }

  /** Rank 0's states, with the records that this tests. */
  private List<String> states() {
    List<String> lines = new ArrayList<>();
    try (Query query = trace.query()) {
      for (Cursor at = query.cursor(0, DrawableKind.STATES, TimeRange.ALL); at.next(); ) {
        StringBuilder line = new StringBuilder(at.start() + "-" + at.end() + " ");
        line.append(trace.overview().categories().get(at.category()).name());
        for (CallRecords record = at.records(); record.next(); ) {
          line.append(words(record));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  private static String words(CallRecords at) {
    return switch (at.type()) {
      case POLLS -> " x" + at.count();
      case BETWEEN_POLLS -> " after " + List.of(at.idle(), at.work(), at.untold());
      case OFF_CORE -> " off " + List.of(at.offCoreInside(), at.offCoreBefore());
      case SOURCES -> " from " + IntStream.range(0, (int) at.count()).mapToObj(at::source).toList();
      default -> "";
    };
  }

  @Test
  void pollsLastAsLongAsTheTimeInsideThem() throws IOException {
    MadeRank rank = new MadeRank(0, 1).sized(BETWEEN, 300, 500, 200, 150, 40);
    rank.polls("MPI_Test", 1000, 2000, 0, 10, 100).call("MPI_Test", 2200, 2230);
    open(rank.polls("MPI_Iprobe", 3000, 3010, 0, 1, 10).barrier(4000, 4010));
    assertEquals(
        List.of(
            "600-900 Idle between polls",
            "900-1000 MPI_Test after [300, 500, 100] x10",
            "1050-1200 Idle between polls",
            "1200-1230 MPI_Test after [150, 40, 10]",
            "2000-2010 MPI_Iprobe x1",
            "3000-3010 MPI_Barrier"),
        states());
  }

  @Test
  void anEarlierRecorderTellsOnlyWhatWasSpun() throws IOException {
    MadeRank rank = new MadeRank(0, 1).polls("MPI_Test", 1000, 2000, 600, 10, 100);
    open(rank.call("MPI_Test", 2200, 2230));
    assertEquals(
        List.of(
            "300-900 Idle between polls",
            "900-1000 MPI_Test after [600, 0, 300] x10",
            "1200-1230 MPI_Test after [0, 0, 200]"),
        states());
  }

  @Test
  void aPartOfALongRunHasItsShareOfThePolls() throws IOException {
    MadeRank rank = new MadeRank(0, 1).sized(BETWEEN, 0, 392 * MILLI, 0, 0, 0);
    open(rank.polls("MPI_Test", 1000, 1000 + 400 * MILLI, 0, 20_000, 8 * MILLI));
    assertEquals(8 * MILLI, trace.overview().totals().get(0).exclusive());
    try (Query query = trace.query()) {
      TimeRange quarter = new TimeRange(100 * MILLI, 200 * MILLI);
      assertEquals(
          2 * MILLI, query.profile(quarter, new int[] {0}, Progress.NONE).get(0).exclusive());
    }
  }

  @Test
  void timeOffTheCoreStaysWithItsCall() throws IOException {
    MadeRank rank = new MadeRank(0, 1).sized(OFF_CORE, 70, 30, 0, 5).barrier(1100, 1200);
    open(rank.barrier(1300, 1400));
    assertEquals(List.of("100-200 MPI_Barrier off [30, 75]", "300-400 MPI_Barrier"), states());
  }

  @Test
  void aCollectiveSaysWhomItReceivesFrom() throws IOException {
    long[] some = {8, 0, signed(-1), 0, 0, 9, 2, signed(1), signed(2), 3, signed(0), 0, 1};
    MadeRank rank = new MadeRank(0, 6).call("MPI_Alltoallv", 1000, 1010, some);
    open(rank.call("MPI_Alltoallv", 1020, 1030, 8, 0, signed(-1), 0, 0, 9, 0));
    assertEquals(
        List.of("0-10 MPI_Alltoallv from [1, 3, 5] from [0]", "20-30 MPI_Alltoallv from []"),
        states());
  }

  @Test
  void aHangLastsUntilTheJobEnded() throws IOException {
    MadeRank waiting = signalled(0, 15, 3, 9000).barrier(1000, 1010);
    waiting.status().putInt(0, MadeRank.code("MPI_Recv")).putLong(8, 1500);
    awaits(waiting.status(), 2, 1, 7, 0);
    MadeRank polling = signalled(1, 15, 3, 9100).polls("MPI_Testany", 2000, 3000, 0, 2, 10);
    polling.status().putLong(16, 4000).putLong(24, 9050).putLong(48, 1);
    polling.status().putLong(56, MadeRank.code("MPI_Testany")).putLong(64, 9).putLong(72, 90);
    awaits(polling.status(), 1, 0, 8, 4);
    open(waiting, polling, signalled(2, 11, 1, 1700).started(2, 1000, MadeRank.DATE));
    Overview overview = trace.overview();

    assertEquals(8100, overview.end());
    assertEquals(OptionalLong.of(8100), overview.jobEnd());
    assertEquals(8000, overview.lastsUntil(0));
    assertEquals(
        new Ending(Ending.Kind.SIGNALLED, 11, Ending.Origin.OWN, OptionalLong.of(700)),
        overview.ending(2));
    assertEquals(Ending.Origin.OUTSIDE, overview.ending(0).origin());
    List<Awaited> receive = List.of(new Awaited(Awaited.Kind.RECEIVE, 0, 1, 7, 0));
    assertEquals(
        Optional.of(new OpenCall("MPI_Recv", 500, OptionalLong.empty(), receive, 1)),
        overview.openCall(0));
    List<Awaited> send = List.of(new Awaited(Awaited.Kind.SEND, 0, 0, 8, 4));
    OpenCall loop = overview.openCall(1).orElseThrow();
    assertEquals(new OpenCall("MPI_Testany", 1000, OptionalLong.of(8050), send, 1), loop);
    assertFalse(loop.needsAll());
    assertTrue(overview.openCall(2).isEmpty());
    assertEquals(List.of(0, 0, 2), IntStream.range(0, 3).mapToObj(overview::clock).toList());
  }

  private static MadeRank signalled(int number, int signal, int sender, long seen) {
    MadeRank rank = new MadeRank(number, 3);
    rank.header.putInt(20, 4).putInt(24, signal).putLong(64, seen).putInt(84, BEATS);
    rank.header.putInt(96, signal).putInt(100, sender);
    return rank;
  }

  private static void awaits(ByteBuffer status, int kind, int peer, int tag, long request) {
    status.putInt(4, 1).putInt(440, kind).putInt(448, peer).putInt(452, tag).putLong(464, request);
  }
}
