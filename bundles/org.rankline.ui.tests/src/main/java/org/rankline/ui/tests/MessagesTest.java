package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.IViewPart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.service.SearchRequest.FindMessage;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.view.RowArrangement;
import org.rankline.trace.service.view.Scope;

/**
 * The Messages view. In each of halo16's 12 steps, a rank of a 4 x 4 torus sends 2,048 bytes to
 * either side and 4,096 up and down.
 */
class MessagesTest {
  private static final String BENCHMARK = "messages.benchmark";

  private final IEclipsePreferences memory =
      InstanceScope.INSTANCE.getNode("org.rankline.trace.ui");
  private OpenTrace trace;
  private IViewPart view;

  private void open(String name) throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    trace = OpenTrace.open(Ui.testData("traces/" + name));
    view = Ui.page().showView("org.rankline.trace.ui.messages");
    await("From rank 0 to rank 0");
  }

  @AfterEach
  void close() {
    memory.remove(BENCHMARK);
    trace.session().setArrangement(RowArrangement.DEFAULT);
    trace.session().changeView(old -> old.withRange(trace.session().bounds()));
    Ui.page().hideView(view);
    Ui.page().closeAllEditors(false);
  }

  private void await(String text) {
    Ui.waitUntil(text, () -> trace.says(text));
  }

  private Canvas chart(String name) {
    return Ui.findAll(trace.shell(), Canvas.class).stream()
        .filter(canvas -> name.equals(canvas.getData()))
        .findFirst()
        .orElseThrow();
  }

  /** The arrows that the timeline draws, each as sender, receiver and size. */
  private List<String> arrows() {
    ArrowFilter filter = trace.session().arrangement().arrows();
    return arrowsIn(TimeRange.ALL)
        .filter(
            arrow ->
                filter.passes(arrow.timeline(), arrow.target(), arrow.tag())
                    && filter.passesSize(arrow.bytes()))
        .map(arrow -> arrow.timeline() + ">" + arrow.target() + ":" + arrow.bytes())
        .toList();
  }

  private Stream<Drawable.Arrow> arrowsIn(TimeRange range) {
    return trace.ask(new ListDrawables(Scope.of(range), 0, Integer.MAX_VALUE)).stream()
        .filter(Drawable.Arrow.class::isInstance)
        .map(Drawable.Arrow.class::cast);
  }

  @Test
  void goesFromCellToItsArrowsAndBack() throws CoreException {
    open("halo16.clog2");
    assertTrue(trace.says("Whole trace: 768 messages, 2.25 MiB"));
    // The first cell, which is empty.
    Input.click(chart("Communication matrix"), new Point(70, 43));
    // No rank sends before it has computed.
    TimeRange bounds = trace.session().bounds();
    trace.session().changeView(old -> old.show(bounds.from(), 1000, bounds));
    Input.key("Down");
    Input.key("Return");
    OpenTrace.settle();
    assertTrue(arrowsIn(trace.session().view().range()).anyMatch(arrow -> arrow.timeline() == 1));
    assertEquals(Collections.nCopies(12, "1>0:2048"), arrows());
    assertTrue(trace.says("From rank 1 to rank 0: 12 messages, 24 KiB"));
    assertTrue(trace.says("Showing only messages from rank 1 to rank 0."));
    Input.key("Escape");
    assertEquals(768, arrows().size());

    Input.key("Tab");
    Input.key("Right");
    Input.key("Return");
    assertEquals(384, arrows().size());
    assertTrue(arrows().stream().allMatch(arrow -> arrow.endsWith(":4096")));

    trace.session().selectRange(new TimeRange(-10, -5));
    await("no point-to-point messages");
  }

  /** In assorted.c, 2 sends 8 bytes to 0 and broadcasts 4 in their half of the world. */
  @Test
  void cutsMessagesAndCollectivesByCommunicator() throws CoreException {
    open("../recorder/assorted-v3.rankline");
    assertTrue(trace.says("8 messages, 55 B"));
    assertTrue(trace.says("12 collective calls, 48 B"));
    OpenTrace.settle();
    Combo choice =
        Ui.findAll(trace.shell(), Combo.class).stream()
            .filter(combo -> combo.indexOf("MPI_COMM_WORLD") >= 0)
            .findFirst()
            .orElseThrow();
    String half =
        Stream.of(choice.getItems())
            .filter(name -> name.endsWith("(ranks 0, 2)"))
            .findFirst()
            .orElseThrow();
    choice.select(choice.indexOf(half));
    choice.notifyListeners(SWT.Selection, new Event());
    await("1 message, 8 B");
    OpenTrace.settle();
    Table table = Ui.findAll(chart("Communication matrix").getParent(), Table.class).get(0);
    assertEquals(1, table.getItemCount());
    assertEquals(
        List.of("MPI_Bcast", "2", "8 B", half),
        IntStream.range(0, 4).mapToObj(table.getItem(0)::getText).toList());

    chart("Communication matrix").setFocus();
    Input.key("Down");
    Input.key("Return");
    await("Showing only messages from rank 2 to rank 0, on " + half);
    ArrowFilter onHalf = ArrowFilter.NONE.on(trace.session().arrangement().arrows().communicator());
    Drawable.Arrow arrow = trace.ask(new FindMessage(onHalf, TimeRange.ALL)).orElseThrow();
    assertEquals(10, arrow.tag());
    assertEquals(
        half,
        trace
            .ask(new DetailsOf(arrow, trace.session().lookSettings()))
            .facts()
            .get("Communicator"));
  }

  @Test
  void showsNoRateOnRepairedClocks() throws CoreException {
    open("backward.clog2");
    trace.session().showRepaired(true);
    await("Durations and rates of messages were not computed");
    assertFalse(trace.says("B/s"));
    Drawable.Arrow arrow = arrowsIn(TimeRange.ALL).findFirst().orElseThrow();
    String duration =
        trace.ask(new DetailsOf(arrow, trace.session().lookSettings())).facts().get("Duration");
    assertFalse(duration.matches(".*\\d.*"), duration);
    trace.session().showRepaired(false);
    await("B/s");
  }

  @Test
  void holdsMessagesAgainstPingPong(@TempDir Path folder) throws CoreException, IOException {
    // Round trips of 4 and 10 us: 2,048 bytes take 3 us one way.
    String result =
        """
        {"reports": [{"title": "Ping-pong", "pes": 2, "iterations": 1, "cases": 3, "rows": [
          {"bytes": 1024, "bytesMoved": 1024, "seconds": [[4e-6, 4e-6, 1], [4e-6, 4e-6, 1]]},
          {"bytes": 4096, "bytesMoved": 4096, "seconds": [[1e-5, 1e-5, 1], [1e-5, 1e-5, 1]]}]}]}
        """;
    memory.put(BENCHMARK, Files.writeString(folder.resolve("lan.json"), result).toString());
    open("halo16.clog2");
    await("median one-way ping-pong time in lan.json");
    chart("Message sizes").setFocus();
    await("of the 683 MB/s that the network can give");
  }

  @Test
  void saysWhatFormatAndBenchmarkLack() throws CoreException {
    memory.put(BENCHMARK, Ui.testData("report/stream.json").toString());
    open("slog1-arguments.slog");
    await("stream.json: has no ping-pong");
    assertTrue(trace.says("the file gives its messages no sizes"));
    assertFalse(chart("Message sizes").isVisible());
  }
}
