package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Subrow;

/** Paints a timeline's stack over time, with the outermost frame on top. */
record StackPainter(Scene scene, FunctionInks inks, Painter painter, Labels labels) {
  private static final int HEIGHT = Subrow.LEVEL - 1;
  private static final int LEAST_OUTLINED = 4;
  private static final int TICK = 3;

  void paint(Subrow subrow) {
    StackSketch sketch = new StackSketch(scene, subrow);
    int width = scene.view().width();
    for (int level = 0; level < subrow.levels(); level++) {
      int top = subrow.top() + level * Subrow.LEVEL;
      if (top + HEIGHT <= 0 || top >= scene.view().height()) {
        continue;
      }
      int[] unnamed = new int[width];
      for (int left = 0, right; left < width; left = right) {
        int frame = sketch.frame(level, left);
        right = left + 1;
        while (frame != 0 && sketch.continues(level, right)) {
          right++;
        }
        String prefix = sketch.followsCut(level, left) ? "… " : "";
        if (frame < 0) {
          paintCall(~frame, prefix, left, right, top);
        } else if (frame > 0) {
          paintFunction(sketch, scene.stacks().nameOf(frame), prefix, left, right, top);
        }
        boolean named = Labels.fits(right - left, HEIGHT);
        int function = frame > 0 ? scene.stacks().nameOf(frame) : Stretches.MIXED;
        boolean free = !named && frame > 0 && !inks.isHidden(function) && prefix.isEmpty();
        Arrays.fill(
            unnamed,
            left,
            right,
            free ? function : named || frame < 0 ? Stretches.TAKEN : Stretches.MIXED);
      }
      Stretches.forEach(
          unnamed,
          (function, left, right) -> {
            boolean likely = sketch.isLikely(left);
            labels.add(
                inks.label(function, likely),
                left,
                right,
                top,
                top + HEIGHT,
                inks.textColor(function, likely));
          });
    }
  }

  private void paintCall(int category, String prefix, int left, int right, int top) {
    if (scene.look().isHidden(category)) {
      return;
    }
    int color = scene.look().color(category);
    if (right - left < LEAST_OUTLINED) {
      painter.fill(left, top, right - left, HEIGHT, color);
    } else {
      painter.box(left, top, right - left, HEIGHT, color, Colors.edge(color));
      String name = prefix + scene.look().name(category);
      labels.add(name, left, right, top, top + HEIGHT, Colors.textOn(color));
    }
  }

  private void paintFunction(
      StackSketch sketch, int function, String prefix, int left, int right, int top) {
    if (inks.isHidden(function)) {
      return;
    }
    boolean allLikely = true;
    for (int from = left, to; from < right; from = to) {
      boolean likely = sketch.isLikely(from);
      to = from + 1;
      while (to < right && sketch.isLikely(to) == likely && !sketch.followsSample(to)) {
        to++;
      }
      painter.fill(
          from, top, to - from, HEIGHT, likely ? inks.pale(function) : inks.color(function));
      if (likely && sketch.followsSample(to)) {
        int tick = Math.min(TICK, to - from);
        painter.fill(to - tick, top, tick, HEIGHT, inks.tick(function));
      }
      allLikely &= likely;
    }
    if (Labels.fits(right - left, HEIGHT)) {
      String name = prefix + inks.label(function, allLikely);
      labels.add(name, left, right, top, top + HEIGHT, inks.textColor(function, allLikely));
    }
  }
}
