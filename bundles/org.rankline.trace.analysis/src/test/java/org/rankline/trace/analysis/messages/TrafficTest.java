package org.rankline.trace.analysis.messages;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Oddity;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.analysis.messages.Traffic.Cell;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.model.TimeRange;

/** The matrix, its bins and the size classes, on paper and in recorded traces. */
class TrafficTest {
  private static final Path TRACES =
      Path.of(System.getProperty("rankline.root"), "testdata", "traces");
  private static final Progress CANCELLED =
      new Progress() {
        @Override
        public boolean isCancelled() {
          return true;
        }
      };

  @TempDir Path folder;
  private Trace trace;
  private Query query;

  private Traffic open(Trace opened) throws IOException {
    close();
    trace = opened;
    query = trace.query();
    return Traffic.of(query, MessageScope.WHOLE, false, Progress.NONE);
  }

  private Traffic open(String name) throws IOException {
    return open(
        new Traces(Formats.all(), folder, Long.MAX_VALUE)
            .open(TRACES.resolve(name), Progress.NONE));
  }

  @AfterEach
  void close() {
    if (trace != null) {
      query.close();
      trace.close();
    }
  }

  private List<Cell> cells(Traffic traffic) {
    List<Cell> cells = new ArrayList<>();
    traffic.cells(query, Progress.NONE, cells::add);
    return cells;
  }

  private String csv(Traffic traffic) throws IOException {
    StringBuilder text = new StringBuilder();
    traffic.cells(query, Progress.NONE, TrafficCsv.matrix(TrafficSummary.of(traffic), text));
    return text.toString();
  }

  private Traffic mixed() throws IOException {
    return open(
        new PaperTrace()
            .message(0, 0, 5, 100, 0, 1000, "")
            .message(
                PaperTrace.thread(0, 1), 10, PaperTrace.thread(5, 2), 410, 0, 600, "sendRequest=1")
            .message(0, 500, 5, 500, 0, 512, "")
            .message(0, 700, 5, 650, 0, 1024, "")
            .unmatched(Oddity.UNMATCHED_SEND, 0, 800, 5, 1)
            .message(5, 20, 0, 70, 0, 0, "")
            .unmatched(Oddity.UNMATCHED_SEND, 5, 30, 9, 3)
            .unmatched(Oddity.UNMATCHED_RECEIVE, 5, 40, 0, 77)
            .open(folder));
  }

  @Test
  void rateIsTimedBytesOverTheirDurations() throws IOException {
    Traffic traffic = mixed();
    // 1,600 bytes in 500 ns; the mean of the two rates would be 5.75 GB/s.
    assertEquals(
        """
        sender,receiver,messages,bytes,minSeconds,meanSeconds,maxSeconds,bytesPerSecond
        0,5,5,3137,0.000000100,0.000000250,0.000000400,3200000000
        5,0,1,0,0.000000050,0.000000050,0.000000050,0
        5,9,1,3,,,,
        """,
        csv(traffic));
    assertEquals(new Flow(7, 3140, 3, 1600, 550, 50, 400), traffic.total());
    assertEquals(3, traffic.pairs());
    assertEquals(
        List.of(
            "2 messages have no receive, and are left out of durations and rates.",
            "2 messages have a duration of 0 or less, and are left out of durations and rates."),
        traffic.notes());
  }

  @Test
  void sizesAreHeldAgainstTheNetworkAtTheirMean() throws IOException {
    // 100 ns and 8 bytes a nanosecond: the mean of 1,000 and 600 bytes takes 200 ns.
    NetworkRates network = new NetworkRates("paper", Map.of(80L, 110e-9, 8000L, 1100e-9));
    StringBuilder text = new StringBuilder();
    TrafficCsv.sizes(TrafficSummary.of(mixed()), network, text);
    assertEquals(
        """
        minBytes,maxBytes,messages,bytes,bytesPerSecond,networkBytesPerSecond
        0,0,1,0,0,
        1,1,1,1,,
        2,3,1,3,,
        512,1023,3,2112,3200000000,4000000000
        1024,2047,1,1024,,
        """,
        text.toString());
    assertEquals(80 / 110e-9, network.rate(80).orElseThrow(), 1);
    assertTrue(network.rate(8001).isEmpty());
    assertThrows(IllegalArgumentException.class, () -> new NetworkRates("", Map.of()));
    assertThrows(IllegalArgumentException.class, () -> new NetworkRates("", Map.of(8L, 0.0)));
  }

  @Test
  void eachRangeHasTheMessagesSentInIt() throws IOException {
    Random random = new Random(8);
    PaperTrace paper = new PaperTrace();
    List<long[]> sent = new ArrayList<>();
    for (int i = 0; i < 900; i++) {
      // Rank 0 has many messages to a cell, so its row is kept; the others' rows are not.
      int from = random.nextBoolean() ? 0 : random.nextInt(30);
      int to = random.nextInt(30);
      long time = random.nextInt(100);
      long bytes = random.nextInt(5000);
      if (i % 10 == 0) {
        paper.unmatched(Oddity.UNMATCHED_SEND, from, time, to, bytes);
      } else {
        paper.message(from, time, to, time + random.nextInt(40) - 15, 0, bytes, "");
      }
      sent.add(new long[] {from, to, time, bytes});
    }
    open(paper.open(folder));
    List<TimeRange> ranges = new ArrayList<>(List.of(TimeRange.ALL, new TimeRange(50, 50)));
    for (int from = 0; from < 100; from += 7) {
      ranges.add(new TimeRange(from, from + 7));
    }
    for (TimeRange range : ranges) {
      Map<List<Long>, List<Long>> expected = new HashMap<>();
      for (long[] one : sent) {
        if (one[2] >= range.from() && one[2] < range.to()) {
          expected.merge(
              List.of(one[0], one[1]),
              List.of(1L, one[3]),
              (a, b) -> List.of(a.get(0) + b.get(0), a.get(1) + b.get(1)));
        }
      }
      Traffic traffic = Traffic.of(query, MessageScope.of(range), false, Progress.NONE);
      Map<List<Long>, List<Long>> found = new HashMap<>();
      for (Cell cell : cells(traffic)) {
        found.put(
            List.of((long) cell.sender(), (long) cell.receiver()),
            List.of(cell.flow().count(), cell.flow().bytes()));
      }
      assertEquals(expected, found, range.toString());
      assertEquals(expected.size(), traffic.pairs());
    }
  }

