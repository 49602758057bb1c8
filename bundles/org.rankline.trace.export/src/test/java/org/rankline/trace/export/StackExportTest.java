package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.rankline.trace.Counter;
import org.rankline.trace.Frame;
import org.rankline.trace.Shape;
import org.rankline.trace.SourceLine;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.CounterValues;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Sites, samples, last stacks and counters in each export. */
class StackExportTest {
  @TempDir Path folder;

  /** Rank 0 has a sampled loop, a send from a known line and a counter; rank 1 only regions. */
  static void small(TraceSink sink) throws IOException {
    int send = MadeTrace.define(sink, "MPI_Send", Shape.STATE, 0);
    int step = MadeTrace.define(sink, "step", Shape.STATE, 0);
    int main = sink.context(0, frame("main", 9));
    ThreadStream rank = sink.stream(sink.timeline(0, 0));
    rank.enter(step, 0);
    rank.sample(100, 100, sink.context(main, frame("a;b\nc", 20)));
    rank.sample(150, 30, sink.context(main, frame("a;b\nc", 21)));
    rank.enter(send, 200);
    rank.site(sink.context(main, frame("halo", 40)));
    rank.leave(send, 240);
    rank.sample(300, 7, 0);
    rank.leave(step, 300);
    sink.state(sink.timeline(1, 0), step, 0, 300, 0);
    sink.state(sink.timeline(1, 0), send, 100, 120, 0);
    int memory = sink.counter(0, new Counter("Memory", "B"));
    for (int i = 0; i < 4; i++) {
      sink.counterValue(memory, 100 * i, i + 0.5);
    }
  }

  private static Frame frame(String function, int line) {
    return new Frame(
        function, "app", new SourceLine("/src/app.c", line), Frame.Kind.PROGRAM, false);
  }

  private static void large(TraceSink sink) throws IOException {
    Random random = new Random(16);
    int wait = MadeTrace.define(sink, "MPI_Wait", Shape.STATE, 0);
    List<Integer> contexts = new ArrayList<>(List.of(0));
    for (int i = 0; i < 3000; i++) {
      int kind = random.nextInt(1000);
      SourceLine line = kind < 100 ? SourceLine.NONE : new SourceLine("ü " + kind % 7, kind % 50);
      Frame frame =
          new Frame(
              "f" + kind % 400,
              "m ".repeat(kind % 3),
              line,
              Frame.Kind.values()[kind % 3],
              kind % 2 == 0);
      contexts.add(sink.context(contexts.get(random.nextInt(contexts.size())), frame));
    }
    for (int rank = 0; rank < 2; rank++) {
      ThreadStream calls = sink.stream(sink.timeline(rank, 0));
      ThreadStream worker = sink.stream(sink.timeline(rank, 3));
      int use = sink.counter(rank, new Counter("CPU", "%"));
      for (int i = 0; i < contexts.size(); i++) {
        long time = 1000L * i - 5000;
        calls.enter(wait, time);
        calls.site(contexts.get(random.nextInt(contexts.size())));
        calls.leave(wait, time + 100);
        calls.sample(time + random.nextInt(200), 1 + random.nextInt(700), contexts.get(i));
        worker.sample(time + 7, 900, contexts.get(random.nextInt(contexts.size())));
        sink.counterValue(use, time + 50, random.nextGaussian());
      }
      calls.enter(wait, 4_000_000);
      calls.site(contexts.get(5));
      sink.lastStack(sink.timeline(rank, 3), contexts.get(9));
    }
    sink.counterValue(sink.counter(4, new Counter("Power of a process with no row", "")), 5, 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLOG2", "OTF2"})
  void allReadsBack(ExportFormat format) throws IOException {
    try (Trace source = MadeTrace.open(folder, StackExportTest::large);
        Trace copy = Figures.open(Figures.export(source, format, TimeRange.ALL, folder), folder)) {
      assertEquals(List.of(), copy.overview().damage());
      assertEquals(source.overview().timelines(), copy.overview().timelines());
      assertEquals(source.overview().extent(), copy.overview().extent());
      assertEquals(source.overview().counters(), copy.overview().counters());
      assertIterableEquals(stacks(source), stacks(copy));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CLOG2", "OTF2"})
  void aRangeHasWhatMeetsIt(ExportFormat format) throws IOException {
    try (Trace source = MadeTrace.open(folder, StackExportTest::small);
        Trace copy =
            Figures.open(Figures.export(source, format, new TimeRange(110, 130), folder), folder)) {
      assertEquals(1, copy.overview().samples());
      assertEquals(
          List.of(new CounterTrack(0, new Counter("Memory", "B"), 2, 1.5, 2.5)),
          copy.overview().counters());
    }
  }

  @Test
  void foldedStacksHaveCallsBelowTheirSites() throws IOException {
    assertEquals(
        """
        [unknown] 7
        main;a:b c 130
        main;halo;MPI_Send 40
        step 280
        step;MPI_Send 20
        """,
        text(ExportFormat.FOLDED, TimeRange.ALL));
    assertEquals(
        "main;a:b c 20\nstep 20\nstep;MPI_Send 20\n",
        text(ExportFormat.FOLDED, new TimeRange(90, 130)));
  }

  /** The program's two ranks call MPI_Barrier from main, and compute in relax. */
  @Test
  void aStoredClog2FileKeepsItsStacks() throws IOException {
    Path stored =
        Path.of(System.getProperty("rankline.root"), "testdata/recorder/stacks-notes1.clog2");
    try (Trace trace = Figures.open(stored, folder)) {
      assertEquals(List.of(), trace.overview().damage());
      assertEquals(4, trace.overview().counters().size());
      String folded =
          Files.readString(Figures.export(trace, ExportFormat.FOLDED, TimeRange.ALL, folder));
      assertTrue(
          folded.startsWith("main;MPI_Barrier ") && folded.contains("\nmain;relax;exp "), folded);
    }
  }

  @Test
  void chromeJsonHasSitesAndCounters() throws IOException {
    String json = text(ExportFormat.CHROME_JSON, TimeRange.ALL).replace("\"", "");
    assertTrue(json.contains("ts:0.200,dur:0.040,args:{site:halo (app.c:40)}"), json);
    assertTrue(json.contains("{ph:C,name:Memory,pid:1,tid:1,ts:0.100,args:{B:2.5}}"), json);
  }

  private String text(ExportFormat format, TimeRange range) throws IOException {
    try (Trace source = MadeTrace.open(folder, StackExportTest::small)) {
      return Files.readString(Figures.export(source, format, range, folder));
    }
  }

  private static List<String> stacks(Trace trace) {
    List<String> all = new ArrayList<>();
    try (Query query = trace.query()) {
      Contexts contexts = query.contexts();
      for (int row = 0; row < trace.overview().timelines().size(); row++) {
        for (DrawableKind kind : DrawableKind.values()) {
          for (Cursor at = query.cursor(row, kind, TimeRange.ALL); at.next(); ) {
            all.add(at.start() + " from " + contexts.stack(at.site()));
          }
        }
        Samples samples = query.samples(row);
        for (int i = 0; i < samples.count(); i++) {
          all.add(samples.start(i) + "-" + samples.time(i) + contexts.stack(samples.context(i)));
        }
        all.add("last " + contexts.stack(query.lastStack(row)));
      }
      for (int counter = 0; counter < trace.overview().counters().size(); counter++) {
        CounterValues values = query.counter(counter);
        for (long i = 0; i < values.count(); i++) {
          all.add(values.time(i) + "=" + values.value(i));
        }
      }
    }
    return all;
  }
}
