package org.rankline.trace.formats.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.formats.recording.MadeRank.DATE;
import static org.rankline.trace.formats.recording.MadeRank.RECEIVE;
import static org.rankline.trace.formats.recording.MadeRank.SEND;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Ending;
import org.rankline.trace.Track;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;

/** How the files of several hosts and worlds become one trace. */
class WorldsAndClocksTest {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path folder;
  @TempDir Path scratch;

  @Test
  void aMissingRankKeepsItsRowAndTheOthersTheirHosts() throws IOException {
    new MadeRank(0, 3).barrier(1000, 1010).save(folder);
    Path last = new MadeRank(2, 3).barrier(1000, 1010).save(folder);
    Files.createFile(folder.resolve("killed-as-it-began.rlog"));
    try (Trace trace = Samples.open(last, scratch)) {
      assertEquals(
          List.of("node0", "", "node2"),
          trace.overview().tracks().stream().map(Track::host).toList());
      assertEquals(
          List.of(Ending.Kind.FINISHED, Ending.Kind.NOT_RECORDED, Ending.Kind.FINISHED),
          IntStream.range(0, 3).mapToObj(rank -> trace.overview().ending(rank).kind()).toList());
      assertEquals(1, trace.overview().damage().size());
    }
  }

  @Test
  void aRankOfAnotherHostThatHasNotFinishedMayStillRun() throws IOException {
    MadeRank rank = new MadeRank(0, 1).barrier(1000, 1010);
    rank.header.putInt(20, 0);
    rank.save(folder);
    try (Trace trace = Samples.open(folder, scratch)) {
      assertFalse(trace.overview().facts().complete());
      assertEquals(Ending.UNKNOWN.at(10), trace.overview().ending(0));
    }
  }

  @Test
  void theTabInMpichsVersionBecomesABlank() throws IOException {
    new MadeRank(0, 1).fact("mpi", "MPICH Version:\t4.0.2").barrier(1000, 1010).save(folder);
    try (Trace trace = Samples.open(folder, scratch)) {
      assertEquals("MPICH Version: 4.0.2", trace.overview().facts().mpi());
    }
  }

  @Test
  void twoWorldsWithOneIdAreKeptApart() throws IOException {
    for (int world = 0; world < 2; world++) {
      long start = 1000 + world * SECOND;
      for (int rank = 0; rank < 2; rank++) {
        new MadeRank(rank, 2)
            .started(1, start, DATE + start)
            .message(rank == world ? SEND : RECEIVE, start, 0, 1 - rank, 8 + world)
            .save(folder);
      }
    }
    assertEquals(List.of("0>1 8", "3>2 9"), arrows());
  }

  @Test
  void eachSpawnedWorldIsLinkedToItsParent() throws IOException {
    new MadeRank(0, 1).link(4, 2).message(SEND, 2000, 1, -4, 5).save(folder);
    for (int rank = 0; rank < 2; rank++) {
      MadeRank child = new MadeRank(rank, 2).world(2).started(1, 1500, DATE + 500).link(5, 1);
      (rank == 1 ? child.message(RECEIVE, 3000, 1, -3, 5) : child).save(folder);
    }
    assertEquals(List.of("0>2 5"), arrows());
  }

  /** The second host's clock reads 90 s more, and its ranks' bytes are in the other order. */
  @ParameterizedTest
  @ValueSource(longs = {0, 3 * SECOND, -3 * SECOND})
  void aHostsClockIsAlignedWhateverItsDate(long wrongBy) throws IOException {
    long ahead = 90 * SECOND;
    new MadeRank(0, 2).call("MPI_Init", 1000, SECOND).barrier(2 * SECOND, 3 * SECOND).save(folder);
    new MadeRank(1, 2, ByteOrder.BIG_ENDIAN)
        .started(2, ahead + 5000, DATE + 4000 + wrongBy)
        .call("MPI_Init", ahead + 5000, ahead + SECOND)
        .barrier(ahead + 3 * SECOND - 20, ahead + 3 * SECOND)
        .save(folder);
    try (Trace trace = Samples.open(folder, scratch)) {
      assertEquals(
          List.of(0L, 2 * SECOND - 1000, 4000L, 3 * SECOND - 1020),
          Samples.all(trace, Drawable.State.class).stream().map(Drawable::start).toList());
      assertTrue(trace.overview().damage().toString().contains("clocks"));
    }
  }

  @Test
  void version2HasItsOffsetAndDriftTakenOutInEitherByteOrder() throws IOException {
    saveVersion2(0, ByteOrder.LITTLE_ENDIAN, 0, 0, 10, 17);
    // Its clock is 90 s ahead at the start, and has lost 2 s by the end.
    saveVersion2(1, ByteOrder.BIG_ENDIAN, -90, -88, 100, 105, 110);
    try (Trace trace = Samples.open(folder, scratch)) {
      assertEquals(List.of(), trace.overview().warnings());
      assertEquals(
          List.of(0L, 7L, 0L, 6L, 12L),
          Samples.all(trace, Drawable.Event.class).stream().map(e -> e.start() / SECOND).toList());
    }
  }

  /** A finished rank of two, whose clock was compared at 100 s and at 110 s, with solo events. */
  private void saveVersion2(int rank, ByteOrder order, long first, long last, long... seconds)
      throws IOException {
    ByteBuffer file = ByteBuffer.allocate(1024).order(order);
    file.put("RANKLOG2".getBytes(StandardCharsets.US_ASCII)).putInt(0x01020304);
    file.putInt(rank).putInt(2).putInt(1).putLong(0);
    file.putLong(100 * SECOND).putLong(first * SECOND).putLong(110 * SECOND).putLong(last * SECOND);
    file.position(256);
    for (long time : seconds) {
      file.putInt(15 | 24 << 8).putInt(0).putLong(time * SECOND).putInt(5000).putInt(0);
    }
    Files.write(folder.resolve(rank + ".rlog"), file.array());
  }

  private List<String> arrows() throws IOException {
    try (Trace trace = Samples.open(folder, scratch)) {
      assertEquals(0, trace.overview().oddities().values().stream().mapToLong(n -> n).sum());
      return Samples.all(trace, Drawable.Arrow.class).stream()
          .map(arrow -> arrow.timeline() + ">" + arrow.target() + " " + arrow.bytes())
          .toList();
    }
  }
}
