package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Communicator;
import org.rankline.trace.Ending;
import org.rankline.trace.Oddity;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.Window;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.CallRecords;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** All that a reader gives comes back from the index, and from the one on other clocks. */
class TypedFieldsTest extends StreamTests {
  private static final Communicator GRID =
      new Communicator(9, "rows", new int[] {0, 2, 4, 6, 5, -1}, new int[] {1});
  private static final Track STREAM = new Track("CUDA[0:7]", "node-a", Track.Kind.GPU_STREAM, "");
  private static final RunFacts FACTS =
      new RunFacts("./a 'b'", "MPICH 4", Optional.of(Instant.ofEpochSecond(5, 6)), true);

  private static boolean play(TraceSink sink) throws IOException {
    int call = state(sink, "call");
    int counted = state(sink, "counted");
    sink.declare(Capability.ROOTS, Capability.POLLS);
    sink.facts(FACTS);
    sink.communicator(GRID);
    sink.window(new Window(9, "halo", 9));
    sink.ended(1, new Ending(Ending.Kind.SIGNALLED, 11));
    sink.list(sink.timeline(0, 1));
    sink.describe(sink.timeline(0, 1), STREAM);
    return sink.readProcesses(
        2,
        (rank, process) -> {
          ThreadStream stream = process.stream(sink.timeline(rank, 0));
          stream.info(new byte[] {0, 42}, 2);
          stream.enter(call, 10);
          if (rank == 0) {
            first(stream, call);
          } else {
            stream.post(10, 9, ThreadStream.ANY, 7, 3);
            stream.receive(19, 9, 0, 7, 1L << 35, 3);
            stream.stop(60);
            stream.totals(counted, 5, 50, 45, 2, 30);
          }
        });
  }

  private static void first(ThreadStream stream, int call) throws IOException {
    stream.send(11, 9, 1, 7, 1L << 35, 2);
    stream.skipCollectives(9, 4);
    stream.collective(9, 1, 64, 1);
    stream.complete(2);
    stream.polls(1000);
    stream.leave(call, 20);
    stream.pause(25);
    stream.resume(30);
    stream.enter(call, 40);
    stream.probing(0, ThreadStream.ANY, ThreadStream.ANY);
    stream.probed(0, 1, 5, 16, 0);
    stream.lock(9, 1, true);
    stream.oneSided(9, 1, 32, 0);
    stream.cancel(8);
    stream.leave(call, 50);
  }

  @Test
  void fieldsComeBack() throws IOException {
    open(TypedFieldsTest::play);
    check(0);
  }

  @Test
  void otherClocksKeepThem() throws IOException {
    open(TypedFieldsTest::play);
    Trace later = trace.retimed("later", () -> (timeline, time) -> time + 100, Progress.NONE);
    close();
    trace = later;
    query = later.query();
    check(100);
  }

  private void check(long shift) {
    assertEquals(
        List.of(
            "PROBING 0 -1 -1 0 0; PROBED 0 1 5 16 0; LOCK 9 1 1 0 0; ONE_SIDED 9 1 0 32 0; CANCEL 0 0 0 0 8",
            "SEND 9 1 7 34359738368 2; COLLECTIVE 9 1 4 64 1; COMPLETE 0 0 0 0 2; POLLS 0 0 1000 0 0"),
        each(DrawableKind.STATES, TypedFieldsTest::records));
    assertEquals(
        List.of("POST 9 -1 7 0 3; RECEIVE 9 0 7 34359738368 3"),
        each(DrawableKind.LOOSE, TypedFieldsTest::records));
    assertEquals(
        "42 root=1 bytes=64 request=1,2 completed=2 polls=1000",
        each(DrawableKind.STATES, Cursor::info).get(0));
    assertEquals(
        List.of(List.of(9L, 2L, 3L, 1L << 35).toString()),
        each(
            DrawableKind.ARROWS,
            at ->
                List.of(at.communicator(), at.sendRequest(), at.receiveRequest(), at.number())
                    .toString()));
    Overview overview = query.overview();
    assertEquals(Set.of(Capability.ROOTS, Capability.POLLS), overview.details().capabilities());
    assertEquals(FACTS, overview.facts());
    assertEquals(List.of(Track.UNNAMED, STREAM, Track.UNNAMED), overview.tracks());
    assertEquals(List.of(true, false), List.of(overview.isThread(0), overview.isThread(1)));
    assertEquals(List.of(0, 11), List.of(overview.ending(0).code(), overview.ending(1).code()));
    assertArrayEquals(new long[] {9}, query.communicators());
    assertEquals(Optional.of(GRID), query.communicator(9));
    assertEquals(Optional.empty(), query.communicator(8));
    assertEquals(List.of(new Window(9, "halo", 9)), query.windows());
    assertEquals(List.of(new Gap(0, shift + 25, shift + 30, false)), query.gaps(0));
    assertEquals(List.of(new Gap(2, shift + 60, Gap.OPEN, true)), query.gaps(1));
    assertEquals(List.of(new Tally(1, 5, 50, 50, 45, 2, 30)), query.untimed(2));
  }

  @Test
  void onlyAProfileOfTheWholeRunHasTheCallsPastTheLimit() throws IOException {
    open(TypedFieldsTest::play);
    Overview overview = query.overview();
    Tally counted = new Tally(1, 5, 50, 50, 45, 2, 30);
    assertEquals(counted, overview.totals().get(1));
    assertEquals(2, overview.count(Shape.STATE));
    assertEquals(counted, query.profile(TimeRange.ALL, new int[] {2}, Progress.NONE).get(1));
    assertEquals(counted, query.profile(overview.extent(), new int[] {0, 2}, Progress.NONE).get(1));
    assertEquals(0, query.profile(TimeRange.ALL, new int[] {0}, Progress.NONE).get(1).count());
    TimeRange part = new TimeRange(0, 70);
    assertEquals(0, query.profile(part, new int[] {2}, Progress.NONE).get(1).count());
    assertTrue(overview.isUnderstated(part));
    assertFalse(overview.isUnderstated(new TimeRange(0, 60)));
  }

  @Test
  void aLeaveEndsTheNewestStateOfItsCategory() throws IOException {
    open(
        sink -> {
          int outer = state(sink, "outer");
          int inner = state(sink, "inner");
          ThreadStream stream = sink.stream(sink.timeline(0, 0));
          stream.leave(inner, 0);
          stream.enter(outer, 1);
          for (int i = 0; i < 1000; i++) {
            stream.enter(inner, 2);
          }
          stream.leave(outer, 3);
          return stream.leave(inner, 4);
        });
    assertEquals(
        List.of("1-3", "2-4"), each(DrawableKind.STATES, at -> at.start() + "-" + at.end()));
    assertEquals(999, query.overview().oddities().get(Oddity.UNFINISHED_STATE));
    assertEquals(1, query.overview().oddities().get(Oddity.STRAY_END));
  }

  private static String records(Cursor state) {
    StringJoiner words = new StringJoiner("; ");
    for (CallRecords at = state.records(); at.next(); ) {
      words.add(
          "%s %s %s %s %s %s"
              .formatted(
                  at.type(), at.communicator(), at.peer(), at.count(), at.bytes(), at.request()));
    }
    return words.toString();
  }
}
