package org.rankline.trace.ui.timeline;

import java.util.Arrays;
import java.util.BitSet;
import org.eclipse.swt.SWT;
import org.rankline.trace.render.Rows;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.ui.TraceSession;

/** What the mouse does on the row names: a click selects rows, and a drag moves them. */
final class NameGestures {
  private static final int LEAST_DRAG = 4;

  private final TraceSession session;
  private int lastClickedRow;

  /** The rows that the button went down on; null while it is up. */
  private Rows heldRows;

  private int heldRow;
  private int heldY;
  private int drop = -1;

  NameGestures(TraceSession session) {
    this.session = session;
  }

  /** The row before which dragged rows would land, or -1. */
  int drop() {
    return drop;
  }

  boolean isHolding() {
    return heldRows != null;
  }

  /** A selected row keeps the selection, for the drag or the menu that may follow. */
  void press(int button, int y, int keys) {
    Rows rows = session.view().rows();
    int row = session.view().rowAt(y);
    boolean plain = (keys & (SWT.MOD1 | SWT.SHIFT)) == 0;
    if (!plain || row >= rows.size() || !session.selectedTimelines().intersects(timelines(row))) {
      select(row, keys);
    }
    if (button == 1 && plain && row < rows.size()) {
      heldRows = rows;
      heldRow = row;
      heldY = y;
    }
  }

  void drag(int y) {
    Viewport view = session.view();
    if (drop >= 0 || Math.abs(y - heldY) >= LEAST_DRAG) {
      int kept = Math.max(0, Math.min(view.height(), y));
      int row = Math.min(view.rows().size(), view.rowAt(kept + view.rowHeight() / 2));
      int pinned = view.rows().pinned();
      drop = heldRow < pinned ? Math.min(row, pinned) : Math.max(row, pinned);
    }
  }

  void release() {
    if (heldRows == session.view().rows() && drop < 0) {
      select(heldRow, 0);
    } else if (heldRows == session.view().rows()) {
      BitSet selected = session.selectedTimelines();
      // A map can show a timeline in several rows, of which the user has taken hold of one.
      BitSet moved =
          selected.equals(timelines(heldRow)) ? new BitSet() : heldRows.holding(selected);
      moved.set(heldRow);
      session.setArrangement(session.arrangement().move(moved, drop, session.overview()));
    }
    heldRows = null;
    drop = -1;
  }

  private BitSet timelines(int row) {
    BitSet timelines = new BitSet();
    Arrays.stream(session.view().rows().get(row).timelines()).forEach(timelines::set);
    return timelines;
  }

  private void select(int row, int keys) {
    Rows rows = session.view().rows();
    BitSet timelines = (keys & SWT.MOD1) != 0 ? session.selectedTimelines() : new BitSet();
    if (row < rows.size()) {
      boolean select = !timelines.get(rows.get(row).timelines()[0]);
      lastClickedRow = (keys & SWT.SHIFT) != 0 ? Math.min(lastClickedRow, rows.size() - 1) : row;
      for (int i = Math.min(row, lastClickedRow); i <= Math.max(row, lastClickedRow); i++) {
        Arrays.stream(rows.get(i).timelines()).forEach(timeline -> timelines.set(timeline, select));
      }
    }
    session.selectTimelines(timelines);
  }
}
