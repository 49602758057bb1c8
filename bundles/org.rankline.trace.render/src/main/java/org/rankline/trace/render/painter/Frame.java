package org.rankline.trace.render.painter;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Viewport;

/**
 * A rendered viewport.
 *
 * @param pixels {@code 0xRRGGBB}, line by line
 * @param strokes its arrows, to point at one
 * @param bundled whether an arrow may stand for several messages
 */
public record Frame(
    Viewport view, int[] pixels, List<Labels.Label> labels, List<Stroke> strokes, boolean bundled) {
  /**
   * Renders the scene on all cores.
   *
   * @param scale the pixels each way for one of the viewport's; labels keep to the viewport's
   * @param spare an array to paint into if it has the right length
   * @throws CancellationException if the progress says so
   */
  public static Frame render(Scene scene, int scale, int @Nullable [] spare, Progress progress) {
    Viewport view = scene.view();
    int size = view.width() * view.height() * scale * scale;
    int[] pixels = spare != null && spare.length == size ? spare : new int[size];
    Painter raster =
        scale == 1
            ? new Raster(pixels, view.width(), view.height())
            : new DenseRaster(pixels, view.width(), view.height(), scale);
    Labels labels = new Labels();
    Arrows arrows = scene.paint(raster, labels, true, progress);
    return new Frame(view, pixels, labels.toList(), arrows.strokes(), arrows.areBundled());
  }
}
