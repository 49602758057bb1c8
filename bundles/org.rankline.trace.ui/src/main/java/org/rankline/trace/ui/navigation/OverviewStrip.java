package org.rankline.trace.ui.navigation;

import java.util.function.Consumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.chart.ActivityChart;
import org.rankline.trace.service.TimelineRequest.SumActivity;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.ScreenImages;
import org.rankline.trace.ui.SwtColors;
import org.rankline.trace.ui.TraceSession;

/** The whole run in a strip, with the timeline's window on it to drag and resize. */
final class OverviewStrip {
  private static final int HEIGHT = 40;
  private static final int GRIP = 5;
  private static final int LEAST_DRAG = 3;
  private static final int VEIL = 150;
  private static final double WHEEL_ZOOM = 1.3;

  private enum Part {
    START,
    END,
    WINDOW,
    OUTSIDE
  }

  private final Canvas canvas;
  private final TraceSession session;
  private final BackgroundRunner runner;
  private ActivityChart activity;
  private Image image;

  /** What the button went down on, where, and the window at that moment; null while it is up. */
  private Part held;

  private int pressedX;
  private TimeRange pressedRange;
  private boolean dragged;

  OverviewStrip(Control timeline, TraceSession session) {
    this.session = session;
    canvas =
        new Canvas(timeline.getParent(), SWT.DOUBLE_BUFFERED | SWT.NO_BACKGROUND | SWT.NO_FOCUS);
    canvas.moveAbove(timeline);
    GridDataFactory.fillDefaults().grab(true, false).hint(SWT.DEFAULT, HEIGHT).applyTo(canvas);
    canvas.setToolTipText("The whole run. Drag the window or its edges, or click to go there.");
    Access.name(canvas, () -> "Overview of the whole run");
    runner = BackgroundRunner.quick("Drawing the overview", canvas);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(SWT.Resize, event -> dropImage());
    canvas.addListener(SWT.Dispose, event -> dropImage());
    canvas.addListener(SWT.MouseDown, event -> timeline.setFocus());
    on(SWT.MouseDown, this::press);
    on(SWT.MouseMove, this::move);
    on(SWT.MouseUp, this::release);
    on(
        SWT.MouseVerticalWheel,
        event ->
            session.changeView(
                view ->
                    view.zoom(
                        Math.pow(WHEEL_ZOOM, Integer.signum(event.count)),
                        view.width() / 2.0,
                        session.bounds())));
    session.listen(canvas, this::changed);
  }

  Canvas control() {
    return canvas;
  }

  /** The whole run over the strip's width. */
  Viewport scale() {
    return new Viewport(
        session.bounds(), Math.max(1, canvas.getSize().x), HEIGHT, session.view().rows(), 1, 0);
  }

  private void on(int type, Consumer<Event> handler) {
    canvas.addListener(
        type,
        event -> {
          if (session.isOpen()) {
            handler.accept(event);
          }
        });
  }

  private void changed(TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      activity = null;
      runner.ask(
          session,
          new SumActivity(),
          answer -> {
            activity = answer;
            canvas.redraw();
          });
    }
    if (change == TraceSession.Change.TRACE || change == TraceSession.Change.LOOK) {
      dropImage();
    }
    canvas.redraw();
  }

  private void dropImage() {
    if (image != null) {
      image.dispose();
      image = null;
    }
  }

  /** A narrow window is gripped by its middle, and resized from just outside. */
  private Part partAt(int x) {
    int left = scale().column(session.view().range().from());
    int right = scale().column(session.view().range().to());
    int inset = right - left > 3 * GRIP ? GRIP : -GRIP;
    if (x < left + inset - 2 * GRIP || x > right - inset + 2 * GRIP) {
      return Part.OUTSIDE;
    }
    if (x < left + inset) {
      return Part.START;
    }
    if (x > right - inset) {
      return Part.END;
    }
    return session.view().range().equals(session.bounds()) ? Part.OUTSIDE : Part.WINDOW;
  }

  private void press(Event event) {
    if (event.button == 1) {
      held = partAt(event.x);
      pressedX = event.x;
      pressedRange = session.view().range();
      dragged = false;
    }
  }

  private void move(Event event) {
    if (held == null) {
      int cursor =
          switch (partAt(event.x)) {
            case WINDOW -> SWT.CURSOR_HAND;
            case OUTSIDE -> SWT.CURSOR_CROSS;
            default -> SWT.CURSOR_SIZEWE;
          };
      canvas.setCursor(canvas.getDisplay().getSystemCursor(cursor));
      return;
    }
    dragged |= Math.abs(event.x - pressedX) >= LEAST_DRAG;
    if (dragged) {
      long pressed = scale().time(pressedX);
      long moved = scale().time(event.x) - pressed;
      switch (held) {
        case START -> showBetween(pressedRange.from() + moved, pressedRange.to());
        case END -> showBetween(pressedRange.from(), pressedRange.to() + moved);
        case WINDOW -> show(pressedRange.from() + moved, pressedRange.length());
        default -> showBetween(pressed, pressed + moved);
      }
    }
  }

  private void release(Event event) {
    if (held != null && !dragged) {
      show(scale().time(event.x) - pressedRange.length() / 2, pressedRange.length());
    }
    held = null;
  }

  private void showBetween(long one, long other) {
    long from = Math.max(session.bounds().from(), Math.min(one, other));
    show(from, Math.min(session.bounds().to(), Math.max(one, other)) - from);
  }

  private void show(long from, long length) {
    session.changeView(view -> view.show(from, length, session.bounds()));
  }

  private void paint(GC gc) {
    gc.setBackground(canvas.getParent().getBackground());
    gc.fillRectangle(canvas.getClientArea());
    if (!session.isOpen()) {
      return;
    }
    Viewport scale = scale();
    int width = scale.width();
    if (image == null && activity != null) {
      int dense = ScreenImages.scale(canvas);
      int[] pixels = activity.paint(session.look(), width * dense, HEIGHT * dense);
      image =
          ScreenImages.image(canvas.getDisplay(), ScreenImages.data(pixels, width * dense), dense);
    }
    if (image != null) {
      gc.drawImage(image, 0, 0);
    }
    Theme theme = session.look().theme();
    int left = Math.max(0, Math.min(width - 4, scale.column(session.view().range().from())));
    int right = Math.min(width, Math.max(left + 4, scale.column(session.view().range().to())));
    gc.setBackground(SwtColors.of(theme.background()));
    gc.setAlpha(VEIL);
    gc.fillRectangle(0, 0, left, HEIGHT);
    gc.fillRectangle(right, 0, width - right, HEIGHT);
    gc.setAlpha(255);
    gc.setBackground(SwtColors.of(theme.text()));
    gc.fillRectangle(left, 0, right - left, 1);
    gc.fillRectangle(left, HEIGHT - 1, right - left, 1);
    for (int edge : new int[] {left, right - 1}) {
      gc.fillRectangle(edge, 0, 1, HEIGHT);
      gc.fillRoundRectangle(edge - 2, HEIGHT / 4, GRIP, HEIGHT / 2, 4, 4);
    }
  }
}
