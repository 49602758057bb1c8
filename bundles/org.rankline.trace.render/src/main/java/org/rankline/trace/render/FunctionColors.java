package org.rankline.trace.render;

/**
 * The colours of functions. A name has one hue in every trace. They all lie near the background in
 * lightness and have little saturation, which sets them apart from the strong colours of MPI.
 */
public final class FunctionColors {
  /** The one name of all that a threading runtime does while it waits for work. */
  public static final String IDLE = "(idle)";

  private static final int HUES = 14;
  private static final double[] CHROMA = {0.052, 0.062, 0.052};
  private static final int[] ON_LIGHT = palette(0.90, 0.855, 0.81);
  private static final int[] ON_DARK = palette(0.44, 0.48, 0.52);

  private FunctionColors() {}

  /** The colour of a function of this name, unless the user has chosen another. */
  public static int of(String function, Theme theme) {
    if (function.equals(IDLE)) {
      return idle(theme);
    }
    int[] palette = Colors.brightness(theme.background()) < 128 ? ON_DARK : ON_LIGHT;
    // Names that differ in their last letter have neighbouring hash codes.
    long spread = Integer.toUnsignedLong(function.hashCode() * 0x9e3779b9);
    return palette[(int) (spread * palette.length >>> Integer.SIZE)];
  }

  /** The grey of a thread that only spins. */
  public static int idle(Theme theme) {
    return Colors.mix(theme.background(), theme.faint(), 42);
  }

  private static int[] palette(double... lightness) {
    int[] colors = new int[HUES * lightness.length];
    for (int i = 0; i < colors.length; i++) {
      int shade = i % lightness.length;
      double hue = 2 * Math.PI * i / colors.length;
      colors[i] =
          fromOklab(lightness[shade], CHROMA[shade] * Math.cos(hue), CHROMA[shade] * Math.sin(hue));
    }
    return colors;
  }

  /** In the Oklab space, colours of one lightness look equally light. */
  private static int fromOklab(double lightness, double a, double b) {
    double l = Math.pow(lightness + 0.3963 * a + 0.2158 * b, 3);
    double m = Math.pow(lightness - 0.1056 * a - 0.0639 * b, 3);
    double s = Math.pow(lightness - 0.0895 * a - 1.2915 * b, 3);
    return level(4.0767 * l - 3.3077 * m + 0.2310 * s) << 16
        | level(-1.2684 * l + 2.6098 * m - 0.3413 * s) << 8
        | level(-0.0042 * l - 0.7034 * m + 1.7076 * s);
  }

  private static int level(double linear) {
    return (int) Math.round(255 * Math.pow(Math.max(0, Math.min(1, linear)), 1 / 2.2));
  }
}
