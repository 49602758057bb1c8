package org.rankline.trace.render.painter;

import java.util.Arrays;
import org.rankline.trace.model.CounterPixels;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.CounterScale;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.Viewport;

/** Charts a counter: a line for each column's mean, within a band from its least to its most. */
record CounterPainter(Scene scene, Painter painter, Labels labels) {
  private static final int MARGIN = 3;
  private static final int WORDS_WIDTH = 100;

  void paint(Subrow subrow, CounterScale scale) {
    Viewport view = scene.view();
    Theme theme = scene.look().theme();
    CounterPixels values =
        scene.query().counter(subrow.counter()).pixels(view.range(), view.width());
    int top = subrow.top() + MARGIN;
    int foot = subrow.bottom() - MARGIN - 1;
    int zero = line(scale, 0, top, foot);
    painter.fill(0, top, view.width(), 1, theme.grid());
    painter.fill(0, zero, view.width(), 1, theme.grid());
    int area = Colors.mix(theme.background(), theme.accent(), 36);
    int band = Colors.mix(theme.background(), theme.accent(), 100);
    int before = Integer.MIN_VALUE;
    for (int x = 0, end; x < view.width(); x = end) {
      end = x + 1;
      if (Double.isNaN(values.mean()[x])) {
        before = Integer.MIN_VALUE;
        continue;
      }
      while (end < view.width()
          && values.min()[end] == values.max()[x]
          && values.max()[end] == values.min()[x]) {
        end++;
      }
      int mean = line(scale, values.mean()[x], top, foot);
      between(x, end, mean, zero, area);
      int least = line(scale, values.min()[x], top, foot);
      between(x, end, least, line(scale, values.max()[x], top, foot), band);
      between(x, end, mean, mean, theme.accent());
      if (before != Integer.MIN_VALUE && before != mean) {
        between(x, x + 1, before, mean, theme.accent());
      }
      before = mean;
    }
    // The words go to the half that the line begins further from.
    double first =
        Arrays.stream(values.mean())
            .limit(WORDS_WIDTH)
            .filter(Double::isFinite)
            .average()
            .orElse(scale.low());
    int words = scale.height(first) > 0.5 ? foot - Labels.HEIGHT - 2 : top + 2;
    labels.add(
        scale.toString(),
        0,
        view.width(),
        words,
        words + Labels.HEIGHT,
        Colors.mix(theme.faint(), theme.text(), 128));
  }

  private static int line(CounterScale scale, double value, int top, int foot) {
    return foot - (int) Math.round(scale.height(value) * (foot - top));
  }

  private void between(int left, int right, int one, int other, int color) {
    painter.fill(left, Math.min(one, other), right - left, Math.abs(one - other) + 1, color);
  }
}
