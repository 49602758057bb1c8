package org.rankline.trace.render;

import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Query;

/** A rendered viewport: its pixels, and what is needed to label them and to point at an arrow. */
public final class Frame {
  private final Viewport view;
  private final Look look;
  private final int[] pixels;
  private final Labels labels = new Labels();
  private List<Stroke> strokes = List.of();
  private boolean bundled;

  private Frame(Viewport view, Look look, int[] pixels) {
    this.view = view;
    this.look = look;
    this.pixels = pixels;
  }

  /**
   * Renders the viewport on all cores.
   *
   * @param spare an array to paint into if it has the right length; may be null
   * @throws CancellationException if the progress says so
   */
  public static Frame render(
      Query query, Viewport view, Look look, int[] spare, Progress progress) {
    return render(query, view, look, 1, spare, progress);
  }

  /**
   * The same with {@code scale} pixels each way for one of the viewport's; labels keep to those.
   */
  public static Frame render(
      Query query, Viewport view, Look look, int scale, int[] spare, Progress progress) {
    int size = view.width() * view.height() * scale * scale;
    Frame frame =
        new Frame(view, look, spare != null && spare.length == size ? spare : new int[size]);
    Painter raster =
        scale == 1
            ? new Raster(frame.pixels, view.width(), view.height())
            : new DenseRaster(frame.pixels, view.width(), view.height(), scale);
    Arrows arrows = new Scene(query, view, look, progress).paint(raster, frame.labels, true);
    frame.strokes = arrows.strokes();
    frame.bundled = arrows.areBundled();
    return frame;
  }

  public Viewport view() {
    return view;
  }

  public Look look() {
    return look;
  }

  /** The {@code 0xRRGGBB} pixels, line by line; not a copy. */
  public int[] pixels() {
    return pixels;
  }

  public Labels labels() {
    return labels;
  }

  /** Whether an arrow may stand for several messages. */
  public boolean isBundled() {
    return bundled;
  }

  List<Stroke> strokes() {
    return strokes;
  }
}
