package org.rankline.bench.chart;

import java.util.List;

/** The colours of a chart, as 0xRRGGBB. */
public record Palette(int background, int text, int grid, List<Integer> curves) {
  /** For paper, and for exported pictures. */
  public static final Palette LIGHT =
      new Palette(
          0xffffff,
          0x30343a,
          0xe2e5e9,
          List.of(0x2b7bd6, 0xd9640a, 0x0a8f6a, 0xb8509a, 0x6b5bd0, 0x96780a, 0x5c6670));

  private static final List<Integer> BRIGHT =
      List.of(0x62aaf5, 0xffa04d, 0x3fcfa3, 0xf08fd0, 0xb0a4ff, 0xe3cc52, 0xb8c0c8);

  /** The colours that can be read on this background. */
  public static Palette on(int background) {
    if ((background >> 8 & 0xff) >= 128) {
      return new Palette(background, LIGHT.text, LIGHT.grid, LIGHT.curves);
    }
    return new Palette(background, 0xdcdfe3, 0x4a4e54, BRIGHT);
  }

  /** The same, with another colour for the first curve. */
  public Palette withFirst(int colour) {
    Integer[] changed = curves.toArray(Integer[]::new);
    changed[0] = colour;
    return new Palette(background, text, grid, List.of(changed));
  }

  int curve(int style) {
    return curves.get(style % curves.size());
  }
}
