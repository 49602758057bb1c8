package org.rankline.trace.service;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Insight;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;
import org.rankline.trace.service.AnalysisRequest.Analyze;
import org.rankline.trace.service.AnalysisRequest.MeasureEfficiency;
import org.rankline.trace.service.AnalysisRequest.SumWaits;
import org.rankline.trace.service.AnalysisRequest.Summarize;
import org.rankline.trace.service.MessageRequest.CountMessages;
import org.rankline.trace.service.MessageRequest.ListPairs;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.TraceRequest.Dump;
import org.rankline.trace.service.TraceRequest.DumpPage;
import org.rankline.trace.service.TraceRequest.DumpPosition;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.ViewSettings;

/** The policies that the service holds for both front ends, on traces of known content. */
class ServiceTest extends ServiceCase {
  private static final int NO_ROOT = AnalysisRequest.NO_ROOT;
  private static final long MS = 1_000_000;

  /** Rank 1 receives from 200 to 800 what rank 0, whose clock is so far ahead, sends from 600. */
  private void lateSender(long ahead) throws IOException {
    make(
        sink -> {
          int sender = sink.timeline(0, 0);
          int receiver = sink.timeline(1, 0);
          int work = MadeTrace.define(sink, "work", Shape.STATE, 1);
          sink.state(sender, work, ahead, ahead + 600, 0);
          sink.state(
              sender,
              MadeTrace.define(sink, "MPI_Send", Shape.STATE, 2),
              ahead + 600,
              ahead + 700,
              0);
          sink.state(receiver, work, 100, 900, 0);
          sink.state(receiver, MadeTrace.define(sink, "MPI_Recv", Shape.STATE, 3), 200, 800, 0);
          sink.arrow(
              sender,
              ahead + 650,
              receiver,
              750,
              MadeTrace.define(sink, "message", Shape.ARROW, 0),
              7,
              2048);
        });
  }

  @Test
  void autoRepairsOnlyClocksThatDisagree() throws IOException {
    lateSender(0);
    Answer<AnalysisReport> sound =
        trace.service().ask(new Analyze(NO_ROOT), Clock.AUTO, Progress.NONE);
    assertEquals(Clock.RECORDED, sound.clock());
    assertTrue(sound.complete());
    trace.service().close();

    lateSender(5000);
    AnalysedTrace skewed = AnalysedTrace.of(trace.service(), Clock.AUTO, NO_ROOT, Progress.NONE);
    assertEquals(Clock.REPAIRED, skewed.trace().clock());
    assertEquals(0, skewed.overview().backwardArrows());
    assertEquals(0, skewed.report().clockViolations());
    assertEquals(1, ask(new Analyze(NO_ROOT)).clockViolations());
  }

  /** Rank 1 waits from 1 to 47 ms, and the run begins at 38 ms, when rank 0 leaves MPI_Init. */
  @Test
  void aWaitThatBeginsBeforeTheRunIsTheSameInEveryTable() throws IOException {
    make(
        sink -> {
          int[] ranks = {sink.timeline(0, 0), sink.timeline(1, 0)};
          int init = MadeTrace.define(sink, "MPI_Init", Shape.STATE, 1);
          int barrier = MadeTrace.define(sink, "MPI_Barrier", Shape.STATE, 2);
          int finalize = MadeTrace.define(sink, "MPI_Finalize", Shape.STATE, 3);
          sink.state(ranks[0], init, 0, 38 * MS, 0);
          sink.state(ranks[1], init, 0, MS, 0);
          sink.state(ranks[0], barrier, 47 * MS, 48 * MS, 0);
          sink.state(ranks[1], barrier, MS, 48 * MS, 0);
          for (int rank : ranks) {
            sink.state(rank, finalize, 50 * MS, 51 * MS, 0);
          }
        });
    Finding finding =
        ask(new Analyze(NO_ROOT)).findings().stream()
            .filter(found -> found.kind().equals(Finding.IMBALANCE))
            .findFirst()
            .orElseThrow();
    assertEquals(9 * MS, finding.cost());
    assertWaited(9 * MS, TimeRange.ALL);
    assertEquals(
        9 * MS, ask(new Summarize(NO_ROOT, "")).waits().get(WaitPattern.WAIT_AT_BARRIER).value());
    assertWaited(2 * MS, new TimeRange(TimeRange.ALL.from(), 40 * MS));
    assertWaited(7 * MS, new TimeRange(40 * MS, TimeRange.ALL.to()));
    TimeRange beyond = new TimeRange(-100 * MS, 100 * MS);
    assertWaited(9 * MS, beyond);
    assertEquals(
        ask(new Analyze(NO_ROOT)).run(), ask(new MeasureEfficiency(NO_ROOT, beyond)).range());
  }

  private void assertWaited(long nanos, TimeRange range) throws IOException {
    assertEquals(nanos, ask(new SumWaits(NO_ROOT, range, Set.of())).totals().get(0).nanos());
    assertEquals(nanos, ask(new MeasureEfficiency(NO_ROOT, range)).ranks().get(1).waiting());
  }

