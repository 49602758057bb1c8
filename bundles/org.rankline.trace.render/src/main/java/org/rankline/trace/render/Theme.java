package org.rankline.trace.render;

/** The colours of everything but the categories, as {@code 0xRRGGBB}. */
public record Theme(
    int background, int stripe, int grid, int margin, int text, int faint, int accent, int alarm) {
  public static final Theme LIGHT =
      new Theme(0xffffff, 0xf6f7f9, 0xe3e6ea, 0xf1f2f4, 0x1c2026, 0x69707a, 0x1a66d6, 0xd1242f);
  public static final Theme DARK =
      new Theme(0x1e2024, 0x24272c, 0x353941, 0x2b2e33, 0xe8eaed, 0x9aa1ab, 0x6cb0ff, 0xff6b6b);

  /** The theme that suits a window of this colour. */
  public static Theme on(int background) {
    return Colors.brightness(background) < 128 ? DARK : LIGHT;
  }
}
