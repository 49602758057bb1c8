package org.rankline.trace.render.painter;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.render.Labels;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Margins;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Viewport;

/** A viewport with its ruler, row names and key, to be saved as a file. Needs no display. */
public final class Picture {
  /** Bytes of shapes beyond which an SVG holds the bands as an image, to stay quick to open. */
  private static final int MOST_SVG_BYTES = 4 << 20;

  private final Query query;
  private final Look look;
  private final @Nullable Analysis analysis;
  private final int width;
  private final int height;
  private final UnaryOperator<Viewport> placement;
  private Map<String, Long> functions = Map.of();

  /**
   * A picture of this overall size.
   *
   * @param analysis as for a {@link Scene}
   * @param placement turns a viewport of the whole trace, of the size that is left, into the wanted
   *     one
   */
  public Picture(
      Query query,
      Look look,
      @Nullable Analysis analysis,
      int width,
      int height,
      UnaryOperator<Viewport> placement) {
    this.analysis = analysis;
    this.query = query;
    this.look = look;
    this.width = width;
    this.height = height;
    this.placement = placement;
  }

  /** Adds functions to the key. Their nanoseconds give them their place among the categories. */
  public Picture listing(Map<String, Long> times) {
    functions = times;
    return this;
  }

  private record Parts(Viewport view, int gutter, ColorKey key) {}

  private Parts layOut(Surface surface) {
    Viewport whole = placement.apply(Viewport.of(query.overview(), width, height));
    int gutter = Math.min(width / 3, Margins.gutter(surface, whole.rows()));
    boolean estimated = analysis != null && analysis.path().isEstimated();
    boolean gaps = query.overview().details().hasGaps() && !query.gaps(whole.range()).isEmpty();
    ColorKey key =
        new ColorKey(
            query.overview(), functions, look, estimated, gaps, surface, width, height / 6);
    int rest = Math.max(1, height - Margins.RULER_HEIGHT - key.height());
    return new Parts(
        placement.apply(Viewport.of(query.overview(), width - gutter, rest)), gutter, key);
  }

  private void drawAround(Surface surface, Parts parts) {
    Margins.draw(surface, parts.view, look.theme(), parts.gutter);
    parts.key.draw(surface, height - parts.key.height());
  }

  /** Writes it as PNG. */
  public void writePng(OutputStream out, Progress progress) throws IOException {
    try (ImageSurface surface = new ImageSurface(width, height)) {
      Parts parts = layOut(surface);
      Frame frame = Frame.render(new Scene(query, parts.view, look, analysis), 1, null, progress);
      surface.paste(frame, parts.gutter, Margins.RULER_HEIGHT);
      drawAround(surface, parts);
      surface.write(out);
    }
  }

  /** Writes it as SVG. */
  public void writeSvg(OutputStream out, Progress progress) throws IOException {
    Svg around = new Svg();
    Parts parts = layOut(around);
    drawAround(around, parts);
    Svg plot = new Svg();
    Scene scene = new Scene(query, parts.view, look, analysis);
    Progress whileSmall =
        new Progress() {
          @Override
          public boolean isCancelled() {
            return plot.length() > MOST_SVG_BYTES || progress.isCancelled();
          }
        };
    try {
      Labels labels = new Labels();
      scene.paint(plot, labels, false, whileSmall);
      Labels.draw(labels.toList(), plot);
    } catch (CancellationException e) {
      Frame frame = Frame.render(scene, 1, null, progress);
      plot.replaceWith(ImageSurface.png(frame), parts.view);
      Labels.draw(frame.labels(), plot);
    }
    String document = around.document(width, height, plot, parts.gutter, parts.view);
    out.write(document.getBytes(StandardCharsets.UTF_8));
  }
}
