package org.rankline.trace.render.painter;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Colors;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Viewport;

/**
 * Colours a band's computation by function, in the room that its states leave. Samples narrower
 * than a pixel stand in their column as a stack, as states do. Where one is far wider than a pixel,
 * it is pale, and a line marks its instant.
 */
final class SamplePainter {
  private static final int NONE = -1;
  private static final int TICK = 3;
  private static final int EDGE = 3;

  private final Scene scene;
  private final Viewport view;
  private final FunctionInks inks;
  private final Painter painter;
  private final Labels labels;
  private final int bands;
  private final SampleCells cells;

  /** For each column, the lines between which samples may be drawn; its states set them. */
  final int[] tops;

  final int[] bottoms;

  /** For each column, the function with most of its time, or a constant of {@link Stretches}. */
  private final int[] leaders;

  private int watchedX = NONE;
  private int watchedY;
  private long seen = NONE;

  SamplePainter(Scene scene, FunctionInks inks, Painter painter, Labels labels, int bands) {
    this.scene = scene;
    this.inks = inks;
    this.painter = painter;
    this.labels = labels;
    this.bands = bands;
    view = scene.view();
    cells = new SampleCells(view, scene.stacks().names());
    tops = new int[view.width()];
    bottoms = new int[view.width()];
    leaders = new int[view.width()];
  }

  /** Makes {@link #seen} tell of this pixel. */
  void watch(int x, int y) {
    watchedX = x;
    watchedY = y;
  }

  /** The position of the sample that was painted on the watched pixel, or -1. */
  long seen() {
    return seen;
  }

  void paint(Band band) {
    SampleWalk walk = walk(band.timeline());
    Calls calls = new Calls(scene.query(), view, scene.look(), band.timeline());
    if (scene.look().hidden().stream().anyMatch(scene.look()::isCall)) {
      float[] cover = calls.cover();
      for (int x = 0; x < cover.length; x++) {
        bottoms[x] =
            Math.min(bottoms[x], band.last() - Math.round(cover[x] * (band.last() - tops[x])));
      }
    }
    Arrays.fill(leaders, Stretches.MIXED);
    if (walk.isSparse()) {
      paintEach(walk, calls);
    } else {
      cells.fill(walk, this::shown, () -> paintCell(band));
    }
    label(band, walk.isMagnified());
  }

  /** Gives each column the mean colour of a timeline's computation, for a band without shapes. */
  void blend(int timeline, int[] colors) {
    int background = scene.look().theme().background();
    Arrays.fill(colors, background);
    SampleWalk walk = walk(timeline);
    cells.fill(
        walk,
        this::shown,
        () -> {
          int color = background;
          float sum = 0;
          for (int i = 0; i < cells.size(); i++) {
            sum += cells.share(i);
            int own = walk.isMagnified() ? inks.pale(cells.key(i)) : inks.color(cells.key(i));
            color = Colors.mix(color, own, sum > 0 ? (int) (256 * cells.share(i) / sum) : 0);
          }
          color =
              Colors.mix(
                  background, color, Math.min(256, Math.round(128 * (sum + cells.sampled()))));
          Arrays.fill(colors, cells.left(), cells.right(), color);
        });
  }

  private SampleWalk walk(int timeline) {
    return new SampleWalk(scene.query().samples(timeline), view, bands);
  }

  private int shown(int context) {
    int function = scene.stacks().activity(context);
    return context == 0 || inks.isHidden(function) ? NONE : function;
  }

  private void paintEach(SampleWalk walk, Calls calls) {
    while (walk.next()) {
      int function = shown(walk.context);
      if (function == NONE) {
        continue;
      }
      boolean magnified = walk.isMagnified();
      // The code before the last call may well have been another.
      long from = magnified ? Math.max(walk.from, calls.endBefore(walk.to)) : walk.from;
      int left = view.columnWithin(from);
      int right = view.columnWithin(walk.to);
      int reach = magnified ? left : view.columnWithin(walk.reach);
      fill(reach, left, inks.faded(function, 0), walk.index);
      fill(left, right, magnified ? inks.pale(function) : inks.color(function), walk.index);
      if (magnified && view.x(walk.to) <= view.width()) {
        fill(Math.max(0, right - TICK), right, inks.tick(function), walk.index);
      }
      Arrays.fill(leaders, reach, right, function);
    }
  }

  private void fill(int left, int right, int color, long sample) {
    for (int x = left, end; x < right; x = end) {
      end = alikeUntil(x, right);
      fill(x, end, tops[x], bottoms[x], color, sample);
    }
  }

  private void fill(int left, int right, int top, int bottom, int color, long sample) {
    if (bottom > top) {
      painter.fill(left, top, right - left, bottom - top, color);
      if (left <= watchedX && watchedX < right && top <= watchedY && watchedY < bottom) {
        seen = sample;
      }
    }
  }

  private int alikeUntil(int first, int right) {
    int x = first + 1;
    while (x < right && tops[x] == tops[first] && bottoms[x] == bottoms[first]) {
      x++;
    }
    return x;
  }

  private void paintCell(Band band) {
    float total = 0;
    int leader = 0;
    for (int i = 0; i < cells.size(); i++) {
      total += cells.share(i);
      leader = cells.share(i) > cells.share(leader) ? i : leader;
    }
    if (cells.share(leader) >= 0.5f) {
      Arrays.fill(leaders, cells.left(), cells.right(), cells.key(leader));
    }
    for (int x = cells.left(), end; x < cells.right(); x = end) {
      end = alikeUntil(x, cells.right());
      float scale = Math.min(band.last() - tops[x], (bottoms[x] - tops[x]) / total);
      float sum = 0;
      float running = cells.sampled() * (band.last() - tops[x]) / (total * scale);
      int bottom = bottoms[x];
      // From the last, so that idling comes on top.
      for (int i = cells.size() - 1; i >= 0 && scale > 0; i--) {
        sum += cells.share(i);
        int top = Math.max(tops[x], bottoms[x] - Math.round(sum * scale));
        fill(x, end, top, bottom, inks.faded(cells.key(i), running), cells.sample(i));
        bottom = top;
      }
    }
  }

  private void label(Band band, boolean likely) {
    for (int x = leaders.length - 1; x >= 0; x--) {
      if (bottoms[x] - tops[x] < Labels.HEIGHT) {
        leaders[x] = Stretches.TAKEN;
      }
    }
    // Each region has its own top, so its edge ends a name.
    for (int x = 1; x < leaders.length; x++) {
      if (tops[x] != tops[x - 1] && Math.max(tops[x], tops[x - 1]) < band.last()) {
        Arrays.fill(leaders, Math.max(0, x - EDGE), x, Stretches.TAKEN);
      }
    }
    Stretches.forEach(
        leaders,
        (function, left, right) -> {
          int top = tops[left];
          if (Labels.fits(right - left, Labels.HEIGHT)) {
            int free =
                IntStream.range(left, right)
                    .filter(x -> leaders[x] == function)
                    .map(x -> bottoms[x])
                    .min()
                    .orElse(top);
            // In the middle like all names, unless a stack of calls reaches up there.
            int bottom = Math.min(band.last(), 2 * free - top - Labels.HEIGHT);
            labels.add(
                inks.label(function, likely),
                left,
                right,
                top,
                bottom,
                inks.textColor(function, likely));
          }
        });
  }
}
