package org.rankline.trace.ui.navigation;

import java.util.List;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.service.navigation.Bookmark;
import org.rankline.trace.ui.SwtColors;

/** Draws bookmarks on the timeline and on the overview strip. */
final class Flags {
  private static final int SIZE = 9;
  private static final int COLOR = 0xffc933;
  private static final int INK = 0x1c2026;
  private static final int LONGEST_NOTE = 40;

  private Flags() {}

  /** Flags whose poles stand on the line {@code top} of a view that begins at {@code left}. */
  static void draw(GC gc, List<Bookmark> marks, Viewport view, int left, int top) {
    gc.setBackground(SwtColors.of(COLOR));
    gc.setForeground(SwtColors.of(INK));
    for (Bookmark mark : marks) {
      if (view.range().meets(mark.range().from(), mark.range().to())) {
        int x = left + Math.max(0, view.column(mark.range().from()));
        gc.fillRectangle(x, top - 3, left + view.column(mark.range().to()) - x, 3);
        int[] flag = {x, top, x, top - SIZE - 4, x + SIZE, top - SIZE, x, top - SIZE + 4};
        gc.fillPolygon(flag);
        gc.drawPolygon(flag);
      }
    }
  }

  /**
   * The notes, under the ruler, as far as they do not cover each other; {@code current} in full.
   */
  static void drawNotes(GC gc, List<Bookmark> marks, Bookmark current, Viewport view, int left) {
    int free = 0;
    for (Bookmark mark : marks) {
      if (Math.max(0, view.column(mark.range().from())) + left >= free) {
        String note = mark.note();
        boolean cut = note.codePointCount(0, note.length()) > LONGEST_NOTE;
        note = cut ? note.substring(0, note.offsetByCodePoints(0, LONGEST_NOTE)) + "…" : note;
        free = Math.max(free, drawNote(gc, mark, note, view, left));
      }
    }
    if (current != null && marks.contains(current)) {
      drawNote(gc, current, current.note(), view, left);
    }
  }

  /** Returns where the note ends. */
  private static int drawNote(GC gc, Bookmark mark, String note, Viewport view, int left) {
    if (note.isEmpty() || !view.range().meets(mark.range().from(), mark.range().to())) {
      return 0;
    }
    Point size = gc.stringExtent(note);
    int x =
        left + Math.max(0, Math.min(view.column(mark.range().from()), view.width() - size.x - 8));
    gc.setBackground(SwtColors.of(COLOR));
    gc.setForeground(SwtColors.of(INK));
    gc.fillRectangle(x, Margins.RULER_HEIGHT, size.x + 8, size.y + 2);
    gc.drawString(note, x + 4, Margins.RULER_HEIGHT + 1, true);
    return x + size.x + 8;
  }
}
