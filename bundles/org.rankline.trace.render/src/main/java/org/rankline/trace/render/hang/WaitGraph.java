package org.rankline.trace.render.hang;

import java.util.List;
import java.util.stream.IntStream;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.hangs.Hang.Group;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;

/**
 * Who waits for whom: a row for each group of like ranks. Each group that is waited for has a lane
 * at the left, which its waiters join at a dot, and which ends in an arrow at its box.
 */
public final class WaitGraph {
  private static final int ROW = 40;
  private static final int BOX = 30;
  private static final int MARGIN = 8;
  private static final int LANE = 20;
  private static final int HEAD = 8;
  private static final int APART = 7;

  private final Hang hang;
  private final List<Group> groups;

  /** The groups that are waited for, from the innermost lane outwards. */
  private final int[] lanes;

  private final int left;

  public WaitGraph(Hang hang) {
    this.hang = hang;
    groups = hang.groups();
    lanes =
        IntStream.range(0, groups.size())
            .filter(target -> groups.stream().anyMatch(group -> group.awaited().contains(target)))
            .toArray();
    left = MARGIN + (lanes.length == 0 ? 0 : lanes.length * LANE + HEAD + APART);
  }

  /** In pixels. */
  public int height() {
    return groups.size() * ROW + MARGIN;
  }

  /** The middle of a group's row. */
  public int middle(int group) {
    return MARGIN / 2 + group * ROW + ROW / 2;
  }

  /** The group whose row is at this height; -1 if there is none. */
  public int groupAt(int y) {
    int group = Math.floorDiv(y - MARGIN / 2, ROW);
    return group >= 0 && group < groups.size() ? group : -1;
  }

  /** Draws over the theme's background, with one group marked as chosen, or -1. */
  public void draw(Surface surface, Theme theme, int width, int chosen) {
    if (chosen >= 0) {
      int tint = Colors.mix(theme.background(), theme.accent(), 40);
      surface.fill(0, middle(chosen) - ROW / 2, width, ROW, tint);
    }
    for (boolean strong : new boolean[] {false, true}) {
      for (int lane = 0; lane < lanes.length; lane++) {
        drawLane(surface, theme, lane, strong);
      }
    }
    int box = 2 * MARGIN + groups.stream().mapToInt(it -> surface.width(name(it))).max().orElse(0);
    int badge = groups.stream().mapToInt(it -> surface.width(badge(it))).max().orElse(0);
    for (int at = 0; at < groups.size(); at++) {
      Group group = groups.get(at);
      int y = middle(at);
      boolean marked = !badge(group).isEmpty();
      int edge = marked ? theme.alarm() : theme.faint();
      surface.fill(
          left, y - BOX / 2, box, BOX, Colors.mix(theme.background(), edge, marked ? 36 : 20));
      surface.frame(left, y - BOX / 2, box, BOX, edge);
      if (marked) {
        surface.frame(left + 1, y - BOX / 2 + 1, box - 2, BOX - 2, edge);
      }
      surface.text(name(group), left + MARGIN, y, theme.text());
      surface.text(badge(group), left + box + MARGIN, y, theme.alarm());
      int x = left + box + MARGIN + (badge == 0 ? 0 : badge + MARGIN);
      String words = group.state() + (group.waiting().isEmpty() ? "" : ", " + group.waiting());
      surface.text(Labels.shorten(words, width - x - MARGIN, surface::width), x, y, theme.text());
    }
  }

  private static String name(Group group) {
    return group.ranks().words();
  }

  private String badge(Group group) {
    if (group.blamed() && hang.kind() == Hang.Kind.DIED) {
      return "CAUSE";
    } else if (group.inCycle()) {
      return "CYCLE";
    }
    return group.blamed() && !hang.blamed().isEmpty() ? "CAUSE" : "";
  }

  /** Draws the ways into one group: those of the cycle, which are thick, or else the others. */
  private void drawLane(Surface surface, Theme theme, int lane, boolean strong) {
    int target = lanes[lane];
    int x = left - HEAD - APART - lane * LANE - LANE / 2;
    int into = middle(target) - APART;
    int color = strong ? theme.alarm() : theme.faint();
    int thick = strong ? 3 : 1;
    for (int source = 0; source < groups.size(); source++) {
      Group group = groups.get(source);
      if (!group.awaited().contains(target)
          || strong != (group.inCycle() && groups.get(target).inCycle())) {
        continue;
      }
      int from = middle(source) + APART;
      surface.fill(x, from - thick / 2, left - x, thick, color);
      int top = Math.min(from, into) - thick / 2;
      surface.fill(x - thick / 2, top, thick, Math.abs(from - into) + thick, color);
      surface.fill(x, into - thick / 2, left - HEAD - x, thick, color);
      surface.fill(x - 2, from - 3, 5, 7, color);
      surface.fill(x - 3, from - 2, 7, 5, color);
      for (int i = 0; i < HEAD; i++) {
        int half = (i * 5 + HEAD / 2) / HEAD;
        surface.fill(left - 1 - i, into - half, 1, 2 * half + 1, color);
      }
    }
  }
}
