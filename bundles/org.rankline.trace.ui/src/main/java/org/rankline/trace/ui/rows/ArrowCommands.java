package org.rankline.trace.ui.rows;

import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.ArrowFilter;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** The commands that filter messages and follow one. */
public final class ArrowCommands {
  private final TraceSession session;
  private final Control canvas;
  private Drawable.Arrow followed;
  private boolean atReceiver;

  /** Handles the commands, fills the menu, and puts a notice of the filter above the canvas. */
  public ArrowCommands(
      TraceSession session, Control canvas, PartCommands commands, MenuManager menu) {
    this.session = session;
    this.canvas = canvas;
    IAction follow = commands.add("followMessage", this::follow);
    follow.setEnabled(false);
    menu.add(follow);
    menu.add(commands.add("filterMessages", this::filter));
    menu.add(commands.add("showAllMessages", () -> set(ArrowFilter.NONE)));
    Notice notice =
        new Notice(canvas, this::filter, () -> set(ArrowFilter.NONE), "Show all messages");
    session.listen(
        canvas,
        change -> {
          follow.setEnabled(selected() != null);
          ArrowFilter filter = session.arrangement().arrows();
          notice.show(filter.isOn() ? "Showing only messages " + filter.describe() + "." : "");
        });
  }

  private void filter() {
    ArrowFilterDialog dialog = new ArrowFilterDialog(canvas.getShell(), session);
    if (dialog.open() == Window.OK) {
      set(dialog.filter());
    }
  }

  private void set(ArrowFilter filter) {
    session.setArrangement(session.arrangement().withArrows(filter));
  }

  private Drawable.Arrow selected() {
    return session.selected() != null
            && session.selected().drawable() instanceof Drawable.Arrow arrow
        ? arrow
        : null;
  }

  /** Goes to the receive, unless that is the only end in view; then from end to end. */
  private void follow() {
    Drawable.Arrow arrow = selected();
    if (arrow.equals(followed)) {
      atReceiver = !atReceiver;
    } else {
      atReceiver =
          isInView(arrow.timeline(), arrow.sent()) || !isInView(arrow.target(), arrow.received());
    }
    followed = arrow;
    int timeline = atReceiver ? arrow.target() : arrow.timeline();
    long time = atReceiver ? arrow.received() : arrow.sent();

    session.changeView(
        view ->
            view.show(time - view.range().length() / 2, view.range().length(), session.bounds()));
    session.selectTimeline(timeline);
  }

  private boolean isInView(int timeline, long time) {
    Viewport view = session.view();
    int row = view.rows().rowOf(timeline);
    return row >= 0 && view.range().meets(time, time) && view.revealRow(row).equals(view);
  }
}
