package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.rankline.trace.ui.SwtColors;

/** Search, Range and Drawables. In halo16, each of 16 ranks writes one checkpoint. */
class SearchTest {
  private OpenTrace trace;

  @BeforeEach
  void open() throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    trace = OpenTrace.open(Ui.testData("traces/halo16.clog2"));
  }

  @AfterEach
  void close() {
    Ui.page().closeAllEditors(false);
  }

  @Test
  void findsHighlightsAndMeasures() {
    Input.key("ctrl+f");
    Ui.waitUntil("the bar", () -> trace.says("Enter finds"));
    Input.type("CHECKP\t\t3-4");
    Input.key("Return");
    Ui.waitUntil("a match", () -> trace.says("checkpoint on rank"));
    int first = trace.session().selected().drawable().timeline();
    Input.key("Return");
    Ui.waitUntil("the other", () -> trace.says("checkpoint on rank " + (7 - first)));
    Input.key("shift+Return");
    Ui.waitUntil("the first", () -> trace.says("checkpoint on rank " + first));
    ImageData screen = trace.screenshot("search");
    assertTrue(isMarked(screen, 7 - first));
    assertFalse(isMarked(screen, 9));

    Input.type("\t1 s");
    Input.key("Return");
    Ui.waitUntil("no match", () -> trace.says("No match in the whole trace"));
    Input.key("BackSpace");
    Ui.waitUntil("the hint", () -> trace.says("'1' is not a duration"));
    Input.type("ms");
    Input.key("Escape");
    Input.key("n");
    Ui.waitUntil("the other again", () -> trace.says("checkpoint on rank " + (7 - first)));

    Input.key("m");
    Ui.waitUntil("the range", () -> trace.says("Selected range: "));
    assertEquals(
        trace.session().selected().drawable().start(), trace.session().selectedRange().from());
    trace.screenshot("range");
    Table profile = table("Exclusive", 3);
    assertEquals(
        List.of("checkpoint", "16"),
        List.of(profile.getItem(0).getText(0), profile.getItem(0).getText(1)));
    Control chart = profile.getParent().getChildren()[1];
    Input.click(chart, new Point(chart.getSize().x - 25, 80));
    assertEquals("{15}", trace.session().selectedTimelines().toString());
    profile.setFocus();
    Input.key("Tab");
    Input.key("Left");
    Input.key("Return");
    assertEquals("{14}", trace.session().selectedTimelines().toString());
    Input.key("shift+Tab");
    assertTrue(profile.isFocusControl());
  }

  @Test
  void selectsRowsAndARangeByKeys() {
    Input.key("ctrl+Down");
    Input.key("ctrl+Down");
    Input.key("shift+Down");
    assertEquals("{1, 2}", trace.session().selectedTimelines().toString());
    Input.key("v");
    assertEquals(trace.session().view().range(), trace.session().selectedRange());
    Input.key("Tab");
    assertFalse(trace.canvas().isFocusControl());
  }

  @Test
  void theTableAndTheTimelineFollowEachOther() {
    Input.key("t");
    Ui.waitUntil("3008 states, 32 events, 768 arrows", () -> trace.says("3,808 drawables"));
    Table table = table("Details", 5);
    Input.click(trace.canvas(), trace.at(5, 0.54, 0.75));
    Ui.waitUntil(
        "the row",
        () ->
            table.getSelectionCount() == 1
                && table.getSelection()[0].getText(0).equals("checkpoint"));
    assertEquals("rank 5", table.getSelection()[0].getText(1));
    trace.screenshot("drawables");

    Input.click(table, new Point(40, table.getItemHeight() / 2));
    Input.key("End");
    Ui.waitUntil("the last", () -> trace.session().selected().title().equals("MPE_Comm_finalize"));
    assertEquals(1_111_699_263, trace.session().selected().drawable().start());
    assertTrue(trace.says("3,808 drawables"));
  }

  private boolean isMarked(ImageData screen, int rank) {
    Point top =
        trace.shell().getDisplay().map(trace.canvas(), trace.shell(), trace.at(rank, 0.54, 0));
    return IntStream.range(top.y, top.y + (int) trace.session().view().rowHeight())
        .anyMatch(y -> SwtColors.of(screen.palette.getRGB(screen.getPixel(top.x, y))) == 0xffe600);
  }

  private Table table(String title, int column) {
    return Ui.findAll(trace.shell(), Table.class).stream()
        .filter(table -> table.isVisible() && table.getColumnCount() > column)
        .filter(table -> table.getColumn(column).getText().equals(title))
        .findFirst()
        .orElseThrow();
  }
}
