package org.rankline.trace;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;

/**
 * A kind of drawable, such as the calls of {@code MPI_Recv}.
 *
 * @param color {@code 0xRRGGBB} as the file gives it, or {@link #NO_COLOR}
 * @param group the class that the file puts it in, or empty
 * @param info how to read the info bytes of its drawables
 */
public record Category(String name, Shape shape, int color, String group, InfoFormat info) {
  public static final int NO_COLOR = -1;

  /** By name in code-point order, then shape and colour. */
  public static final Comparator<Category> ORDER =
      Comparator.comparing((Category c) -> c.name.codePoints().toArray(), Arrays::compare)
          .thenComparing(c -> c.shape.word())
          .thenComparing(Category::hexColor);

  /** A category with no group and no info. */
  public Category(String name, Shape shape, int color) {
    this(name, shape, color, "", InfoFormat.NONE);
  }

  /** The file's colour as {@code #rrggbb}; middle grey if it gives none. */
  public String hexColor() {
    return "#" + HexFormat.of().toHexDigits(color == NO_COLOR ? 0x808080 : color, 6);
  }
}
