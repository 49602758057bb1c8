package org.rankline.trace.service.legend;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.Locale;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.Times;

/** The legend's columns, in their order. */
public enum LegendColumn {
  NAME("Name", "A box is a state, a triangle an event, an arrow a message"),
  SHARE("Share", "Exclusive time as a part of the time of all ranks"),
  EXCLUSIVE("Exclusive", "Time without the states inside it; ≈ marks an estimate from samples"),
  INCLUSIVE("Inclusive", "Time with the states inside it; recursion counts once"),
  COUNT("Count", "States, events or messages"),
  SHORTEST("Shortest", "The shortest state or message"),
  MEAN("Mean", "The mean length of a state or message"),
  LONGEST("Longest", "The longest state or message"),
  SEARCHABLE("Searchable", "Whether a search finds the category");

  private final String title;
  private final String meaning;

  LegendColumn(String title, String meaning) {
    this.title = title;
    this.meaning = meaning;
  }

  public String title() {
    return title;
  }

  public String meaning() {
    return meaning;
  }

  /** What the cell says; empty where the figure means nothing for the line. */
  public String text(LegendLine line) {
    String text = plainText(line);
    if (line.isSampled() && figure(line) >= 0 && (this == EXCLUSIVE || this == INCLUSIVE)) {
      return estimate(figure(line), line.atLeast());
    }
    if (!line.atLeast() || text.isEmpty()) {
      return text;
    }
    return switch (this) {
      case NAME, SEARCHABLE -> text;
      case SHORTEST -> "≤ " + text;
      case MEAN -> "";
      case SHARE, EXCLUSIVE, INCLUSIVE, COUNT, LONGEST -> "≥ " + text;
    };
  }

  /** Samples seldom bear out more than two digits. */
  private static String estimate(long nanos, boolean atLeast) {
    MathContext digits = new MathContext(2, atLeast ? RoundingMode.DOWN : RoundingMode.HALF_UP);
    String[] parts = Times.duration(new BigDecimal(nanos, digits).longValue()).split(" ", 2);
    return (atLeast ? "≥ " : "≈ ")
        + new BigDecimal(parts[0], digits).toPlainString()
        + " "
        + parts[1];
  }

  private String plainText(LegendLine line) {
    return switch (this) {
      case NAME -> line.name();
      case SHARE -> line.hasShare() ? percent(line.share()) : "";
      case COUNT -> line.isSampled() ? "" : String.format(Locale.ROOT, "%,d", line.tally().count());
      case SEARCHABLE -> line.searchable() ? "yes" : "no";
      default -> figure(line) < 0 ? "" : Times.duration(figure(line));
    };
  }

  private static String percent(double share) {
    return share > 0 && share < 0.0005
        ? "<0.1%"
        : String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }

  /** The number that the column sorts by, or -1 for an empty cell. */
  long figure(LegendLine line) {
    Tally tally = line.tally();
    return switch (this) {
      case NAME -> -1;
      case SHARE, EXCLUSIVE -> line.takesTime() ? tally.exclusive() : -1;
      case INCLUSIVE -> line.shape() == Shape.STATE ? tally.inclusive() : -1;
      case COUNT -> line.isSampled() ? -1 : tally.count();
      case SHORTEST -> line.hasLengths() ? tally.shortest() : -1;
      case MEAN -> line.hasLengths() ? tally.mean() : -1;
      case LONGEST -> line.hasLengths() ? tally.longest() : -1;
      case SEARCHABLE -> line.searchable() ? 1 : 0;
    };
  }

  /** Names from A, figures from the greatest, or the reverse. Empty cells come last either way. */
  Comparator<LegendLine> order(boolean reversed) {
    Comparator<LegendLine> order =
        this == NAME
            ? Comparator.comparing(LegendLine::name, String.CASE_INSENSITIVE_ORDER)
            : Comparator.comparingLong(this::figure).reversed();
    return Comparator.comparing((LegendLine line) -> figure(line) < 0)
        .thenComparing(reversed ? order.reversed() : order);
  }
}
