package org.rankline.trace.ui.navigation;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TraceSession;

/** Makes the timelines whose link is on show the same times. */
final class ViewLink {
  private static final List<ViewLink> OPEN = new ArrayList<>();

  private final TraceSession session;
  private final Control timeline;
  private final IAction toggle;
  private boolean linked;

  ViewLink(TraceSession session, Control timeline, PartCommands commands) {
    this.session = session;
    this.timeline = timeline;
    toggle = commands.add("linkViews", "link", this::toggle);
    toggle.setChecked(false);
    OPEN.add(this);
    timeline.addDisposeListener(event -> OPEN.remove(this));
  }

  IAction action() {
    return toggle;
  }

  /** Switches the timelines in sight along with this one. */
  private void toggle() {
    boolean on = !linked;
    for (ViewLink link : OPEN) {
      if (link == this || link.timeline.isVisible()) {
        link.linked = on;
        link.toggle.setChecked(on);
      }
    }
    lead();
  }

  /** Gives the others this range, also past the end of their runs, so that the scale is one. */
  void lead() {
    if (linked && session.isOpen()) {
      TimeRange range = session.view().range();
      OPEN.stream()
          .filter(link -> link.linked)
          .forEach(link -> link.session.changeView(view -> view.withRange(range)));
    }
  }
}
