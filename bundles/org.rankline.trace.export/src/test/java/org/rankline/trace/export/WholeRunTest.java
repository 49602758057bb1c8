package org.rankline.trace.export;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.rankline.trace.Awaited;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.Paradigm;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.Window;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** A CLOG2 file holds all that the analysis could learn from the recording that it was made of. */
class WholeRunTest {
  private static final Path ROOT = Path.of(System.getProperty("rankline.root"));
  private static final int ROWS = 7;
  private static final int HALO = 12;

  private interface Body {
    void write() throws IOException;
  }

  @TempDir Path folder;

  private TraceSink sink;
  private ThreadStream stream;
  private long time;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "assorted-v2",
        "assorted-v3.rankline",
        "totals-v3.rankline",
        "overflow-v3.rankline"
      })
  void ofARecording(String name) throws IOException {
    try (Trace source = Figures.open(ROOT.resolve("testdata/recorder").resolve(name), folder)) {
      check(source);
    }
  }

  @Test
  void ofARunThatHung() throws IOException {
    try (Trace source = MadeTrace.open(folder, this::hungRun)) {
      check(source);
    }
  }

  @Test
  void anEarlyRangeDoesNotLastUntilTheJobEnded() throws IOException {
    try (Trace source = MadeTrace.open(folder, this::hungRun);
        Trace copy = copy(source, new TimeRange(0, 115))) {
      assertEquals(110, copy.overview().end());
      assertTrue(copy.overview().details().openCalls().isEmpty());
    }
  }

  private Trace copy(Trace source, TimeRange range) throws IOException {
    return Figures.open(Figures.export(source, ExportFormat.CLOG2, range, folder), folder);
  }

  private void check(Trace source) throws IOException {
    try (Trace copy = copy(source, TimeRange.ALL)) {
      assertEquals(List.of(), copy.overview().damage());
      assertIterableEquals(everything(source), everything(copy));
    }
  }

  private void hungRun(TraceSink into) throws IOException {
    sink = into;
    sink.declare(Capability.values());
    sink.facts(new RunFacts("./app 'ü b'", "MPICH", Optional.of(Instant.ofEpochSecond(5)), true));
    sink.communicator(new Communicator(0, "", new int[] {0, 1, 2}, new int[0]));
    sink.communicator(new Communicator(ROWS, "rows ".repeat(20), new int[] {1}, new int[] {2, 0}));
    sink.communicator(new Communicator(HALO, "halo", new int[] {1, 0, -1}, new int[0]));
    sink.window(new Window(HALO, "halo", HALO));
    sink.list(sink.timeline(2, 0));
    sink.ended(2, new Ending(Ending.Kind.NOT_RECORDED, 0));
    sink.jobEnded(9000);
    for (int rank = 0; rank < 2; rank++) {
      sink.clock(rank, 77);
      sink.describe(sink.timeline(rank, 0), new Track("", "node", Track.Kind.THREAD, "0-3,8"));
      sink.ended(
          rank, new Ending(Ending.Kind.SIGNALLED, 15, Ending.Origin.OUTSIDE, none()).at(8000));
    }
    sender();
    receiver();
  }

  private static OptionalLong none() {
    return OptionalLong.empty();
  }

  private void sender() throws IOException {
    stream = sink.stream(sink.timeline(0, 0));
    time = 100;
    call("MPI_Send", () -> stream.send(time, ROWS, 1, 3, 10, 0));
    call("MPI_Isend", () -> stream.send(time, ROWS, 1, 3, 20, 1));
    call("MPI_Win_lock", () -> stream.lock(HALO, 1, true));
    call("MPI_Put", () -> stream.oneSided(HALO, 1, 5_000_000_000L, 0));
    call(
        "MPI_Startall",
        () -> {
          stream.collective(0, -1, 8, 2);
          stream.madeBy("MPI_Alltoallv_init", 3);
          stream.sources(new int[] {2, 1, 1});
          stream.collective(ROWS, -1, 8, 3);
          stream.sources(new int[0]);
          stream.offCore(4, 6);
        });
    int own = sink.newCategory();
    sink.define(own, new Category("MPI_Wait", Shape.STATE, 0).withParadigm(Paradigm.USER));
    sink.state(sink.timeline(0, 0), own, 300, 400, 0);
    stream.enter(MadeTrace.define(sink, "MPI_Ssend", Shape.STATE, 0), 500);
    stream.send(500, ROWS, 1, 9, 30, 0);
    List<Awaited> awaited = List.of(new Awaited(Awaited.Kind.SEND, ROWS, 1, 9, 0));
    sink.openCall(sink.timeline(0, 0), new OpenCall("MPI_Ssend", 500, none(), awaited, 1));
  }

  /** The first message goes to a receive that completes in a pause. */
  private void receiver() throws IOException {
    stream = sink.stream(sink.timeline(1, 0));
    time = 200;
    call("MPI_Irecv", () -> stream.post(time, ROWS, 0, 3, 1));
    stream.pause(212);
    stream.receive(ThreadStream.UNRECORDED, ROWS, 0, 3, 10, 1);
    stream.resume(218);
    call(
        "MPI_Improbe",
        () -> {
          stream.polls(1);
          stream.betweenPolls(1, 2, 3);
        });
    call(
        "MPI_Improbe",
        () -> {
          stream.probing(ROWS, ThreadStream.ANY, ThreadStream.ANY);
          stream.probed(ROWS, 0, 3, 20, 2);
        });
    call("MPI_Mrecv", () -> stream.receive(time + 10, ROWS, 0, 3, 20, 2));
    call("MPI_Irecv", () -> stream.post(time, 0, ThreadStream.ANY, 1, 3));
    call("MPI_Wait", () -> stream.cancel(3));
    stream.enter(MadeTrace.define(sink, "MPI_Alltoallv", Shape.STATE, 0), 600);
    stream.skipCollectives(0, 2);
    stream.collective(0, -1, 8, 0);
    stream.sources(new int[] {0});
  }

  private void call(String name, Body body) throws IOException {
    int category = MadeTrace.define(sink, name, Shape.STATE, 0);
    stream.enter(category, time);
    body.write();
    stream.leave(category, time + 10);
    time += 20;
  }

  private static List<String> everything(Trace trace) {
    Overview overview = trace.overview();
    List<String> lines = Figures.drawables(trace, TimeRange.ALL, DrawableKind.values());
    lines.add(overview.timelines() + " " + overview.extent() + " " + overview.details());
    try (Query query = trace.query()) {
      for (long number : query.communicators()) {
        lines.add(query.communicator(number).toString());
      }
      lines.add(query.windows() + " " + query.gaps(TimeRange.ALL));
      for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
        for (DrawableKind kind : DrawableKind.values()) {
          for (Cursor at = query.cursor(timeline, kind, TimeRange.ALL); at.next(); ) {
            Paradigm paradigm = overview.categories().get(at.category()).paradigm();
            lines.add(List.of(timeline, at.start(), paradigm, at.communicator()) + records(at));
          }
        }
      }
    }
    lines.sort(null);
    return lines;
  }

  /** In any order. A receive is given the size of its send. */
  private static String records(Cursor state) {
    List<String> records = new ArrayList<>();
    for (CallRecords at = state.records(); at.next(); ) {
      long bytes = at.type() == CallRecords.Type.RECEIVE ? 0 : at.bytes();
      records.add(
          List.of(at.type(), at.communicator(), at.peer(), at.count(), bytes, at.request())
              .toString());
    }
    return records.stream().sorted().collect(Collectors.joining());
  }
}
