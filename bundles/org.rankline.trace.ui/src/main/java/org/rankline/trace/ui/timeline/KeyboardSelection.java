package org.rankline.trace.ui.timeline;

import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.trace.render.Rows;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TraceSession;

/** The commands that select rows and a range without the mouse. */
final class KeyboardSelection {
  private final TraceSession session;

  /** The row that was selected last. A view map can show its timelines in other rows too. */
  private int last = -1;

  private KeyboardSelection(TraceSession session) {
    this.session = session;
  }

  /** Handles the commands, and adds them to the menu. */
  static void add(TraceSession session, IWorkbenchPartSite site, TimelineMenu menu) {
    KeyboardSelection keys = new KeyboardSelection(session);
    PartCommands commands = new PartCommands(site);
    commands.add("selectRowAbove", () -> keys.step(-1, false));
    commands.add("selectRowBelow", () -> keys.step(1, false));
    commands.add("addRowAbove", () -> keys.step(-1, true));
    commands.add("addRowBelow", () -> keys.step(1, true));
    menu.add(TimelineMenu.Group.MEASURE, commands.add("selectWindow", keys::selectWindow));
  }

  private void selectWindow() {
    if (session.isOpen()) {
      session.selectRange(session.view().range());
    }
  }

  /** Goes on from the selected rows, or else begins with the first in view. */
  private void step(int direction, boolean adding) {
    if (!session.isOpen() || session.view().rows().size() == 0) {
      return;
    }
    Rows rows = session.view().rows();
    BitSet selected = rows.holding(session.selectedTimelines());
    int from = last >= 0 && selected.get(last) ? last : selected.nextSetBit(0);
    int wanted = from < 0 ? session.view().rowAt(0) : from + direction;
    last = Math.max(0, Math.min(rows.size() - 1, wanted));
    BitSet timelines = adding ? session.selectedTimelines() : new BitSet();
    Arrays.stream(rows.get(last).timelines()).forEach(timelines::set);
    session.changeView(view -> view.revealRow(last));
    session.selectTimelines(timelines);
  }
}
