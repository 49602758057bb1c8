package org.rankline.trace.analysis.compare;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;

/**
 * One thing in both traces.
 *
 * @param name its name in JSON and CSV
 * @param title its name for people
 * @param before null if it was not computed
 * @param after null if it was not computed
 */
public record Change(Kind kind, String name, String title, Figure before, Figure after) {
  /** The titles of {@link #texts}. */
  public static final List<String> HEADINGS =
      List.of("Before", "After", "Change", "Relative", "Count", "Inclusive");

  static final List<String> COLUMNS =
      List.of(
          ("kind name before after change relative beforeAtMost afterAtMost"
                  + " beforeCount afterCount beforeInclusive afterInclusive")
              .split(" "));

  /** What sort of thing it is, which gives its unit. */
  public enum Kind {
    /** A length of time of the whole run. */
    RUN,
    EFFICIENCY,
    /** A number of messages or bytes. */
    TRAFFIC,
    WAIT,
    CATEGORY,
    /** The sampled time of a function. */
    FUNCTION,
    /** The waiting in the calls of one name that a function makes. */
    SITE
  }

  /** After less before; empty if a side is not computed or only a bound. */
  OptionalDouble difference() {
    return before == null || after == null || before.atMost() || after.atMost()
        ? OptionalDouble.empty()
        : OptionalDouble.of(after.value() - before.value());
  }

  /** How much of the difference sampling alone may have made; empty unless it was sampled. */
  OptionalDouble margin() {
    return kind == Kind.FUNCTION && difference().isPresent()
        ? OptionalDouble.of(Math.hypot(before.margin(), after.margin()))
        : OptionalDouble.empty();
  }

  /** Its costliest line in the later trace, or else in the earlier one. */
  Optional<CodePlace> place() {
    return Optional.ofNullable(after)
        .map(Figure::place)
        .or(() -> Optional.ofNullable(before).map(Figure::place));
  }

  /** The difference as a part of the value before; empty also if that is 0. */
  OptionalDouble relative() {
    return difference().isEmpty() || before.value() == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(difference().getAsDouble() / before.value());
  }

  /** Its figures for people, for as many of the {@link #HEADINGS} as its kind has. */
  public List<String> texts() {
    List<String> texts =
        new ArrayList<>(List.of(text(before), text(after), differenceText(), relativeText()));
    if (isCounted()) {
      texts.add(both(figure -> number(figure.count())));
    }
    if (kind == Kind.CATEGORY) {
      texts.add(both(figure -> duration(figure.inclusive())));
    }
    return texts;
  }

  private boolean isCounted() {
    return kind == Kind.WAIT || kind == Kind.CATEGORY || kind == Kind.SITE;
  }

  private String text(Figure figure) {
    return figure == null
        ? "not computed"
        : (figure.atMost() ? "at most " : "") + text(figure.value());
  }

  private String text(double value) {
    return switch (kind) {
      case EFFICIENCY -> String.format(Locale.ROOT, "%.3f", value);
      case TRAFFIC -> number(value);
      case RUN, WAIT, CATEGORY, FUNCTION, SITE -> duration(value);
    };
  }

  private String differenceText() {
    if (difference().isEmpty()) {
      return "unknown";
    }
    double difference = difference().getAsDouble();
    return sign(difference) + (difference == 0 ? "0" : text(Math.abs(difference)));
  }

  private String relativeText() {
    if (difference().orElse(0) == 0) {
      return "";
    }
    if (Math.abs(difference().getAsDouble()) <= margin().orElse(0)) {
      return "within noise";
    }
    if (relative().isEmpty()) {
      return "new";
    }
    double relative = relative().getAsDouble();
    return relative >= 9
        ? "×" + number(Math.rint(relative + 1))
        : sign(relative) + Phrases.percent(Math.abs(relative));
  }

  private static String sign(double value) {
    return value > 0 ? "+" : value < 0 ? "-" : "";
  }

  private String both(Function<Figure, String> text) {
    String first = before == null ? "?" : text.apply(before);
    String second = after == null ? "?" : text.apply(after);
    return before == null && after == null
        ? ""
        : first.equals(second) ? first : first + " → " + second;
  }

  private static String duration(double nanos) {
    return nanos == 0 ? "0" : Times.duration(Math.round(nanos));
  }

  private static String number(double value) {
    return new DecimalFormat("#,##0.##", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(value);
  }

  /** One cell for each of the {@link #COLUMNS}. */
  Object[] cells() {
    boolean category = kind == Kind.CATEGORY;
    return new Object[] {
      kind.name().toLowerCase(Locale.ROOT),
      name,
      before == null ? null : cell(before.value()),
      after == null ? null : cell(after.value()),
      difference().isEmpty() ? null : cell(difference().getAsDouble()),
      ResultTables.ratio(relative()),
      before != null && before.atMost(),
      after != null && after.atMost(),
      before != null && isCounted() ? decimal(before.count()) : null,
      after != null && isCounted() ? decimal(after.count()) : null,
      category ? cell(before.inclusive()) : null,
      category ? cell(after.inclusive()) : null
    };
  }

  private BigDecimal cell(double value) {
    return switch (kind) {
      case EFFICIENCY -> ResultTables.ratio(OptionalDouble.of(value));
      case TRAFFIC -> decimal(value);
      case RUN, WAIT, CATEGORY, FUNCTION, SITE -> Times.seconds(Math.round(value));
    };
  }

  private static BigDecimal decimal(double value) {
    return BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_EVEN).stripTrailingZeros();
  }
}
