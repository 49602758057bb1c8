package org.rankline.trace.render;

import java.util.List;

/** Where one timeline lies in a viewport, in pixels from its top. */
public record Band(int timeline, double top, double bottom) {
  /** Thinner bands cannot show shapes, so they are blended. */
  private static final double THIN = 3;

  private static final int LABEL_STRIP = 15;

  /** The middle one of thin bands that share their pixel lines, stretched over those lines. */
  public static Band covering(List<Band> bands) {
    double top = Math.floor(bands.get(0).top);
    double bottom = Math.floor(bands.get(bands.size() - 1).bottom);
    return new Band(bands.get(bands.size() / 2).timeline, top, Math.max(top + 1, bottom));
  }

  public boolean isThin() {
    return bottom - top < THIN;
  }

  public double middle() {
    return (top + bottom) / 2;
  }

  /** The first pixel line of its states. */
  public int first() {
    return (int) Math.round(top) + gap();
  }

  /** The pixel line after its states. */
  public int last() {
    return Math.max(first() + 1, (int) Math.round(bottom) - gap());
  }

  private int gap() {
    double height = bottom - top;
    return height >= 24 ? 2 : height >= 7 ? 1 : 0;
  }

  /** Where a state begins: each depth leaves a strip of its parent showing above it. */
  public int roof(int depth, int depths) {
    int height = last() - first();
    double strip = Math.min(LABEL_STRIP, (double) height / Math.max(1, depths));
    if (strip < Labels.HEIGHT) {
      // No label fits a strip, so the room is better spent on the innermost state.
      strip = Math.min(strip, Math.max(height / 2.0 / depths, Math.min(2, strip)));
    }
    return first() + (int) (Math.min(depth, Math.max(0, depths - 1)) * strip);
  }

  /**
   * Where samples begin within a region whose box begins at this line: below its name, if that
   * fits.
   */
  public int sampleRoof(int regionRoof) {
    int room = last() - regionRoof;
    if (room >= LABEL_STRIP + Labels.HEIGHT) {
      return regionRoof + LABEL_STRIP;
    }
    return regionRoof + (room >= LABEL_STRIP ? Labels.HEIGHT : room - room / 3);
  }
}
