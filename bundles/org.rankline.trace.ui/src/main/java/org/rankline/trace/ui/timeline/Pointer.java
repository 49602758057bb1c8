package org.rankline.trace.ui.timeline;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.TimelineRequest.DetailsAt;
import org.rankline.trace.service.TimelineRequest.DrawFrame;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.rows.UnfoldCommands;

/** What the mouse does on the timeline. Positions are in the viewport's pixels. */
final class Pointer {
  private static final double WHEEL_ZOOM = 1.3;
  private static final double WHEEL_PAN = 0.1;
  private static final int LEAST_DRAG = 4;

  private final TimelineCanvas canvas;
  private final TraceSession session;
  private final BackgroundRunner hover;
  private final BackgroundRunner click;
  private final NameGestures names;
  private final Consumer<Details> opened;
  private Point position;
  private Details hovered;

  /** Where the button went down, and the view at that moment; null while it is up. */
  private Point pressed;

  private Viewport pressedView;
  private boolean marking;
  private boolean dragged;
  private boolean doubled;

  /** {@code opened} takes what is double-clicked. */
  Pointer(TimelineCanvas canvas, TraceSession session, Consumer<Details> opened) {
    this.opened = opened;
    this.canvas = canvas;
    this.session = session;
    names = new NameGestures(session);
    Control control = canvas.control();
    hover = BackgroundRunner.quick("Finding what is under the pointer", control);
    click = BackgroundRunner.quick("Finding what was clicked", control);
    on(SWT.MouseDown, this::press);
    on(SWT.MouseEnter, this::move);
    on(SWT.MouseMove, this::move);
    on(SWT.MouseUp, this::release);
    on(SWT.MouseVerticalWheel, this::turnWheel);
    on(SWT.MouseHorizontalWheel, (event, at) -> pan(event.count));
    on(
        SWT.MouseExit,
        (event, at) -> {
          position = null;
          endHover();
        });
    session.listen(control, change -> endHover());
  }

  private void on(int type, BiConsumer<Event, Point> handler) {
    canvas
        .control()
        .addListener(
            type,
            event -> {
              if (session.isOpen()) {
                handler.accept(event, canvas.inView(event.x, event.y));
              }
            });
  }

  /** Null while the pointer is outside the canvas. */
  Point position() {
    return position;
  }

  /** What the pointer rests on, or null. */
  Details hovered() {
    return hovered;
  }

  /** The row before which dragged rows would land, or -1. */
  int drop() {
    return names.drop();
  }

  private void press(Event event, Point at) {
    canvas.control().setFocus();
    int twistie = at.x < 0 ? Margins.twistieAt(session.view(), event.x, at.y) : -1;
    if (event.button == 1 && twistie >= 0) {
      UnfoldCommands.toggle(session, IntStream.of(twistie));
    } else if (event.button == 3 && at.x >= 0 && at.y >= 0) {
      // The menu's commands go to the selection, and the user means what was clicked.
      if (hovered != null) {
        session.select(hovered);
      }
    } else if (event.button != 2 && at.x < 0 && at.y >= 0) {
      names.press(event.button, at.y, event.stateMask);
    } else if (event.button == 1 || event.button == 2) {
      pressed = at;
      pressedView = session.view();
      marking = event.button == 1 && (at.y < 0 || (event.stateMask & SWT.SHIFT) != 0);
      dragged = false;
      doubled = event.count == 2;
    }
  }

  private void move(Event event, Point at) {
    position = at;
    if (names.isHolding()) {
      names.drag(at.y);
      canvas.control().redraw();
      return;
    }
    if (pressed == null) {
      pick(
          hover,
          at,
          found -> {
            hovered = found;
            canvas.control().redraw();
          });
      return;
    }
    dragged |= Math.abs(at.x - pressed.x) + Math.abs(at.y - pressed.y) >= LEAST_DRAG;
    if (dragged && marking) {
      long one = pressedView.time(Math.max(0, pressed.x));
      long other = session.view().time(Math.max(0, Math.min(session.view().width(), at.x)));
      session.selectRange(new TimeRange(Math.min(one, other), Math.max(one, other)));
    } else if (dragged) {
      TimeRange range = pressedView.pan(pressed.x - at.x, session.bounds()).range();
      session.changeView(
          view -> view.withRange(range).scrollTo(pressedView.scroll() + pressed.y - at.y));
    }
  }

  private void release(Event event, Point at) {
    if (names.isHolding()) {
      move(event, at);
      names.release();
    }
    if (pressed != null && !dragged && event.button == 1) {
      boolean opens = doubled;
      pick(
          click,
          at,
          found -> {
            if (found == null) {
              session.clearSelection();
            } else {
              session.select(found);
              if (opens) {
                opened.accept(found);
              }
            }
          });
    }
    pressed = null;
  }

  private void turnWheel(Event event, Point at) {
    event.doit = false;
    int notches = Integer.signum(event.count);
    if ((event.stateMask & SWT.SHIFT) != 0) {
      pan(notches);
    } else if ((event.stateMask & SWT.MOD1) != 0) {
      session.changeView(view -> view.zoomRows(Math.pow(WHEEL_ZOOM, notches), Math.max(0, at.y)));
    } else if (at.x < 0) {
      session.changeView(
          view -> view.scrollTo(view.scroll() - notches * WHEEL_PAN * view.height()));
    } else {
      session.changeView(view -> view.zoom(Math.pow(WHEEL_ZOOM, notches), at.x, session.bounds()));
    }
  }

  private void pan(int notches) {
    session.changeView(
        view -> view.pan(-Integer.signum(notches) * WHEEL_PAN * view.width(), session.bounds()));
  }

  /** Finds the drawable at a point, or null, in the frame that the user sees. */
  private void pick(BackgroundRunner runner, Point at, Consumer<Details> answer) {
    DrawFrame frame = canvas.currentFrame();
    if (frame == null || at.x < 0 || at.y < 0) {
      runner.cancel();
      answer.accept(null);
    } else {
      runner.ask(
          session,
          new DetailsAt(frame.view(), frame.look(), at.x, at.y),
          found -> answer.accept(found.orElse(null)));
    }
  }

  private void endHover() {
    hover.cancel();
    if (hovered != null) {
      hovered = null;
      canvas.control().redraw();
    }
  }
}