  @Test
  void detailsNeedNoFrameToHaveBeenDrawn() throws IOException {
    lateSender(0);
    // One pixel for each nanosecond, and 60 for each row.
    ViewSettings view =
        new ViewSettings(new TimeRange(0, 1000), 1000, 120, RowArrangement.DEFAULT, 60, 0);
    LookSettings look =
        LookSettings.of(
            new Look(trace.overview(), Theme.LIGHT).showing(Insight.of(NO_ROOT, false, false)));
    assertEquals("work", ask(new DetailsAt(view, look, 300, 68)).orElseThrow().title());
    assertNull(ask(new DetailsAt(view, look, 300, 68)).orElseThrow().facts().get(Details.WAITED));
    Details inner = ask(new DetailsAt(view, look, 300, 100)).orElseThrow();
    assertEquals("600 ns", inner.facts().get("Duration"));
    assertEquals("400 ns for rank 0 (Late sender)", inner.facts().get(Details.WAITED));
    assertEquals(inner, ask(new DetailsOf(inner.drawable(), look)));
    assertEquals(
        "2,048 bytes", ask(new DetailsAt(view, look, 700, 60)).orElseThrow().facts().get("Size"));
    assertEquals(Optional.empty(), ask(new DetailsAt(view, look, 950, 100)));
  }

  /** Thousands start at each instant, and one long state crosses all pages. */
  @Test
  void thePagesOfADumpHoldEachDrawableOnce() throws IOException {
    List<String> expected = new ArrayList<>();
    make(
        sink -> {
          int state = MadeTrace.define(sink, "s", Shape.STATE, 1);
          int event = MadeTrace.define(sink, "e", Shape.EVENT, 2);
          for (int rank = 0; rank < 2; rank++) {
            sink.state(sink.timeline(rank, 0), state, 0, 100, 0);
            expected.add("state,s," + rank + ",0,0.000000000,0.000000100,,,,");
            for (int i = 0; i < 40_000; i++) {
              int time = 10 + i / 7000;
              sink.event(sink.timeline(rank, 0), event, time, 0);
              expected.add("event,e,%d,0,0.0000000%d,0.0000000%2$d,,,,".formatted(rank, time));
            }
          }
        });
    List<String> pages = new ArrayList<>();
    for (Optional<DumpPosition> at = Optional.of(DumpPosition.FIRST); at.isPresent(); ) {
      DumpPage page = ask(new Dump(new TimeRange(5, 50), at.get()));
      pages.add(page.csv());
      at = page.next();
    }
    assertTrue(pages.size() > 2);
    assertEquals(expected, String.join("", pages).lines().skip(1).toList());
  }

  @Test
  void thePagesOfAMatrixHoldEachPairOnce() throws IOException {
    int ranks = 400;
    make(
        sink -> {
          int message = MadeTrace.define(sink, "message", Shape.ARROW, 0);
          for (int pair = 0; pair < ranks * ranks; pair++) {
            sink.arrow(
                sink.timeline(pair / ranks, 0),
                0,
                sink.timeline(pair % ranks, 0),
                1,
                message,
                0,
                pair);
          }
        });
    assertTrue(ask(new ListPairs(MessageScope.WHOLE, 0)).next() < ranks);
    List<Long> bytes = new ArrayList<>();
    trace.forEachPair(
        ask(new CountMessages(MessageScope.WHOLE)),
        Progress.NONE,
        cell -> bytes.add(cell.flow().bytes()));
    assertEquals(LongStream.range(0, ranks * ranks).boxed().toList(), bytes);
  }

  /** So many states on each of two ranks; the file is read again at each indexing. */
  private void makeStates(AtomicInteger count, AtomicInteger readings) throws IOException {
    make(
        sink -> {
          readings.incrementAndGet();
          int work = MadeTrace.define(sink, "work", Shape.STATE, 1);
          for (int i = 0; i < 2 * count.get(); i++) {
            sink.state(sink.timeline(i % 2, 0), work, 10L * i, 10L * i + 5, 0);
          }
        });
    try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
      Path largest =
          files.max(Comparator.comparingLong(file -> file.toFile().length())).orElseThrow();
      try (RandomAccessFile index = new RandomAccessFile(largest.toFile(), "rw")) {
        index.seek(index.length() / 4);
        index.writeLong(0x0bad_0bad_0bad_0badL);
      }
    }
  }

  @Test
  void aDamagedIndexIsBuiltAgainOnceForAllWhoAsk() throws Exception {
    AtomicInteger readings = new AtomicInteger();
    makeStates(new AtomicInteger(20_000), readings);
    Callable<List<Drawable>> all = () -> ask(new ListDrawables(Scope.WHOLE, 0, 40_000));
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      for (Future<List<Drawable>> answer : threads.invokeAll(Collections.nCopies(4, all))) {
        assertEquals(
            LongStream.range(0, 40_000).map(i -> 10 * i).boxed().toList(),
            answer.get().stream().map(Drawable::start).toList());
      }
    } finally {
      threads.shutdown();
    }
    assertEquals(2, readings.get());
  }

  @Test
  void aTraceThatHasChangedIsNotPassedOffAsTheOldOne() throws IOException {
    AtomicInteger count = new AtomicInteger(20_000);
    makeStates(count, new AtomicInteger());
    count.set(5);
    assertThrows(StaleTraceException.class, () -> ask(new ListDrawables(Scope.WHOLE, 0, 40_000)));
    assertThrows(StaleTraceException.class, () -> ask(new Profile(Scope.WHOLE)));
  }

  @Test
  void aClosedServiceAnswersNoMore() throws IOException {
    lateSender(0);
    trace.service().close();
    assertThrows(CancellationException.class, () -> ask(new Profile(Scope.WHOLE)));
  }
}
