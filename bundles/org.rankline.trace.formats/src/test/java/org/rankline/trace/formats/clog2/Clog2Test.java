package org.rankline.trace.formats.clog2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.OneTrace;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Drawable.Arrow;
import org.rankline.trace.model.Drawable.Loose;
import org.rankline.trace.model.Drawable.State;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceFormatException;

/** What a summary does not show, and what no sample has. */
class Clog2Test extends OneTrace {
  @Test
  void infoIsTheEndsOrElseTheStarts() throws IOException {
    openSample("user-states");
    Map<String, String> first = new HashMap<>();
    Samples.all(trace, Drawable.class).forEach(each -> first.putIfAbsent(name(each), each.info()));
    assertEquals("step=0 dt=0.125", first.get("time step"));
    assertEquals("method=gmres iterations=10", first.get("solve"));
    assertEquals("cells=5000000000 residual=0.5", first.get("kernel"));
    assertEquals("mask=beef00 address=1122334455667788", first.get("flags"));
    assertEquals("", first.get("mark"));
  }

  @Test
  void statesNest() throws IOException {
    openSample("user-states");
    Set<String> depths = new TreeSet<>();
    Samples.all(trace, State.class).forEach(state -> depths.add(state.depth() + " " + name(state)));
    assertEquals(
        Set.of(
            "0 MPI_Comm_rank",
            "0 MPI_Comm_size",
            "0 time step",
            "1 solve",
            "2 kernel",
            "2 MPI_Barrier"),
        depths);
  }

  /** The program splits six ranks into the even and the odd, each in reversed order. */
  @Test
  void ranksOfCommunicatorsBecomeWorldRanks() throws IOException {
    openSample("subcomms");
    Set<String> routes = new TreeSet<>();
    for (Arrow arrow : Samples.all(trace, Arrow.class)) {
      routes.add(arrow.timeline() + ">" + arrow.target() + ":" + arrow.bytes());
    }
    assertEquals(
        "[0>1:11, 0>1:22, 0>4:100, 1>5:100, 2>0:100, 3>1:100, 4>2:100, 5>3:100]",
        routes.toString());
    Map<Long, Set<Integer>> members = new HashMap<>();
    for (State state : Samples.all(trace, State.class)) {
      if (name(state).equals("MPI_Allreduce")) {
        members.computeIfAbsent(state.communicator(), c -> new TreeSet<>()).add(state.timeline());
      }
    }
    assertEquals(Set.of(Set.of(0, 2, 4), Set.of(1, 3, 5)), Set.copyOf(members.values()));
  }

  @Test
  void looseHalvesAreKept() throws IOException {
    openSample("unmatched");
    assertEquals(
        List.of(
            "UNMATCHED_SEND message 0 peer 1 tag 2 55",
            "UNFINISHED_STATE never closed 0",
            "UNMATCHED_RECEIVE message 1 peer 0 tag 3 66",
            "STRAY_END never opened 1"),
        loose());
  }

  @Test
  void thePeerOfALooseSendMayBeAnnouncedLater() throws IOException {
    open(new Log().member(5, 0, 3).as(5, 0).send(1, 1, 9, 8).as(0, 2).member(5, 1, 2).end());
    assertEquals(List.of("UNMATCHED_SEND message 3 peer 2 tag 9 8"), loose());
  }

  @Test
  void aLateDefinitionMayJoinAnyTwoNumbers() throws IOException {
    Log log = new Log().event(1, 1).event(2, 2).event(3, 9000).event(5, -1);
    open(log.define(1, 2, "odd", "red").define(9000, -1, "wide", "red").end());
    assertEquals(List.of("odd 1-2", "wide 3-5"), drawables());
    assertEquals(List.of(), trace.overview().warnings());
  }

  @Test
  void theLastDefinitionWins() throws IOException {
    Log log = new Log().define(600, 601, "first", "red").event(1, 600).event(2, 601).event(3, 700);
    open(log.define(600, 700, " last ", "Navy Blue:gray").end());
    assertEquals(List.of("last 1-3", "first 2-2"), drawables());
    assertEquals("#000080", trace.overview().categories().get(1).hexColor());
  }

