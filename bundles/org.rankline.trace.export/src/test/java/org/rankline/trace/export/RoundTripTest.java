package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.rankline.trace.Capability;
import org.rankline.trace.Shape;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;

/** An export, read back, has the drawables, the pairs and the waits of its source. */
class RoundTripTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));

  @TempDir Path folder;

  static List<Path> samples() throws IOException {
    List<Path> samples =
        new ArrayList<>(
            List.of(ROOT.resolve("testdata/otf2"), ROOT.resolve("testdata/recorder/assorted-v2")));
    try (Stream<Path> files = Files.list(ROOT.resolve("testdata/traces"))) {
      files
          .filter(file -> file.toString().matches(".*[.][cs]log2?"))
          .sorted()
          .forEach(samples::add);
    }
    return samples;
  }

  @ParameterizedTest
  @MethodSource("samples")
  void ofEverySample(Path sample) throws IOException {
    try (Trace source = Figures.open(sample, folder)) {
      assertAll(
          sample.toString(),
          () -> check(source, ExportFormat.OTF2),
          () -> check(source, ExportFormat.CLOG2));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OTF2", "CLOG2"})
  void ofRandomRuns(ExportFormat format) throws IOException {
    for (int seed = 0; seed < 6; seed++) {
      try (Trace source = MadeTrace.open(folder, new RandomRun(seed, 40))) {
        assertFalse(Figures.waits(source).isEmpty());
        check(source, format);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OTF2", "CLOG2"})
  void aRangeKeepsItsPairsAndInventsNoWait(ExportFormat format) throws IOException {
    Random random = new Random(1);
    try (Trace source = MadeTrace.open(folder, new RandomRun(1, 60))) {
      List<String> waits =
          Figures.waits(source).stream().filter(wait -> wait.contains("barrier")).toList();
      long length = source.overview().extent().length();
      int kept = 0;
      for (int round = 0; round < 12; round++) {
        long from = random.nextLong(length / 2);
        TimeRange range = new TimeRange(from, from + length / 3);
        try (Trace copy = Figures.open(Figures.export(source, format, range, folder), folder)) {
          assertIterableEquals(
              Figures.drawables(source, range, DrawableKind.values()),
              Figures.drawables(copy, TimeRange.ALL, DrawableKind.values()),
              range.toString());
          for (String wait : Figures.waits(copy)) {
            assertTrue(!wait.contains("barrier") || waits.contains(wait), range + " " + wait);
            kept += wait.contains("barrier") ? 1 : 0;
          }
        }
      }
      assertTrue(kept > 12, kept + " waits");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OTF2", "CLOG2"})
  void arrowsWithoutTagsMayCrossAndStatesOverlap(ExportFormat format) throws IOException {
    MadeTrace.Content content =
        sink -> {
          Random random = new Random(3);
          int message = MadeTrace.define(sink, "message", Shape.ARROW, 0);
          for (int i = 0; i < 300; i++) {
            long sent = random.nextInt(400) - 200;
            sink.arrow(
                sink.timeline(i % 2, i % 3),
                sent,
                sink.timeline(5, 2),
                sent + random.nextInt(60) - 10,
                message,
                0,
                i);
            int own = MadeTrace.define(sink, "region " + i, Shape.STATE, 0);
            sink.state(sink.timeline(0, 0), own, sent, sent + random.nextInt(20), 0);
          }
        };
    try (Trace source = MadeTrace.open(folder, content)) {
      check(source, format);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OTF2", "CLOG2"})
  void aMessageAcrossAPauseAndCallsAfterTheLimit(ExportFormat format) throws IOException {
    MadeTrace.Content content =
        sink -> {
          sink.declare(Capability.values());
          int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 0);
          int receive = MadeTrace.define(sink, "MPI_Recv", Shape.STATE, 0);
          ThreadStream sender = sink.stream(sink.timeline(0, 0));
          for (long time : new long[] {10, 50}) {
            sender.enter(send, time);
            sender.send(time, 0, 1, 7, time, 0);
            sender.leave(send, time + 5);
          }
          ThreadStream receiver = sink.stream(sink.timeline(1, 0));
          receiver.pause(5);
          receiver.receive(ThreadStream.UNRECORDED, 0, 0, 7, 10, 0);
          receiver.resume(20);
          receiver.enter(receive, 30);
          receiver.receive(60, 0, 0, 7, 50, 0);
          receiver.leave(receive, 60);
          receiver.stop(70);
          receiver.totals(receive, 3, 900, 800, 100, 500);
        };
    try (Trace source = MadeTrace.open(folder, content);
        Trace copy = Figures.open(Figures.export(source, format, TimeRange.ALL, folder), folder);
        Query query = copy.query()) {
      assertEquals(
          List.of(
              "0.0 10 SEND_INTO_GAP of 1, tag 7, 10 bytes", "0.0 50 to 1.0 at 60, tag 7, 50 bytes"),
          Figures.drawables(copy, TimeRange.ALL, DrawableKind.ARROWS, DrawableKind.LOOSE));
      assertEquals(List.of("1.0 late-sender 30-50 for 0.0"), Figures.waits(copy));
      assertEquals(new Tally(0, 4, 930, 930, 830, 30, 500), copy.overview().totals().get(0));
      assertEquals(
          List.of("5 false", "70 true"),
          query.gaps(1).stream().map(gap -> gap.from() + " " + gap.stopped()).toList());
      assertEquals(List.of(), copy.overview().damage());
    }
  }

  private void check(Trace source, ExportFormat format) throws IOException {
    try (Trace copy = Figures.open(Figures.export(source, format, TimeRange.ALL, folder), folder)) {
      List<String> expected =
          new ArrayList<>(Figures.drawables(source, TimeRange.ALL, DrawableKind.values()));
      expected.removeIf(line -> format == ExportFormat.OTF2 && line.contains("STRAY_END"));
      assertIterableEquals(
          expected, Figures.drawables(copy, TimeRange.ALL, DrawableKind.values()), format.title());
      assertIterableEquals(Figures.waits(source), Figures.waits(copy), format.title());
      assertEquals(Figures.summary(source), Figures.summary(copy), format.title());
      assertEquals(
          format == ExportFormat.OTF2 ? source.overview().damage() : List.of(),
          copy.overview().damage());
    }
  }
}
