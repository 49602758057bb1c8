package org.rankline.trace.ui.timeline;

import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.view.FrameImage;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.ScreenImages;
import org.rankline.trace.ui.TraceSession;

/** Keeps an image of the newest frame, and stretches it over a viewport whose own is on its way. */
final class FrameFeed {

  private final Control canvas;
  private final TraceSession session;
  private final Runnable arrived;
  private final BackgroundRunner runner;
  private Shown frame;
  private Image image;

  /** A view, what was asked for to draw it, and whether its messages are bundled. */
  record Shown(Viewport view, DrawFrame request, boolean bundled) {}

  FrameFeed(Control canvas, TraceSession session, Runnable arrived) {
    this.canvas = canvas;
    this.session = session;
    this.arrived = arrived;
    runner = BackgroundRunner.quick("Drawing the timeline", canvas);
    canvas.addDisposeListener(event -> clear());
  }

  /** The frame on the screen, or null. */
  Shown frame() {
    return frame;
  }

  /** Asks for a frame of the session's view. */
  void request() {
    Viewport view = session.view();
    DrawFrame request =
        new DrawFrame(session.viewSettings(), session.lookSettings(), ScreenImages.scale(canvas));
    runner.ask(session, request, drawn -> adopt(view, request, drawn));
  }

  private void adopt(Viewport view, DrawFrame request, FrameImage drawn) {
    clear();
    frame = new Shown(view, request, drawn.bundled());
    image =
        ScreenImages.image(
            canvas.getDisplay(), ScreenImages.data(drawn.pixels(), drawn.width()), request.scale());
    GC gc = new GC(image);
    gc.setFont(canvas.getFont());
    Labels.draw(drawn.labels(), new GcSurface(gc));
    gc.dispose();
    arrived.run();
  }

  void clear() {
    if (image != null) {
      image.dispose();
    }
    image = null;
    frame = null;
  }

  /** Draws the part of the image that lies in the view, whose corner is at this point. */
  void draw(GC gc, Viewport view, int x, int y) {
    if (frame == null) {
      return;
    }
    Viewport old = frame.view();
    int left = Math.max(0, Math.min(old.width(), old.column(view.range().from())));
    int right = Math.max(0, Math.min(old.width(), old.column(view.range().to())));
    int from = view.column(Math.max(old.range().from(), view.range().from()));
    int to = view.column(Math.min(old.range().to(), view.range().to()));
    // Subrows keep their height, so a picture with some cannot be stretched.
    boolean even = old.rows().subrows().height() == 0 && view.rows().subrows().height() == 0;
    double scale = even ? view.rowHeight() / old.rowHeight() : 1;
    int edge = (int) Math.round(old.pinnedHeight());
    // The rows that scroll, then the pinned ones over them.
    for (boolean pinned : new boolean[] {false, true}) {
      int first = pinned ? 0 : edge;
      int lines = pinned ? edge : old.height() - edge;
      int top = pinned ? 0 : (int) Math.round((edge + old.shift()) * scale - view.shift());
      int height = (int) Math.round(lines * scale);
      if (left < right && from < to && height > 0) {
        gc.drawImage(image, left, first, right - left, lines, x + from, y + top, to - from, height);
      }
    }
  }
}