  @Test
  void undefinedEventsGetNames() throws IOException {
    Log log = new Log().event(1, 160).event(2, 161).event(3, 700).event(4, 701).event(5, -1);
    open(log.event(6, 5001).event(7, 800).event(8, 801).define(800, 801, "", "").end());
    assertEquals(
        List.of("MPI_Send 1-2", "state 700 3-4", "state 800 7-8", "event 5001 6-6"), drawables());
  }

  @Test
  void collectivesAndSourceLocationsAreSteppedOver() throws IOException {
    Log log = new Log().event(1, 12).record(1, 8, new int[4]).record(1, 10, new int[12]);
    open(log.event(2, 13).end());
    assertEquals(List.of("MPI_Bcast 1-2"), drawables());
  }

  @Test
  void onlyATemporaryFileIsShifted() throws IOException {
    open(new Log().shift(10).event(1, 600).event(2, 601).end());
    assertEquals(List.of("state 600 1-2"), drawables());
    Log log = new Log(ByteOrder.LITTLE_ENDIAN, false, 4096, 1).as(0, 7).shift(10).as(1, 0);
    log.record(1, 7, -101, -999999999, 0, 4, 16, 0).record(2, 7, -102, -999999999, 0, 4, 16, 0);
    open(log.end());
    assertEquals(List.of("message 11-12"), drawables());
    assertEquals("rank 7", trace.overview().label(0));
    assertDamage("the log was never finalised: this is the temporary file of rank 7");
  }

  /** Blocks that are smaller than the reader's buffer, straddle its end, and exceed it. */
  @ParameterizedTest
  @CsvSource({"88, 1, 30000", "1001, 15, 3000", "3000001, 46000, 2"})
  void blocksHaveAnySize(int size, int statesInEach, int blocks) throws IOException {
    Log log = new Log(ByteOrder.BIG_ENDIAN, true, size, blocks + 1);
    for (int i = 1; i <= statesInEach * blocks; i++) {
      log.event(i, 600).event(i, 601);
      if (i % statesInEach == 0) {
        log.nextBlock();
      }
    }
    open(log.end());
    assertEquals((long) statesInEach * blocks, trace.overview().count(Shape.STATE));
    assertEquals(List.of(), trace.overview().warnings());
  }

  @Test
  void badRecordsAreSkippedWithAWarning() throws IOException {
    Log log = new Log().event(Double.NaN, 5000).event(1e300, 5000).event(1, 5000);
    log.event(3, 600).event(2, 601).send(4, 0, 0, -8).receive(5, 0, 0);
    open(log.record(5, 7, 0, 0, 0, 0, 0, 0).as(0, -4).event(6, 5000).end());
    assertEquals(List.of("state 600 3-3", "event 5000 1-1", "message 4-5"), drawables());
    assertDamage(
        "byte 1024: skipped a record whose time is not a number or out of range"
            + " (and 1 more like it)",
        "byte 1152: a state ends before it starts, and is shown with no length",
        "byte 1184: a message has a negative size, and is counted as empty",
        "byte 1280: skipped a message that is neither a send nor a receive",
        "byte 1328: skipped a record with a negative rank or thread");
  }

  @ParameterizedTest
  @CsvSource({
    "47, unknown record type 47",
    "-1, unknown record type -1",
    "0, 'the log ends too early, at a blank or damaged record'"
  })
  void readingStopsAtADamagedType(int type, String cause) throws IOException {
    open(new Log().event(1, 5000).record(0, type).event(2, 5000).end());
    assertEquals(List.of("event 5000 1-1"), drawables());
    assertDamage("byte 1056: " + cause + "; the last 4064 bytes were not read");
  }

