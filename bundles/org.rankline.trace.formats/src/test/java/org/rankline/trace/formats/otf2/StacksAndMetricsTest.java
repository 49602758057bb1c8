package org.rankline.trace.formats.otf2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Frame;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.CounterValues;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.TimeRange;

/** What releng/testbed/make-otf2-stacks.py wrote with OTF2's own library. Times are in ms. */
class StacksAndMetricsTest {
  private static final Path CASES = Samples.ROOT.resolve("testdata/otf2-cases");
  private static final long MILLI = 1_000_000;

  @TempDir Path scratch;

  @Test
  void samplesAndSites() throws IOException {
    try (Trace trace = Samples.open(CASES.resolve("stacks"), scratch)) {
      assertEquals(List.of(), trace.overview().damage());
      assertEquals(
          List.of(
              "row 0 call at 14 [main (app.c:9), solve (app.c:30)]",
              "row 0 sample -10..0 [main (app.c:9)]",
              "row 0 sample 0..10 [main (app.c:9), solve (app.c:25)]",
              "row 0 sample 20..30 [main (app.c:9), solve (app.c:25)]",
              "row 2 call at 14 [main (app.c), solve (app.c:30)]",
              "row 2 sample 7..12 [main (app.c:9), solve (app.c:25)]",
              "row 2 sample 25..30 [main (app.c:9), gomp_team_barrier_wait_end]"),
          stacks(trace));
      try (Query query = trace.query()) {
        assertEquals(Frame.Kind.IDLE, query.contexts().frame(query.samples(2).context(1)).kind());
      }
    }
  }

  @Test
  void metricsOfEachMode() throws IOException {
    try (Trace trace = Samples.open(CASES.resolve("stacks"), scratch)) {
      assertEquals(
          List.of(
              "0 cycles (thread 1) 1/s: 0=1000.0 10=1000.0 30=4500.0",
              "0 drift (thread 1) s: 0=-1.0 10=1.0 30=2.0",
              "0 heap (thread 1) B: 0=100.0 10=100.0 30=300.0",
              "0 power (node-a) W: 5=250.0",
              "0 read (thread 1) B/s: 0=102400.0 10=102400.0 30=204800.0",
              "0 written (thread 1) B/s: 0=100.0 10=100.0 30=250.0",
              "1 power W: 5=125.0"),
          counters(trace));
      assertEquals(3, trace.overview().timelines().size());
    }
  }

  @Test
  void samplesAloneHaveASpanAndARow() throws IOException {
    try (Trace trace = Samples.open(CASES.resolve("samples-only"), scratch)) {
      assertEquals(10, trace.overview().samples());
      assertEquals(1, trace.overview().threads());
      assertEquals(0, trace.overview().start());
      assertEquals(9 * MILLI, trace.overview().end());
      assertEquals(List.of(), trace.overview().damage());
    }
  }

  @Test
  void flippedBytesLeaveStacksAndCountersThatCanBeRead() throws IOException {
    Path source = CASES.resolve("stacks");
    Path copy = scratch.resolve("archive");
    List<Path> files = new ArrayList<>();
    try (Stream<Path> all = Files.walk(source)) {
      for (Path file : all.sorted().toList()) {
        Path target = Files.copy(file, copy.resolve(source.relativize(file).toString()));
        if (Files.isRegularFile(file) && Files.size(file) > 50 && !file.endsWith("traces.otf2")) {
          files.add(target);
        }
      }
    }
    Random random = new Random(16);
    for (int round = 2 * Integer.getInteger("rankline.damageRounds", 20); round > 0; round--) {
      Path file = files.get(round % files.size());
      byte[] bytes = Files.readAllBytes(file);
      byte[] damaged = bytes.clone();
      for (int flips = 1 << random.nextInt(3); flips > 0; flips--) {
        damaged[random.nextInt(bytes.length)] ^= (byte) (1 << random.nextInt(Byte.SIZE));
      }
      Files.write(file, damaged);
      try (Trace trace = Samples.open(copy, scratch)) {
        assertTrue(stacks(trace).size() >= trace.overview().samples());
        assertEquals(trace.overview().counters().size(), counters(trace).size());
      }
      Files.write(file, bytes);
    }
  }

  private static List<String> stacks(Trace trace) {
    List<String> all = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int row = 0; row < trace.overview().timelines().size(); row++) {
        for (Cursor at = query.cursor(row, DrawableKind.STATES, TimeRange.ALL); at.next(); ) {
          if (at.site() != 0) {
            all.add("row " + row + " call at " + at.start() / MILLI + stack(query, at.site()));
          }
        }
        var samples = query.samples(row);
        for (int i = 0; i < samples.count(); i++) {
          String time = samples.start(i) / MILLI + ".." + samples.time(i) / MILLI;
          all.add("row " + row + " sample " + time + stack(query, samples.context(i)));
        }
      }
    }
    return all;
  }

  private static String stack(Query query, int context) {
    return " " + query.contexts().stack(context).stream().map(Frame::place).toList();
  }

  private static List<String> counters(Trace trace) {
    List<String> all = new ArrayList<>();
    try (Query query = trace.query()) {
      for (CounterTrack track : trace.overview().counters()) {
        StringBuilder text = new StringBuilder().append(track.process());
        text.append(" " + track.counter().name() + " " + track.counter().unit() + ":");
        CounterValues values = query.counter(all.size());
        for (long i = 0; i < values.count(); i++) {
          text.append(" " + values.time(i) / MILLI + "=" + values.value(i));
        }
        all.add(text.toString());
      }
    }
    return all;
  }
}
