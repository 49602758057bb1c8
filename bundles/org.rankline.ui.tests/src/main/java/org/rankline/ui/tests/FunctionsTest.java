package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.ui.TraceSession;

/** Functions, stacks and counters in the editor and the legend, on a {@link SampledRun}. */
class FunctionsTest {
  private static final String LEGEND = "org.rankline.trace.ui.legend";

  @TempDir Path folder;

  @AfterEach
  void close() {
    Ui.page().closeAllEditors(false);
    Ui.page().hideView(Ui.page().findView(LEGEND));
  }

  @Test
  void fromTheTimelineToTheSource() throws CoreException, IOException {
    Ui.page().getWorkbenchWindow().getShell().setBounds(0, 0, 1600, 1000);
    Ui.page().showView(LEGEND);
    Path source = Files.writeString(folder.resolve("app.c"), "main\nsolve\nbarrier\n");
    OpenTrace trace =
        OpenTrace.open(
            Files.writeString(folder.resolve("run"), ToyFormat.MAGIC + ToyFormat.SAMPLED + source));
    TraceSession session = trace.session();

    Input.click(trace.canvas(), new Point(10, trace.at(0, 0, 0.5).y));
    assertEquals(List.of("stack", "Resident memory"), subrows(session));
    Input.key("shift+u");
    assertEquals(List.of("stack", "Resident memory", "Resident memory"), subrows(session));
    OpenTrace.settle();
    Input.move(trace.canvas(), trace.at(1, 0.1, 0.5));
    ImageData screen = trace.screenshot("functions");
    int solve = session.look().functionColor("solve");
    assertEquals(solve, trace.colorNear(screen, trace.at(0, 0.7, 0.5)));
    Input.key("u");
    assertEquals(List.of("Resident memory", "Resident memory"), subrows(session));

    check(trace, "solve", false);
    assertNotEquals(
        solve, trace.colorNear(trace.screenshot("functions-hidden"), trace.at(0, 0.7, 0.5)));
    check(trace, "solve", true);

    session.findCode(CodeFilter.ofLine(source.toString(), 3));
    Ui.waitUntil("the line's first call", () -> session.selected() != null);
    assertEquals(1, session.selected().drawable().timeline());
    trace.screenshot("functions-found");

    Input.doubleClick(trace.canvas(), trace.at(0, 0.7, 0.5));
    Ui.waitUntil(
        "the source's second line",
        () -> Ui.page().getSelection() instanceof ITextSelection text && text.getStartLine() == 1);
    assertEquals("app.c", Ui.page().getActiveEditor().getEditorInput().getName());
    Ui.page().closeEditor(Ui.page().getActiveEditor(), false);
    Ui.dispatchPending();
  }

  private static List<String> subrows(TraceSession session) {
    return session.view().subrows().stream().map(Subrow::label).toList();
  }

  private static void check(OpenTrace trace, String name, boolean checked) {
    TableItem item =
        Ui.findAll(trace.shell(), Table.class).stream()
            .flatMap(table -> Arrays.stream(table.getItems()))
            .filter(found -> found.getText().equals(name))
            .findFirst()
            .orElseThrow();
    item.setChecked(checked);
    Event event = new Event();
    event.item = item;
    event.detail = SWT.CHECK;
    item.getParent().notifyListeners(SWT.Selection, event);
  }
}
