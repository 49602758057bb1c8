package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.RowArrangement;

/** Arranging rows, and filtering and following messages, by mouse and keys. */
class RowsTest {
  private OpenTrace trace;

  private void open(String name) throws CoreException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    trace = OpenTrace.open(Ui.testData("traces/" + name));
  }

  @AfterEach
  void close() {
    trace.session().setArrangement(RowArrangement.DEFAULT);
    trace.session().changeView(view -> view.readableRows().withRange(trace.session().bounds()));
    Ui.page().closeAllEditors(false);
  }

  private Viewport view() {
    return trace.session().view();
  }

  private List<String> names() {
    Rows rows = view().rows();
    return IntStream.range(0, rows.size()).mapToObj(row -> rows.get(row).label()).toList();
  }

  private void assertBeginsWith(int... ranks) {
    assertEquals(
        IntStream.of(ranks).mapToObj(rank -> "rank " + rank).toList(),
        names().subList(0, ranks.length));
  }

  private Point name(int timeline, double down) {
    return new Point(20, trace.at(timeline, 0, down).y);
  }

  private void inDialog(String key, String title, Consumer<Shell> typing) {
    Ui.inDialog(
        () -> Input.key(key),
        title,
        shell -> {
          // Without a window manager, a dialog that is not yet mapped cannot take the keyboard.
          Ui.waitUntil(
              "the dialog's focus",
              () -> {
                Input.focus(shell);
                Control focus = shell.getDisplay().getFocusControl();
                return focus != null && focus.getShell() == shell;
              });
          typing.accept(shell);
          shell.getDefaultButton().notifyListeners(SWT.Selection, null);
          return null;
        });
    trace.shown();
  }

  @Test
  void movesHidesPinsAndResizesRows() throws CoreException {
    open("halo16.clog2");
    Input.drag(trace.canvas(), name(5, 0.5), name(1, 0.1));
    assertBeginsWith(0, 5, 1, 2, 3, 4, 6);
    Input.key("alt+Up");
    assertBeginsWith(5, 0, 1);
    Input.key("alt+Down");
    assertBeginsWith(0, 5, 1);
    Input.key("h");
    assertBeginsWith(0, 1, 2, 3, 4, 6);
    assertTrue(trace.says("Showing 15 of 16 rows"));

    Input.click(trace.canvas(), name(9, 0.5));
    Input.key("p");
    double height = view().rowHeight();
    Input.key("shift+equal");
    assertTrue(view().rowHeight() > height);
    Input.key("shift+minus");
    assertEquals(height, view().rowHeight(), 0.01);
    Input.holding("ctrl", () -> Input.wheel(3));
    Input.key("Next");
    assertEquals(0, view().band(9).top());
    assertTrue(view().band(15).bottom() <= view().height());
    trace.screenshot("rows-pinned");

    Input.key("r");
    assertEquals(view().height(), view().fullHeight(), 0.01);
    Input.key("shift+h");
    assertBeginsWith(9, 0, 5, 1);
    assertFalse(trace.says("of 16 rows"));
    Input.key("shift+r");
    assertBeginsWith(0, 1, 2, 3, 4, 5);
  }

  @Test
  void filtersRowsAndMessagesAndFollowsOne() throws CoreException {
    open("halo16.clog2");
    inDialog(
        "f",
        "Filter Rows",
        shell -> {
          Input.type("9-3");
          assertFalse(shell.getDefaultButton().isEnabled());
          Input.key("ctrl+a");
          Input.type("0-3,8");
        });
    assertEquals(List.of("rank 0", "rank 1", "rank 2", "rank 3", "rank 8"), names());
    inDialog(
        "shift+f",
        "Filter Messages",
        shell -> {
          Input.type("1");
          Input.key("alt+t");
          Input.type("x");
          Ui.screenshot(shell, "rows-message-dialog");
          assertFalse(shell.getDefaultButton().isEnabled());
          Input.key("BackSpace");
          Input.key("alt+s");
          Input.type("1k");
        });
    assertTrue(trace.says("messages from or to rank 1, of at least 1,024 bytes"));
    trace.screenshot("rows-filtered");
    Input.key("shift+o");
    assertEquals(ArrowFilter.NONE, trace.session().arrangement().arrows());

    Drawable arrow = new Drawable.Arrow(0, 0, 200_000_000, 12, 400_000_000, 1, 8, "");
    trace
        .session()
        .changeView(view -> view.show(195_000_000, 10_000_000, trace.session().bounds()));
    trace
        .session()
        .select(Details.of(arrow, trace.session().overview(), trace.session().look(), false));
    Input.key("o");
    assertEquals(400_000_000, view().time(view().width() / 2.0));
    assertTrue(names().contains("rank 12"));
    Input.key("o");
    assertEquals(200_000_000, view().time(view().width() / 2.0));

    Input.key("h");
    assertBeginsWith(1, 2);
    trace.session().reveal(trace.session().selected());
    assertBeginsWith(0, 1);
  }

  @Test
  void foldsThreads() throws CoreException {
    open("threads.clog2");
    Input.key("e");
    assertEquals(List.of("rank 0", "rank 1"), names());
    trace.screenshot("rows-folded");
    Input.key("e");
    assertEquals(8, names().size());
  }

  @Test
  void switchesToTheCommunicators() throws CoreException {
    open("subcomms.clog2");
    Input.key("shift+e");
    assertTrue(names().stream().anyMatch(name -> name.startsWith("comm ")), names().toString());
    trace.screenshot("rows-communicators");
    Input.key("shift+e");
    assertEquals(6, names().size());

    Input.move(trace.canvas(), name(2, 0.5));
    List.of("Menu", "r", "v", "Down", "Return").forEach(Input::key);
    Ui.waitUntil("the map from the menu", 5, () -> trace.session().arrangement().map() == 0);
  }
}
