package org.rankline.trace.render;

/** Arithmetic on {@code 0xRRGGBB} colours. */
public final class Colors {
  private static final int[] DISTINCT = {
    0x4e9bd4, 0xf0a04b, 0x62b56b, 0xd9675f, 0xa48ad4, 0xb58a6a, 0xe590c4, 0xbfc24f, 0x55c2c9,
    0x8f9bab
  };

  private Colors() {}

  /** The colour {@code amount} 256ths of the way from {@code from} to {@code to}. */
  public static int mix(int from, int to, int amount) {
    int rest = 256 - amount;
    int redBlue = (from & 0xff00ff) * rest + (to & 0xff00ff) * amount >>> 8;
    int green = (from & 0xff00) * rest + (to & 0xff00) * amount >>> 8;
    return redBlue & 0xff00ff | green & 0xff00;
  }

  /** As the eye sees it, from 0 to 255. */
  public static int brightness(int color) {
    return (77 * (color >> 16 & 255) + 150 * (color >> 8 & 255) + 29 * (color & 255)) >> 8;
  }

  /** The outline of a shape of this colour. */
  public static int edge(int color) {
    return mix(color, brightness(color) < 40 ? 0xffffff : 0, 80);
  }

  /** Black or white, whichever reads better on this colour. */
  public static int textOn(int color) {
    return brightness(color) < 125 ? 0xffffff : 0x101010;
  }

  /** One of a series of colours in which neighbours differ clearly. */
  static int distinct(int number) {
    int round = number / DISTINCT.length % 3;
    return mix(DISTINCT[number % DISTINCT.length], round == 1 ? 0 : 0xffffff, round == 0 ? 0 : 90);
  }
}
