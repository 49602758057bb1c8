package org.rankline.cli.trace;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/**
 * {@code --from} and {@code --to}. They are checked as they are parsed, before any file is read.
 */
public final class RangeOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  private @Nullable Long from;
  private @Nullable Long to;

  // Reflection lists methods in any order; other options have the order -1.
  @Option(
      names = "--from",
      order = -3,
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "Begin at this time on the trace's clock.")
  void from(Long nanos) {
    from = nanos;
    checkOrder();
  }

  @Option(
      names = "--to",
      order = -2,
      paramLabel = "SECONDS",
      converter = Seconds.class,
      description = "Stop just before this time.")
  void to(Long nanos) {
    to = nanos;
    checkOrder();
  }

  /**
   * The range asked for, with the fallback's ends for those not given. It is empty if the ends are
   * equal, or if the only one given lies beyond the fallback's other end.
   */
  public TimeRange range(TimeRange fallback) {
    long start = from != null ? from : Math.min(fallback.from(), to != null ? to : Long.MAX_VALUE);
    return new TimeRange(start, to != null ? to : Math.max(start, fallback.to()));
  }

  private void checkOrder() {
    if (from != null && to != null && from > to) {
      throw new ParameterException(
          command.commandLine(),
          "--from (" + Times.instant(from) + ") is later than --to (" + Times.instant(to) + ")");
    }
  }

  /** Decimal seconds to the nearest nanosecond, which a double misses on a clock of the epoch. */
  static final class Seconds implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      BigDecimal seconds;
      try {
        seconds = new BigDecimal(text.strip());
      } catch (NumberFormatException e) {
        throw new TypeConversionException("'" + text + "' is not a number of seconds, as 0.25 is");
      }
      // The double goes first: rounding a number with a wild exponent would take minutes.
      double roughly = seconds.doubleValue();
      if (!Times.isValid(roughly)) {
        throw new TypeConversionException("'" + text + "' is more than 126 years from zero");
      }
      return roughly == 0
          ? 0
          : seconds.movePointRight(9).setScale(0, RoundingMode.HALF_EVEN).longValueExact();
    }
  }
}
