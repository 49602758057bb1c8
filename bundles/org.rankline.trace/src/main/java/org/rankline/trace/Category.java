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
 * @param source categories of one name stay apart if they differ in this
 */
public record Category(
    String name,
    Shape shape,
    int color,
    String group,
    InfoFormat info,
    Paradigm paradigm,
    SourceLine source) {
  public static final int NO_COLOR = -1;

  /** That of the arrows which Rankline makes of sends and receives. */
  public static final Category MESSAGE = new Category("message", Shape.ARROW, 0xFFFFFF);

  /** That of the time in which a thread only spins or sleeps between two polls. */
  public static final Category IDLE = new Category("Idle between polls", Shape.STATE, 0xFFDAB9);

  /** By name in code-point order, then shape, colour and source. */
  public static final Comparator<Category> ORDER =
      Comparator.comparing((Category c) -> c.name.codePoints().toArray(), Arrays::compare)
          .thenComparing(c -> c.shape.word())
          .thenComparing(Category::hexColor)
          .thenComparing(c -> c.source.file())
          .thenComparingInt(c -> c.source.line())
          .thenComparing(Category::paradigm);

  /** A category whose paradigm and source are not stated. */
  public Category(String name, Shape shape, int color, String group, InfoFormat info) {
    this(name, shape, color, group, info, Paradigm.UNSTATED, SourceLine.NONE);
  }

  /** A category with no group and no info. */
  public Category(String name, Shape shape, int color) {
    this(name, shape, color, "", InfoFormat.NONE);
  }

  /** This category, with another paradigm. */
  public Category withParadigm(Paradigm other) {
    return new Category(name, shape, color, group, info, other, source);
  }

  /** This category, with another source. */
  public Category withSource(SourceLine other) {
    return new Category(name, shape, color, group, info, paradigm, other);
  }

  /** Whether its states are those of {@link #IDLE}, and so no work of the program's. */
  public boolean isIdle() {
    return shape == Shape.STATE && name.equals(IDLE.name);
  }

  /** The file's colour as {@code #rrggbb}; middle grey if it gives none. */
  public String hexColor() {
    return "#" + HexFormat.of().toHexDigits(color == NO_COLOR ? 0x808080 : color, 6);
  }
}
