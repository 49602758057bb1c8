package org.rankline.trace.formats.recording;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.query.CounterValues;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** The program's frames are named ones here, and its libraries are known by their names alone. */
class SitesAndSamplesTest extends OneRank {
  private static final int SITE = 39;
  private static final int LIBC = 1;
  private static final int GOMP = 2;
  private static final int MPI = 3;
  private static final int RECORDER = 4;
  private static final int MAIN = 2;
  private static final int STEP = 3;

  @BeforeEach
  void start() {
    String[] names = {"libc.so.6", "libgomp.so.1", "libmpi_mpifh.so.40", "librankline-trace.so"};
    for (int i = 0; i < names.length; i++) {
      rank.module(i + 1, scratch.resolve(names[i]).toString(), new byte[] {1}, 0, 0);
    }
    rank.context(1, 0, LIBC, 1).named(MAIN, 1, "main", 3).named(STEP, MAIN, "step", 7);
  }

  @Test
  void callsPollsAndTheCallThatNeverReturnedHaveTheirSites() throws IOException {
    rank.context(4, STEP, MPI, 1).context(5, 4, RECORDER, 1);
    rank.barrier(1000, 1010).sized(SITE, 5).barrier(1020, 1030).barrier(1040, 1050);
    rank.sized(SITE, MAIN).polls("MPI_Test", 1060, 1070, 0, 2, 10);
    rank.header.putInt(20, 0);
    rank.status().putInt(0, MadeRank.code("MPI_Recv")).putLong(8, 1080).putInt(1248, STEP);
    open();
    List<String> sites = new ArrayList<>();
    try (Query query = trace.query()) {
      for (Cursor at = query.cursor(0, DrawableKind.STATES, TimeRange.ALL); at.next(); ) {
        sites.add(words(frames(query.contexts(), at.site())));
      }
    }
    assertEquals(List.of("", "main:3 step:7", "main:3 step:7", "main:3"), sites.subList(0, 4));
    assertEquals("main:3 step:7", lastStack());
  }

  private String lastStack() {
    try (Query query = trace.query()) {
      return words(frames(query.contexts(), query.lastStack(0)));
    }
  }

  @ParameterizedTest
  @CsvSource({"1500, ''", "2500, main:3 step:7"})
  void aStackFromBeforeTheLastCallIsNotTheLastStack(long seen, String last) throws IOException {
    rank.barrier(1900, 2000).lastStack(0, STEP, seen).header.putInt(20, 0);
    open();
    assertEquals(last, lastStack());
  }

  @Test
  void aWorkerIsIdleInItsRuntimeAndOtherwiseUnderThePlaceThatBeganItsWork() throws IOException {
    rank.context(4, STEP, GOMP, 1).named(5, 4, "step", 9).sample(0, 10, 10, 5).sample(0, 20, 10, 4);
    rank.context(6, 1, GOMP, 2).named(7, 6, "step", 10).context(8, 6, GOMP, 3);
    rank.sample(1, 10, 10, 7).sample(1, 20, 10, 8);
    open();
    assertEquals(List.of("main:3 step:9", "main:3 step:7 OpenMP idle"), sampled(0));
    assertEquals(List.of("main:3 step:10", "OpenMP idle"), sampled(1));
    assertEquals(Frame.Kind.IDLE, stacks(1).get(1).get(0).kind());

    rank.named(9, 1, "main", 4).context(10, 9, GOMP, 1).named(11, 10, "step", 9);
    open();
    assertEquals("step:10", sampled(1).get(0));
  }

  /** Of {@code stacks.c}, whose program is long gone. */
  @Test
  void aStoredRecordingKeepsItsLines() throws IOException {
    trace =
        Samples.open(
            Path.of(System.getProperty("rankline.root"), "testdata/recorder/stacks-v3.rankline"),
            scratch);
    assertEquals(List.of(), trace.overview().warnings());
    assertTrue(sampled(0).contains("main:17 work:11 term:5"), sampled(0).toString());
  }

  /** From and to, in microseconds. */
  private List<String> spans() {
    List<String> spans = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int i = 0; i < query.samples(0).count(); i++) {
        spans.add(query.samples(0).start(i) / 1000 + "-" + query.samples(0).time(i) / 1000);
      }
    }
    return spans;
  }

  @Test
  void noWeightReachesIntoAPause() throws IOException {
    rank.pause(11_000, 31_000).sample(0, 8, 4, STEP).sample(0, 9, 4, STEP);
    rank.sample(0, 20, 4, STEP).sample(0, 33, 25, STEP);
    open();
    assertEquals(List.of("4-8", "8-10", "30-33"), spans());
  }

  @Test
  void workBetweenSleepsKeepsItsWeight() throws IOException {
    rank.sample(0, 50, 40, MAIN).sample(0, 55, 20, STEP).sample(0, 100, 40, MAIN);
    open();
    assertEquals(List.of("10-50", "50-70", "70-110"), spans());
  }

  @Test
  void cpuUseIsOfTheTimeSinceTheLastReading() throws IOException {
    rank.barrier(1000, 2000)
        .counters(0, 500, 4096)
        .counters(100, 700, 8192)
        .counters(300, 800, 8192);
    open();
    try (Query query = trace.query()) {
      CounterValues cpu = query.counter(0);
      assertEquals(List.of(200.0, 50.0), List.of(cpu.value(0), cpu.value(1)));
      assertEquals(100_000, cpu.time(0));
      assertEquals(4096, query.counter(1).value(0));
    }
  }
}