  @Test
  void readingStopsAtARecordAcrossTwoBlocks() throws IOException {
    open(new Log(ByteOrder.BIG_ENDIAN, true, 60, 2).event(1, 5000).event(2, 5000).end());
    assertEquals(List.of("event 5000 1-1"), drawables());
    assertDamage(
        "byte 1056: a record crosses the end of its block; the last 88 bytes were not read");
  }

  @ParameterizedTest
  @CsvSource({"1024, 1024, 0", "1055, 1024, 0", "1056, 1056, 1", "1079, 1056, 1", "2000, 2000, 1"})
  void aCutOffFileGivesItsWholeRecords(int length, int from, int events) throws IOException {
    Log log = new Log(ByteOrder.BIG_ENDIAN, true, 4096, 2).event(1, 5000).nextBlock();
    open(Arrays.copyOf(log.end(), length));
    assertEquals(events, trace.overview().count(Shape.EVENT));
    assertDamage("byte " + from + ": the file is cut off; what was logged after this is missing");
  }

  @ParameterizedTest
  @CsvSource({
    "4096, 23, byte 63: block_size is not a number from 24 to 1073741824",
    "4096, 99999999999999999999, byte 63: block_size is not a number from 24 to 1073741824",
    "block_size, size, byte 0: the CLOG2 header has no block_size",
    "TRUE, YES, byte 26: is_big_endian is neither TRUE nor FALSE",
    "02.44, 02.x, byte 8: the CLOG2 version is not a number of two digits"
  })
  void aBadHeaderIsRefused(String good, String bad, String message) {
    assertRefused(edited(good, bad), message);
  }

  @Test
  void aFileWithoutAHeaderIsRefused() {
    assertRefused(new byte[0], "the file is empty");
    assertRefused(
        Arrays.copyOf(new Log().end(), 500),
        "byte 500: the file is cut off inside its header of 1024 bytes");
    assertRefused(
        edited("CLOG-02", "%PDF-1."),
        "byte 0: not a trace in a format that Rankline reads (Rankline, CLOG2, SLOG1, SLOG2, OTF2, CLOG1)");
  }

  @Test
  void aNewerVersionIsReadWithAWarning() throws IOException {
    open(edited("02.44", "02.50"));
    assertDamage("version 2.50 is unknown; read as 2.44");
  }

  @Test
  void tooManyWaitingHalvesAreRefused() {
    Log log = new Log(ByteOrder.BIG_ENDIAN, true, 32 * (Limits.PENDING + 2), 1);
    for (int i = 0; i <= Limits.PENDING; i++) {
      log.event(i, 600);
    }
    assertRefused(
        log.end(), "more than 2,000,000 unfinished states at once," + " which is Rankline's limit");
  }

  private static byte[] edited(String from, String to) {
    String text = new String(new Log().end(), StandardCharsets.ISO_8859_1);
    return text.replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
  }

  private void openSample(String name) throws IOException {
    trace = Samples.open(Samples.OWN.resolve(name + ".clog2"), scratch);
  }

  private void assertRefused(byte[] bytes, String message) {
    Exception thrown = assertThrows(TraceFormatException.class, () -> open(bytes));
    assertEquals(scratch.resolve("run") + ": " + message, thrown.getMessage());
  }

  private void assertDamage(String... lines) {
    assertEquals(List.of(lines), trace.overview().damage());
  }

  private String name(Drawable drawable) {
    return trace.overview().categories().get(drawable.category()).name();
  }

  private List<String> drawables() {
    return Samples.all(trace, Drawable.class).stream()
        .map(each -> name(each) + " " + each.start() / SECOND + "-" + each.end() / SECOND)
        .toList();
  }

  private List<String> loose() {
    List<String> lines = new ArrayList<>();
    for (Loose half : Samples.all(trace, Loose.class)) {
      int process = trace.overview().timelines().get(half.timeline()).process();
      String message = " peer " + half.peer() + " tag " + half.tag() + " " + half.bytes();
      lines.add(
          half.kind()
              + " "
              + name(half)
              + " "
              + process
              + (half.kind().isMessage() ? message : ""));
    }
    return lines;
  }
}
