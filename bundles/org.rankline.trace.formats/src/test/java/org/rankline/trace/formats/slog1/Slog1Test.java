package org.rankline.trace.formats.slog1;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.formats.slog1.Slog.arrow;
import static org.rankline.trace.formats.slog1.Slog.sector;
import static org.rankline.trace.formats.slog1.Slog.state;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.formats.OneTrace;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.read.TraceFormatException;

/** What the samples' summaries cannot show: single values, and damage. */
class Slog1Test extends OneTrace {
  @Test
  void argumentsAssociationsAndAddressAreTheInfo() throws IOException {
    Slog slog = new Slog().line("# a\tcomment").type(40005, 3, "send", 2, "50%d tag", "");
    open(slog.frame(sector(state(40005, 3, 1, 2, 0x80004000, 96, -1, 7, -1))).bytes());
    assertEquals(
        "50%d tag = 7, argument 2 = -1, associations = [96, 4294967295], "
            + "instruction address = 0x80004000",
        states().get(0).info());
    Category category = trace.overview().categories().get(0);
    assertEquals("send", category.name());
    assertEquals("MPI_state", category.group());
    assertEquals("#ff0000", category.hexColor());
    assertDamage();
  }

  @Test
  void aBackwardArrowIsSentByItsDestination() throws IOException {
    open(new Slog().type(9, 3, "Backward Arrow", 0).frame(sector(arrow(9, 1, 2, 5, -6))).bytes());
    Drawable.Arrow arrow = Samples.all(trace, Drawable.Arrow.class).get(0);
    assertEquals(List.of(1, 0), List.of(arrow.timeline(), arrow.target()));
    assertEquals(List.of(2 * SECOND, SECOND), List.of(arrow.sent(), arrow.received()));
    assertEquals("vector 1 = [5, -6], vector 2 = []", arrow.info());
  }

  @Test
  void threadsOfTwoNodesWithOneRankKeepARowEach() throws IOException {
    open(new Slog().thread(0, 0, 5).thread(1, 0, 5).bytes());
    assertEquals(List.of(new Timeline(5, 0), new Timeline(5, 1)), trace.overview().timelines());
  }

  @Test
  void piecesJoinInAnyOrderAndKeepTheirOwnLabels() throws IOException {
    Slog slog = pieces().frame(sector(state(1, 2, 5, 6, 0, 8)));
    open(slog.frame(sector(state(1, 0, 3, 4, 0), state(1, 1, 1, 2, 0, 7))).bytes());
    assertEquals(List.of("1-6"), spans());
    assertEquals("piece 1: in = 7; piece 3: out = 8", states().get(0).info());
    assertDamage();
  }

  @Test
  void aStateWhoseLastPieceIsCutOffNeverEnded() throws IOException {
    Slog slog = pieces().frame(sector(state(1, 1, 1, 2, 0, 7)));
    open(slog.frame(sector(state(1, 2, 5, 6, 0, 8))).bytes().limit(frame(1)));
    assertEquals(List.of(), spans());
    assertEquals(1L, trace.overview().oddities().get(Oddity.UNFINISHED_STATE));
  }

  @Test
  void pseudoRecordsCountOnceAndEqualRecordsTwice() throws IOException {
    open(threeFrames());
    assertEquals(List.of("0-9", "1-2", "1-2", "4-5", "7-8"), spans());
    assertDamage();
  }

  @Test
  void pseudoRecordsStandInForWhatIsCutOff() throws IOException {
    int length = frame(2) + 32 + 34 + 10;
    open(threeFrames().limit(length));
    assertEquals(List.of("0-9", "1-2", "1-2", "4-5", "7-8"), spans());
    assertDamage(length);
    open(threeFrames().limit(frame(1)));
    assertEquals(List.of("0-9", "1-2", "1-2"), spans());
    assertDamage(frame(1));
  }

  @Test
  void framesAreFoundWithoutTheirDirectory() throws IOException {
    open(threeFrames().putLong(66, 0));
    assertEquals(5, spans().size());
    assertDamage(66);
    open(threeFrames().putInt(Slog.DIRECTORY + 16, 0));
    assertEquals(5, spans().size());
    assertDamage(Slog.DIRECTORY);
  }

  @Test
  void linksThatLeadBackRepeatNothing() throws IOException {
    open(threeFrames().putLong(Slog.DIRECTORY + 8, Slog.DIRECTORY));
    assertEquals(5, spans().size());
    assertDamage(Slog.DIRECTORY + 8);
    open(threeFrames().putLong(Slog.DIRECTORY + 20 + 24, frame(0)));
    assertEquals(List.of("0-9", "1-2", "1-2", "7-8"), spans());
    assertDamage(Slog.DIRECTORY + 20 + 24);
  }

  @Test
  void aBadRecordCostsOnlyItself() throws IOException {
    byte[][] records =
        sector(state(1, 3, Double.NaN, 1, 0), state(1, 3, 1, 2, 0, 99), state(1, 3, 3, 4, 0));
    open(new Slog().type(1, 3, "work", 0).frame(records).bytes());
    assertEquals(List.of("3-4"), spans());
    assertDamage(frame(0) + 32, frame(0) + 32 + 34);
  }

  @Test
  void anotherVersionIsRefusedByName() {
    ByteBuffer bytes = threeFrames().putInt(4, 8);
    String message = assertThrows(TraceFormatException.class, () -> open(bytes)).getMessage();
    assertTrue(message.contains("SLOG-1 version 0.8"), message);
  }

  private static Slog pieces() {
    return new Slog()
        .type(1, 1, "call", 0, "in")
        .type(1, 0, "call", 0)
        .type(1, 2, "call", 0, "out");
  }

  /** One state runs through all three. */
  private static ByteBuffer threeFrames() {
    byte[][] across = sector(state(1, 3, 0, 9, 0));
    return new Slog()
        .type(1, 3, "work", 0)
        .frame(sector(state(1, 3, 1, 2, 0), state(1, 3, 1, 2, 0)), sector(), sector(), across)
        .frame(sector(state(1, 3, 4, 5, 0)), sector(), across)
        .frame(sector(state(1, 3, 7, 8, 0)), across)
        .bytes();
  }

  private static int frame(int number) {
    return Slog.FIRST_FRAME + number * Slog.FRAME_BYTES;
  }

  private void open(ByteBuffer bytes) throws IOException {
    open(Arrays.copyOf(bytes.array(), bytes.limit()));
  }

  private List<Drawable.State> states() {
    return Samples.all(trace, Drawable.State.class);
  }

  private List<String> spans() {
    return states().stream()
        .map(s -> s.start() / SECOND + "-" + s.end() / SECOND)
        .sorted()
        .toList();
  }

  /** There is a warning for each of these bytes, and no other. */
  private void assertDamage(int... offsets) {
    List<String> damage = trace.overview().damage();
    assertEquals(
        Arrays.stream(offsets).mapToObj(offset -> "byte " + offset).toList(),
        damage.stream().map(line -> line.split(":")[0]).toList(),
        damage.toString());
  }
}
