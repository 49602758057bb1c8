package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.ide.IDE;
import org.rankline.core.Progress;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.Request;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;

/** A trace editor in the test's workbench, seen from outside. */
record OpenTrace(IEditorPart editor, TraceSession session) {
  /** Opens a file that lies outside the workspace, and does not wait for it. */
  static OpenTrace begin(Path file) throws CoreException {
    return of(IDE.openEditorOnFileStore(Ui.page(), EFS.getStore(file.toUri())));
  }

  /** Opens such a file and waits for its picture. */
  static OpenTrace open(Path file) throws CoreException {
    return begin(file).shown();
  }

  static OpenTrace of(IEditorPart editor) {
    assertEquals("org.rankline.trace.ui.editor", editor.getSite().getId());
    return new OpenTrace(editor, editor.getAdapter(TraceSession.class));
  }

  /** Waits for the trace and its picture, with the keyboard on the timeline. */
  OpenTrace shown() {
    Ui.waitUntil("the trace", session::isOpen);
    Input.focus(shell());
    Ui.page().activate(editor);
    editor.setFocus();
    settle();
    return this;
  }

  /** Waits until every question to a trace has been answered. */
  static void settle() {
    for (int round = 0; round < 2; round++) {
      Ui.waitUntil(
          "the queries", () -> Job.getJobManager().find(BackgroundRunner.class).length == 0);
      Ui.dispatchPending();
    }
  }

  /** Asks the editor's trace, on the test's own thread. */
  <A> A ask(Request<A> request) {
    try {
      return session.trace().ask(request, Progress.NONE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Shell shell() {
    return Ui.page().getWorkbenchWindow().getShell();
  }

  /** Clicks the tab of this title, and returns its page once that shows. */
  Control turnTo(String title) {
    CTabItem tab =
        Ui.findAll(shell(), CTabFolder.class).stream()
            .flatMap(tabs -> Stream.of(tabs.getItems()))
            .filter(item -> item.getText().equals(title))
            .findFirst()
            .orElseThrow();
    Input.click(tab.getParent(), new Point(tab.getBounds().x + 12, tab.getBounds().y + 10));
    Ui.waitUntil(title, tab.getControl()::isVisible);
    return tab.getControl();
  }

  Canvas canvas() {
    return Ui.findAll(shell(), Canvas.class).stream()
        .filter(found -> found.isVisible() && found.getData() == session)
        .findFirst()
        .orElseThrow();
  }

  /** The canvas's point for a time, in the row of a timeline, this far down it from 0 to 1. */
  Point at(int timeline, double seconds, double down) {
    Viewport view = session.view();
    Band band = view.band(timeline);
    int gutter = canvas().getClientArea().width - view.width();
    int y = (int) (band.top() + down * (band.bottom() - band.top()));
    return new Point(gutter + (int) view.x(Times.nanos(seconds)), Margins.RULER_HEIGHT + y);
  }

  /** The colour that most of the screen's pixels near a point of the canvas have. */
  int colorNear(ImageData screenshot, Point at) {
    Point corner = shell().getDisplay().map(canvas(), shell(), at);
    Map<Integer, Integer> counts = new HashMap<>();
    for (int x = corner.x - 3; x <= corner.x + 3; x++) {
      for (int y = corner.y - 2; y <= corner.y + 2; y++) {
        counts.merge(
            SwtColors.of(screenshot.palette.getRGB(screenshot.getPixel(x, y))), 1, Integer::sum);
      }
    }
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }

  ImageData screenshot(String name) {
    settle();
    return Ui.screenshot(shell(), name);
  }

  /** Whether a visible label of the window has this text in it. */
  boolean says(String text) {
    return Ui.findAll(shell(), Label.class).stream()
        .anyMatch(label -> label.isVisible() && label.getText().contains(text));
  }
}
