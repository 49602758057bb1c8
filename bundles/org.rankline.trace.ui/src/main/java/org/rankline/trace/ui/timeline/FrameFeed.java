package org.rankline.trace.ui.timeline;

import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.widgets.Control;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Frame;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.ui.GcSurface;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.ScreenImages;
import org.rankline.trace.ui.TraceSession;

/** Keeps an image of the newest frame, and stretches it over a viewport whose own is on its way. */
final class FrameFeed {

  private final Control canvas;
  private final TraceSession session;
  private final Runnable arrived;
  private final Inquiry inquiry;
  private Frame frame;
  private Image image;

  /** The last frame's pixels, which only the inquiry's job touches. */
  private int[] spare;

  private record Rendered(Frame frame, ImageData data, int scale) {}

  FrameFeed(Control canvas, TraceSession session, Runnable arrived) {
    this.canvas = canvas;
    this.session = session;
    this.arrived = arrived;
    inquiry = new Inquiry("Drawing the timeline", canvas);
    canvas.addDisposeListener(event -> clear());
  }

  /** The frame on the screen, or null. Its pixels may have been used again. */
  Frame frame() {
    return frame;
  }

  /** Asks for a frame of the session's view. */
  void request() {
    Viewport view = session.view();
    Look look = session.look();
    int scale = ScreenImages.scale(canvas);
    inquiry.ask(
        session, (query, progress) -> render(query, view, look, scale, progress), this::adopt);
  }

  private Rendered render(Query query, Viewport view, Look look, int scale, Progress progress) {
    Frame rendered = Frame.render(query, view, look, scale, spare, progress);
    spare = rendered.pixels();
    return new Rendered(rendered, ScreenImages.data(spare, view.width() * scale), scale);
  }

  private void adopt(Rendered rendered) {
    clear();
    frame = rendered.frame;
    image = ScreenImages.image(canvas.getDisplay(), rendered.data, rendered.scale);
    GC gc = new GC(image);
    gc.setFont(canvas.getFont());
    frame.labels().draw(new GcSurface(gc));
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
    double scale = view.rowHeight() / old.rowHeight();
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
