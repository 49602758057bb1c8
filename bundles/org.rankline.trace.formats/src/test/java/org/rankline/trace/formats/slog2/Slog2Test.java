package org.rankline.trace.formats.slog2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.rankline.trace.formats.slog2.Slog.pack;
import static org.rankline.trace.formats.slog2.Slog.primitive;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.Samples;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Drawable.Arrow;
import org.rankline.trace.model.Drawable.Event;
import org.rankline.trace.model.Drawable.State;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Timeline;

/** What a summary does not show, and what no sample has. */
class Slog2Test {
  private static final long SECOND = 1_000_000_000;
  private static final byte[] NO_INFO = {};

  // Where the header has its pointers.
  private static final int CATEGORIES = 24;
  private static final int DIRECTORY = 72;

  @TempDir Path scratch;
  private Overview overview;
  private List<Drawable> drawables;

  @Test
  void infoValuesFollowTheirLabels() throws IOException {
    open(Files.readAllBytes(Samples.OWN.resolve("user-states.slog2")));
    List<String> infos = drawables.stream().map(Drawable::info).toList();
    for (String info :
        List.of(
            "step=0 dt=0.125",
            "method=gmres iterations=10",
            "cells=5000000000 residual=0.5",
            "mask=beef00 address=1122334455667788")) {
      assertTrue(infos.contains(info), info);
    }
  }

  @Test
  void aPercentSignInALabelStaysText() throws IOException {
    open(
        new Slog()
            .category(1, "load", Slog.EVENT, "ds", "%done=", "% on ")
            .draw(1, pack(40, "n1"), 1.0, 0)
            .bytes());
    assertEquals(List.of(new Event(0, 0, SECOND, "%done=40% on n1")), drawables);
  }

  @Test
  void membersOfACompositeAreDrawablesOfTheirOwn() throws IOException {
    open(
        new Slog()
            .category(-7, "a", Slog.STATE, "")
            .category(5, "b", Slog.EVENT, "")
            .composite(
                primitive(-7, NO_INFO, 1.0, 3, 2.0, 3, 4.0, 3), primitive(5, NO_INFO, 2.0, 3))
            .bytes());
    assertEquals(
        List.of(new State(0, 0, SECOND, 4 * SECOND, 0, 0, ""), new Event(0, 1, 2 * SECOND, "")),
        drawables);
    assertEquals(List.of(new Timeline(3, 0)), overview.timelines());
    assertEquals(List.of(), overview.damage());
  }

  @Test
  void sizeAndTagAreFoundByTheirLabels() throws IOException {
    open(
        new Slog()
            .category(
                0, "message 0", Slog.ARROW, "slhd", "tag name=", " Size=", " msg_tag=", " comm=")
            .draw(0, pack("x", 5_000_000_000L, (short) -2, 9), 2.0, 0, 1.0, 1)
            .draw(0, NO_INFO, 3.0, 0, 4.0, 1)
            .bytes());
    String info = "tag name=x Size=5000000000 msg_tag=-2 comm=9";
    assertEquals(
        List.of(
            new Arrow(0, 0, 2 * SECOND, 1, SECOND, -2, 5_000_000_000L, info),
            new Arrow(0, 0, 3 * SECOND, 1, 4 * SECOND, 0, 0, "")),
        drawables);
  }

  @Test
  void linesWithEqualValuesShareATimeline() throws IOException {
    Slog slog = new Slog().category(1, "e", Slog.EVENT, "");
    slog.map("Cores", List.of("node", "socket", "core"), 10, 1, 1, 0, 11, 1, 0, 5, 12, 1, 1, 0);
    for (int line = 10; line <= 13; line++) {
      slog.draw(1, NO_INFO, (double) line, line);
    }
    open(slog.bytes());
    assertEquals(
        List.of(new Timeline(1, 0), new Timeline(1, 1), new Timeline(13, 0)), overview.timelines());
    assertEquals(
        List.of("0:11", "1:10", "1:12", "2:13"),
        drawables.stream().map(d -> d.timeline() + ":" + d.start() / SECOND).toList());
  }

  @Test
  void anUndefinedCategoryGoesByItsNumber() throws IOException {
    open(new Slog().draw(8, NO_INFO, 1.0, 0).bytes());
    assertEquals(List.of("event 8"), overview.categories().stream().map(Category::name).toList());
    assertEquals(
        List.of("byte 147: a drawable's category is not defined, and goes by its number"),
        overview.damage());
  }

  /** The sample has several levels of nodes, so this steps over previews too. */
  @Test
  void withoutItsTablesAFileKeepsEveryDrawable() throws IOException {
    byte[] whole = halo();
    List<String> expected = outline();
    int tables = (int) ByteBuffer.wrap(whole).getLong(CATEGORIES);
    byte[] nodes = Arrays.copyOf(whole, tables);
    open(nodes);
    assertEquals(expected, outline());
    assertWarned("byte " + tables + ": table of categories: the file is cut off");

    Arrays.fill(nodes, CATEGORIES, 108, (byte) 0);
    open(nodes);
    assertEquals(expected, outline());
    assertWarned("byte " + tables + ": the file was never finalised");
  }

  @Test
  void aNodeThatIsCutOffGivesItsBeginning() throws IOException {
    byte[] whole = halo();
    List<String> all = outline();
    open(Arrays.copyOf(whole, 20_000));
    assertTrue(drawables.size() > 20_000 / 80 && all.containsAll(outline()));
    assertWarned("byte 20000: the file is cut off; the rest of that node");
  }

  @Test
  void aDirectoryThatRepeatsANodeIsNotBelieved() throws IOException {
    byte[] bytes = halo();
    List<Drawable> expected = drawables;
    int directory = (int) ByteBuffer.wrap(bytes).getLong(DIRECTORY);
    System.arraycopy(bytes, directory + 4, bytes, directory + 4 + 34, 34);
    open(bytes);
    assertEquals(expected, drawables);
    assertWarned("byte " + directory + ": tree directory: two nodes overlap");
  }

  private byte[] halo() throws IOException {
    byte[] bytes = Files.readAllBytes(Samples.shared().resolve("made/halo16.slog2"));
    open(bytes);
    return bytes;
  }

  /** The shape and times of each drawable. */
  private List<String> outline() {
    return drawables.stream()
        .map(d -> shape(d) + " " + d.start() + " " + d.end())
        .sorted()
        .toList();
  }

  private Shape shape(Drawable drawable) {
    return overview.categories().get(drawable.category()).shape();
  }

  private void assertWarned(String beginning) {
    assertTrue(
        overview.damage().stream().anyMatch(line -> line.startsWith(beginning)),
        overview.damage()::toString);
  }

  private void open(byte[] bytes) throws IOException {
    try (Trace trace = Samples.open(Files.write(scratch.resolve("trace"), bytes), scratch)) {
      overview = trace.overview();
      drawables = Samples.all(trace, Drawable.class);
    }
  }
}
