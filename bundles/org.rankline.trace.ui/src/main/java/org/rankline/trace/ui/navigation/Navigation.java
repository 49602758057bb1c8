package org.rankline.trace.ui.navigation;

import java.util.List;
import java.util.function.DoubleSupplier;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.navigation.TypedTime;
import org.rankline.trace.service.navigation.ZoomHistory;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TimelineMenu.Group;
import org.rankline.trace.ui.TraceSession;

/**
 * Gives a timeline its ways to get around: overview, jumps, history, bookmarks, link and export.
 */
public final class Navigation {
  /** A typed time or a selected instant is shown with this part of the present range around it. */
  private static final int INSTANT_ZOOM = 10;

  private final TraceSession session;
  private final Control timeline;

  private final ZoomHistory history = new ZoomHistory();
  private final PlaceMemory memory;
  private final ViewLink link;
  private final IAction back;
  private final IAction forward;

  /** Puts the strip above the timeline; {@code focusX} is the view's column that keys act on. */
  public Navigation(
      TraceSession session,
      Control timeline,
      DoubleSupplier focusX,
      IWorkbenchPartSite site,
      TimelineMenu menu) {
    PartCommands commands = new PartCommands(site);
    this.session = session;
    this.timeline = timeline;

    OverviewStrip strip = new OverviewStrip(timeline, session);
    Runnable redraw = () -> List.of(timeline, strip.control()).forEach(Control::redraw);
    memory =
        new PlaceMemory(session, timeline, redraw, () -> history.replace(session.view().range()));
    link = new ViewLink(session, timeline, commands);
    back = commands.add("zoomBack", "back", ifOpen(() -> retrace(history.back())));
    forward = commands.add("zoomForward", "forward", ifOpen(() -> retrace(history.forward())));
    menu.add(
        Group.ZOOM,
        commands.add("zoomToSelection", ifOpen(this::zoomToSelection)),
        commands.add("goToTime", ifOpen(this::goToTime)));
    menu.add(Group.HISTORY, back, forward);
    Bookmarks marks = new Bookmarks(session, timeline, memory, this::jump);
    menu.add(
        Group.BOOKMARKS,
        commands.add("addBookmark", ifOpen(() -> marks.add(place(focusX.getAsDouble())))),
        commands.add("nextBookmark", ifOpen(() -> marks.step(1))),
        commands.add("previousBookmark", ifOpen(() -> marks.step(-1))),
        commands.add("listBookmarks", ifOpen(marks::list)));
    menu.add(Group.VIEWS, link.action());
    ViewExport export = new ViewExport(site, session, timeline);
    menu.add(
        Group.EXPORT,
        commands.add("exportPng", ifOpen(() -> export.export("png"))),
        commands.add("exportSvg", ifOpen(() -> export.export("svg"))));
    marks.paintOn(strip);
    session.listen(timeline, this::changed);
    enable();
  }

  /** The actions that are worth a button. */
  public List<IAction> buttons() {
    return List.of(back, forward, link.action());
  }

  private Runnable ifOpen(Runnable work) {
    return () -> {
      if (session.isOpen()) {
        work.run();
      }
    };
  }

  private void changed(TraceSession.Change change) {
    if (change == TraceSession.Change.VIEW && session.isOpen() && !memory.isRestoring()) {
      if (session.view().range().equals(session.bounds())) {
        history.endStep();
      }
      history.moved(session.view().range(), System.nanoTime());
      enable();
      link.lead();
    }
  }

  private void enable() {
    back.setEnabled(history.canGoBack());
    forward.setEnabled(history.canGoForward());
  }

  private void retrace(TimeRange range) {
    session.changeView(view -> view.withRange(range));
    enable();
  }

  /** Shows so many nanoseconds around the middle of a range, as one step of the history. */
  private void jump(TimeRange range, long length) {
    history.endStep();
    session.changeView(
        view -> view.show(range.from() + (range.length() - length) / 2, length, session.bounds()));
    history.endStep();
  }

  private void zoomTo(TimeRange range) {
    jump(
        range,
        range.length() > 0 ? range.length() : session.view().range().length() / INSTANT_ZOOM);
  }

  /** The selected range, or else the selected drawable's, or else null. */
  private TimeRange selection() {
    if (session.selectedRange() != null || session.selected() == null) {
      return session.selectedRange();
    }
    Drawable drawable = session.selected().drawable();
    return new TimeRange(drawable.start(), drawable.end());
  }

  /** The selection, or else the instant at a column of the view. */
  private TimeRange place(double x) {
    long time = session.view().time(x);
    return selection() != null ? selection() : new TimeRange(time, time);
  }

  private void zoomToSelection() {
    if (selection() != null) {
      zoomTo(selection());
    }
  }

  private void goToTime() {
    TimeRange shown = session.view().range();
    InputDialog dialog =
        new InputDialog(
            timeline.getShell(),
            "Go to Time",
            "A time such as 1.5 s, or a range such as 10 to 12.5 ms or 2 s + 40 us:",
            TypedTime.text(shown.equals(session.bounds()) ? session.overview().extent() : shown),
            this::fault);
    if (dialog.open() == Window.OK && session.isOpen()) {
      zoomTo(TypedTime.parse(dialog.getValue()));
    }
  }

  private String fault(String text) {
    try {
      TimeRange range = TypedTime.parse(text);
      return !session.isOpen() || session.bounds().meets(range.from(), range.to())
          ? null
          : "The trace runs from " + TypedTime.text(session.overview().extent()) + ".";
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }
}
