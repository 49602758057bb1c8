package org.rankline.trace.ui.navigation;

import java.util.List;
import java.util.function.ObjLongConsumer;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Margins;
import org.rankline.trace.service.navigation.Bookmark;
import org.rankline.trace.ui.TraceSession;

/** Adds a timeline's bookmarks, goes to them, and shows their flags. */
final class Bookmarks {
  private final TraceSession session;
  private final Control timeline;
  private final PlaceMemory memory;
  private final ObjLongConsumer<TimeRange> jump;
  private Bookmark current;

  /** {@code jump} shows so many nanoseconds around the middle of a range. */
  Bookmarks(
      TraceSession session, Control timeline, PlaceMemory memory, ObjLongConsumer<TimeRange> jump) {
    this.session = session;
    this.timeline = timeline;
    this.memory = memory;
    this.jump = jump;
  }

  void list() {
    new BookmarkDialog(timeline.getShell(), memory, this::visit).open();
  }

  /** Where there is a bookmark already, edits its note. */
  void add(TimeRange range) {
    Bookmark former =
        memory.bookmarks().stream()
            .filter(mark -> mark.range().equals(range))
            .findFirst()
            .orElse(null);
    Bookmark added =
        former == null
            ? BookmarkDialog.askNote(timeline.getShell(), "Add Bookmark", new Bookmark(range, ""))
            : BookmarkDialog.askNote(timeline.getShell(), "Edit Bookmark", former);
    if (added != null) {
      memory.replace(former, added);
    }
  }

  /** Steps from the bookmark last visited while that is in view, or else from the view's edge. */
  void step(int direction) {
    List<Bookmark> marks = memory.bookmarks();
    TimeRange shown = session.view().range();
    int next = current == null ? -1 : marks.indexOf(current);
    if (next >= 0 && shown.meets(current.range().from(), current.range().to())) {
      next += direction;
    } else {
      long edge = direction > 0 ? shown.from() : shown.to();
      next =
          (int) marks.stream().filter(mark -> mark.range().from() < edge).count()
              + Math.min(0, direction);
    }
    if (!marks.isEmpty()) {
      visit(marks.get(Math.floorMod(next, marks.size())));
    }
  }

  private void visit(Bookmark mark) {
    if (session.isOpen()) {
      current = mark;
      long length = mark.range().length();
      jump.accept(mark.range(), Math.max(length + length / 4, session.view().range().length()));
      session.selectRange(length > 0 ? mark.range() : null);
    }
  }

  /** Draws the flags on the timeline and on this strip from now on. */
  void paintOn(OverviewStrip strip) {
    timeline.addPaintListener(
        event -> {
          if (session.isOpen()) {
            drawFlags(event.gc);
          }
        });
    strip
        .control()
        .addPaintListener(
            event -> {
              if (session.isOpen()) {
                Flags.draw(
                    event.gc, memory.bookmarks(), strip.scale(), 0, strip.scale().height() - 1);
              }
            });
  }

  private void drawFlags(GC gc) {
    int gutter = ((Composite) timeline).getClientArea().width - session.view().width();
    Flags.draw(gc, memory.bookmarks(), session.view(), gutter, Margins.RULER_HEIGHT);
    Flags.drawNotes(gc, memory.bookmarks(), current, session.view(), gutter);
  }
}
