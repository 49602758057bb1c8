package org.rankline.trace.formats.clog2;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
import org.rankline.trace.formats.OneTrace;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/** What Rankline adds to CLOG2, and messages whose peer is not yet announced. */
class NotesTest extends OneTrace {
  private static final int CALL = 600;

  private static Log withNotes() {
    return new Log(ByteOrder.BIG_ENDIAN, true, 1 << 14, 1)
        .constant(RecorderNotes.CONSTANT)
        .define(CALL, CALL + 1, "MPI_Call", "red", "%s");
  }

  /** Recorded by the release with version 1 of the notes, of a program that waits in reverse. */
  @Test
  void receivesPairInTheOrderOfTheirPosting() throws IOException {
    open(Files.readAllBytes(Samples.ROOT.resolve("testdata/recorder/reverse-notes1.clog2")));
    assertEquals(List.of("4 bytes to request 1", "400 bytes to request 2"), arrows());
    assertEquals(List.of(), trace.overview().warnings());
  }

  @Test
  void anEndThatIsAloneShiftsNoPair() throws IOException {
    Log log = withNotes().constant(RecorderNotes.LACKS + "ROOTS");
    log.note(1, RecorderNotes.GAP, RecorderNotes.PAUSE)
        .note(2, RecorderNotes.GAP, RecorderNotes.RESUME);
    log.note(3, RecorderNotes.ALONE)
        .receive(3, 1, 7)
        .note(5, RecorderNotes.TRANSFER, 9)
        .receive(5, 1, 7);
    open(log.as(0, 1).send(4, 0, 7, 12).end());
    assertEquals(List.of("12 bytes to request 9"), arrows());
    assertEquals(1, trace.overview().oddities().get(Oddity.UNMATCHED_RECEIVE));
    assertTrue(trace.overview().has(Capability.REQUESTS));
    assertFalse(trace.overview().has(Capability.ROOTS));
    try (Query query = trace.query()) {
      assertEquals(List.of(new Gap(0, 1_000_000_000, 2_000_000_000, false)), query.gaps(0));
    }
  }

  @Test
  void totalsPastTheLimitCount() throws IOException {
    Log log = withNotes().note(1, RecorderNotes.TOTALS, CALL, 0, 0, 3, 0, 60);
    log.note(1, RecorderNotes.TOTALS, CALL, 1, 0, 10, 0, 30);
    open(log.note(1, RecorderNotes.TOTALS, CALL, 2, 0, 55).end());
    assertEquals(List.of(new Tally(0, 3, 60, 60, 55, 10, 30)), trace.overview().totals());
  }

  @Test
  void aMessageWaitsForItsPeerToBeAnnounced() throws IOException {
    Log log = new Log().member(5, 1, 0).as(5, 1).send(1, 0, 7, 4).send(2, 0, 7, 8);
    log.member(5, 0, 3).send(3, 0, 7, 12).as(5, 0);
    open(log.receive(4, 1, 7).receive(5, 1, 7).receive(6, 1, 7).end());
    try (Query query = trace.query()) {
      List<Long> received = new ArrayList<>();
      for (Cursor at = query.cursor(0, DrawableKind.ARROWS, TimeRange.ALL); at.next(); ) {
        received.add(at.received() / 1_000_000_000);
      }
      assertEquals(List.of(4L, 5L, 6L), received);
      assertArrayEquals(new int[] {3, 0}, query.communicator(5).orElseThrow().members());
    }
  }

  private List<String> arrows() {
    List<String> arrows = new ArrayList<>();
    try (Query query = trace.query()) {
      for (Cursor at = query.cursor(1, DrawableKind.ARROWS, TimeRange.ALL); at.next(); ) {
        arrows.add(at.number() + " bytes to request " + at.receiveRequest());
      }
    }
    return arrows;
  }
}