  @Test
  void wholeTraceIsCountedOnceAndCountingCanBeCancelled() throws IOException {
    Traffic first = open("halo16.clog2");
    // Counting would stop at once.
    assertEquals(first.total(), Traffic.of(query, MessageScope.WHOLE, false, CANCELLED).total());
    assertThrows(
        CancellationException.class,
        () -> Traffic.of(query, MessageScope.of(new TimeRange(0, 9)), false, CANCELLED));
  }

  @Test
  void haloHasTheNeighboursOfItsProgram() throws IOException {
    List<Cell> cells = cells(open("halo16.clog2"));
    assertEquals(16 * 4, cells.size());
    for (Cell cell : cells) {
      int across = Math.floorMod(cell.receiver() - cell.sender(), 4);
      int down = Math.floorMod(cell.receiver() / 4 - cell.sender() / 4, 4);
      assertTrue(across % 2 == 1 && down == 0 || across == 0 && down % 2 == 1, cell.toString());
      assertEquals(12, cell.flow().count());
      assertEquals(12 * (down == 0 ? 2048 : 4096), cell.flow().bytes());
    }
  }

  @Test
  void recordedTracesHaveTheirExpectedTotals() throws IOException {
    for (String name :
        List.of(
            "threads.clog2",
            "threads.slog2",
            "subcomms.slog2",
            "backward.clog2",
            "version-1.clog")) {
      String expected = Files.readString(TRACES.resolve(name + ".expected.json"));
      Matcher totals =
          Pattern.compile("\"arrows\": (\\d+), \"arrowBytes\": (\\d+)").matcher(expected);
      assertTrue(totals.find(), name);
      List<Cell> cells = cells(open(name));
      assertEquals(
          totals.group(1), "" + cells.stream().mapToLong(c -> c.flow().count()).sum(), name);
      assertEquals(
          totals.group(2), "" + cells.stream().mapToLong(c -> c.flow().bytes()).sum(), name);
    }
    // Its program logs three messages of 100 bytes, and only the send of one of 55.
    Flow flow = cells(open("unmatched.clog2")).get(0).flow();
    assertEquals(List.of(4L, 355L), List.of(flow.count(), flow.bytes()));
  }

  @Test
  void missingSizesAreNotZero() throws IOException {
    Traffic traffic = open(new PaperTrace().only().message(0, 0, 1, 5, 0, 0, "").open(folder));
    assertFalse(traffic.hasSizes());
    assertEquals(List.of(), traffic.sizes());
    assertTrue(csv(traffic).endsWith("\n0,1,1,,0.000000005,0.000000005,0.000000005,\n"));
    assertTrue(traffic.notes().get(0).contains("no sizes"));
    assertTrue(open(new PaperTrace().message(0, 0, 1, 5, 0, 0, "").open(folder)).hasSizes());
  }

  @Test
  void binKeepsItsHeaviestAndSlowestPairAndZoomsToThem() throws IOException {
    PaperTrace ring = new PaperTrace().message(700, 0, 707, 1, 0, 9000, "");
    for (int rank = 0; rank < 1000; rank++) {
      ring.message(rank, 0, (rank + 1) % 1000, rank == 710 ? 500 : 10);
    }
    Traffic traffic = open(ring.open(folder));
    Block block = Block.whole(1000);
    Grid grid = Grid.of(query, traffic, block, block.ranksPerBin(10), Progress.NONE);
    assertEquals(List.of(128, 8, 1000), List.of(grid.ranksPerBin(), grid.rows(), grid.sender(8)));
    // Ranks 640 to 767: 127 steps of the ring, and the large message.
    Grid.Bin bin = grid.bin(5, 5);
    assertEquals(128, bin.pairs());
    assertEquals(127 * 8 + 9000, bin.flow().bytes());
    assertEquals(707, bin.leader(Metric.BYTES).receiver());
    assertEquals(710, bin.leader(Metric.RATE).sender());
    assertNull(grid.bin(5, 4));

    block = block.zoomIn(700, 707).zoomIn(700, 707).zoomIn(700, 707);
    grid = Grid.of(query, traffic, block, block.ranksPerBin(16), Progress.NONE);
    assertEquals(9000, grid.bin(grid.rowOf(700), grid.columnOf(707)).flow().bytes());
  }

  @Test
  void everyZoomHoldsItsCell() {
    Stream.of(1, 7, 9, 100, 1000, 4097)
        .forEach(
            ranks -> {
              for (int sender = 0; sender < ranks; sender++) {
                int receiver = ranks - 1 - sender;
                Block block = Block.whole(ranks);
                for (int i = 0; i < 12; i++) {
                  block = i < 6 ? block.zoomIn(sender, receiver) : block.zoomOut(sender, receiver);
                  assertTrue(block.holds(sender, receiver));
                  assertTrue(block.showing(receiver, sender).holds(receiver, sender));
                }
                assertTrue(block.isWhole());
              }
            });
  }
}
