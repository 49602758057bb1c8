package org.rankline.trace.service.legend;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Theme;

/**
 * Colours that stay apart for people who lack one kind of cone. The first seven are Okabe and
 * Ito's; each later one is the farthest from all before it, for the eye that tells them apart
 * least.
 */
public final class SafePalette {
  private static final int[] FIRST = {
    0x0072b2, 0xe69f00, 0xf0e442, 0x56b4e9, 0xd55e00, 0x009e73, 0xcc79a7
  };
  private static final int SIZE = 24;

  /** Linear RGB as seen with all cones, and without L, M or S cones (Machado's model). */
  private static final double[][][] EYES = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
    {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
    {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.147}, {0.005, 0.691, 0.304}}
  };

  private static final int[] COLORS = series();

  private SafePalette() {}

  /**
   * Recolours states and events, those with most exclusive time first. Past the palette's end its
   * later colours repeat, so that the first seven stay unique. Arrows keep their colour.
   */
  public static Look apply(Look look, List<Tally> tallies) {
    List<Tally> ranked =
        tallies.stream()
            .filter(tally -> look.categories().get(tally.category()).shape() != Shape.ARROW)
            .sorted(
                Comparator.comparingLong(Tally::exclusive)
                    .thenComparingLong(Tally::count)
                    .reversed())
            .toList();
    Map<Integer, Integer> colors = new HashMap<>();
    for (int rank = 0; rank < ranked.size(); rank++) {
      int place = rank < SIZE ? rank : FIRST.length + (rank - SIZE) % (SIZE - FIRST.length);
      colors.put(ranked.get(rank).category(), COLORS[place]);
    }
    return look.with(i -> look.choice(i).withColor(colors.getOrDefault(i, look.choice(i).color())));
  }

  private static int[] series() {
    int[] candidates =
        IntStream.range(0, 216).map(i -> (i / 36 << 16 | i / 6 % 6 << 8 | i % 6) * 0x33).toArray();
    double[][][] seen =
        Arrays.stream(candidates).mapToObj(SafePalette::seen).toArray(double[][][]::new);
    double[] room = new double[candidates.length];
    Arrays.fill(room, Double.MAX_VALUE);
    keepAway(Theme.LIGHT.background(), seen, room);
    keepAway(Theme.DARK.background(), seen, room);
    keepAway(0, seen, room);
    int[] series = Arrays.copyOf(FIRST, SIZE);
    for (int place = 0; place < SIZE; place++) {
      if (place >= FIRST.length) {
        series[place] =
            candidates[
                IntStream.range(0, room.length)
                    .reduce((a, b) -> room[b] > room[a] ? b : a)
                    .orElseThrow()];
      }
      keepAway(series[place], seen, room);
    }
    return series;
  }

  private static void keepAway(int color, double[][][] candidates, double[] room) {
    double[][] taken = seen(color);
    for (int i = 0; i < room.length; i++) {
      for (int eye = 0; eye < EYES.length; eye++) {
        double[] a = taken[eye];
        double[] b = candidates[i][eye];
        room[i] = Math.min(room[i], Math.hypot(a[0] - b[0], Math.hypot(a[1] - b[1], a[2] - b[2])));
      }
    }
  }

  /** The colour in CIELAB for each eye. */
  private static double[][] seen(int color) {
    double[] rgb =
        IntStream.of(16, 8, 0)
            .mapToDouble(shift -> Math.pow((color >> shift & 255) / 255.0, 2.2))
            .toArray();
    double[][] seen = new double[EYES.length][];
    for (int eye = 0; eye < EYES.length; eye++) {
      double[] light =
          Arrays.stream(EYES[eye])
              .mapToDouble(row -> Math.max(0, Math.min(1, dot(rgb, row))))
              .toArray();
      double x = Math.cbrt(dot(light, 0.434, 0.376, 0.190));
      double y = Math.cbrt(dot(light, 0.213, 0.715, 0.072));
      double z = Math.cbrt(dot(light, 0.018, 0.109, 0.873));
      seen[eye] = new double[] {116 * y - 16, 500 * (x - y), 200 * (y - z)};
    }
    return seen;
  }

  private static double dot(double[] a, double... b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  }
}
