package org.rankline.trace.ui.timeline;

import java.util.function.Consumer;
import org.eclipse.jface.resource.FontDescriptor;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.resource.LocalResourceManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.FontData;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ScrollBar;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.Spotlight;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;

/** Puts the newest frame, its margins and the marks on top of it on the screen. */
final class TimelineCanvas {
  private static final float FONT_SCALE = 0.9f;

  private final Canvas canvas;
  private final TraceSession session;
  private final Spotlight spotlight;
  private final FrameFeed frames;
  private final Pointer pointer;
  private int gutter;
  private Rows measured;

  /**
   * Runs {@code framed} whenever a frame has arrived; {@code opened} takes what is double-clicked.
   */
  TimelineCanvas(
      Composite parent,
      TraceSession session,
      Spotlight spotlight,
      Runnable framed,
      Consumer<Details> opened) {
    this.spotlight = spotlight;
    this.session = session;
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND | SWT.V_SCROLL);
    canvas.setData(session);
    FontData font = canvas.getFont().getFontData()[0];
    canvas.setFont(
        new LocalResourceManager(JFaceResources.getResources(), canvas)
            .create(
                FontDescriptor.createFrom(font)
                    .setHeight(Math.round(font.getHeight() * FONT_SCALE))));
    frames =
        new FrameFeed(
            canvas,
            session,
            () -> {
              canvas.redraw();
              framed.run();
            });
    pointer = new Pointer(this, session, opened);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> fit());
    Access.admit(canvas, this::name);
    ScrollBar bar = canvas.getVerticalBar();
    bar.setVisible(false);
    bar.addListener(
        SWT.Selection, event -> session.changeView(view -> view.scrollTo(bar.getSelection())));
    session.listen(canvas, this::changed);
  }

  Canvas control() {
    return canvas;
  }

  /** The request of the frame on the screen if that is of the session's view; otherwise null. */
  DrawFrame currentFrame() {
    FrameFeed.Shown frame = frames.frame();
    return frame != null && frame.view().equals(session.view()) ? frame.request() : null;
  }

  private String name() {
    Details selected = session.selected();
    return selected == null
        ? "Timeline"
        : "Timeline. " + selected.title() + ", " + String.join(", ", selected.facts().values());
  }

  boolean isBundled() {
    return frames.frame() != null && frames.frame().bundled();
  }

  /** A point of the canvas in the viewport's pixels; negative in the margins. */
  Point inView(int x, int y) {
    return new Point(x - gutter, y - Margins.RULER_HEIGHT);
  }

  /** What a zoom by key keeps still: the pointer, or else the selection, or else the middle. */
  double focusX() {
    Viewport view = session.view();
    double x = -1;
    if (pointer.position() != null) {
      x = pointer.position().x;
    } else if (session.selected() != null) {
      Drawable selected = session.selected().drawable();
      x = (view.x(selected.start()) + view.x(selected.end())) / 2;
    }
    return x >= 0 && x <= view.width() ? x : view.width() / 2.0;
  }

  private void changed(TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      frames.clear();
    }
    if (change != TraceSession.Change.SELECTION && session.isOpen()) {
      if (measured != session.view().rows()) {
        fit();
      }
      showScroll(session.view());
      frames.request();
    }
    canvas.redraw();
  }

  private void fit() {
    if (session.isOpen() && measured != session.view().rows()) {
      measured = session.view().rows();
      GC gc = new GC(canvas);
      gutter = Margins.gutter(new GcSurface(gc), measured);
      gc.dispose();
    }
    Rectangle area = canvas.getClientArea();
    session.resize(area.width - gutter, area.height - Margins.RULER_HEIGHT);
  }

  private void showScroll(Viewport view) {
    ScrollBar bar = canvas.getVerticalBar();
    int full = (int) Math.round(view.fullHeight());
    bar.setValues(
        (int) view.scroll(),
        0,
        full,
        view.height(),
        (int) Math.ceil(view.rowHeight()),
        view.height());
    if (bar.getVisible() != full > view.height()) {
      bar.setVisible(full > view.height());
    }
  }

  private void paint(GC gc) {
    Theme theme = SwtColors.theme(canvas);
    session.setTheme(theme);
    GcSurface surface = new GcSurface(gc);
    Rectangle area = canvas.getClientArea();
    surface.fill(0, 0, area.width, area.height, theme.background());
    if (!session.isOpen()) {
      return;
    }
    if (session.hasOnlyTotals()) {
      String text = "This recording has no timeline. The legend has each call's totals.";
      surface.text(
          text, Math.max(0, (area.width - surface.width(text)) / 2), area.height / 2, theme.text());
      return;
    }
    Viewport view = session.view();
    frames.draw(gc, view, gutter, Margins.RULER_HEIGHT);
    Overlay overlay = new Overlay(gc, view, theme, gutter);
    overlay.drawRange(session.selectedRange());
    overlay.outline(session.selected());
    overlay.pointOut(spotlight, session.overview());
    overlay.drawChain(spotlight, session.overview());
    Margins.draw(surface, view, theme, gutter);
    overlay.drawRows(session.selectedTimelines());
    overlay.drawDrop(pointer.drop());
    if (view.rows().size() == 0) {
      surface.text(
          view.rows().leftOut() > 0
              ? "Every row is hidden."
              : "Nothing was recorded in this trace.",
          gutter + 12,
          2 * Margins.RULER_HEIGHT,
          theme.faint());
    }
  }

  /** Draws the facts of what the pointer rests on. It belongs above all else. */
  void paintHoverCard(GC gc) {
    if (session.isOpen() && pointer.hovered() != null) {
      Point at = pointer.position();
      new HoverCard(gc, session.look(), pointer.hovered())
          .draw(at.x + gutter, at.y + Margins.RULER_HEIGHT, canvas.getClientArea());
    }
  }
}
