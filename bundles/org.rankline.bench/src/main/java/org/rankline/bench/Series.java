package org.rankline.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * One curve: a report of a result, or a table that was read from text.
 *
 * @param name the title of the report or table, with the settings that stand above a table
 * @param points in ascending order of size
 * @param roundTrip whether a time is there and back; OSU and IMB print half of that
 * @param meanOfRanks of a collective with raw timings, the points as OSU and IMB would give them
 */
public record Series(
    String name,
    Source source,
    OptionalInt pes,
    Measure measure,
    boolean roundTrip,
    List<Point> points,
    List<Point> meanOfRanks) {

  /** What wrote the figures. */
  public enum Source {
    RESULT,
    CLASSIC,
    OSU,
    IMB,
    NETPIPE
  }

  /**
   * The headline figures.
   *
   * @param latency the mean time of the smallest size in microseconds, one way for a ping-pong
   * @param peakRate the highest mean rate, in Mbyte/s
   * @param halfPeakBytes the smallest measured size with at least half of that rate
   */
  public record Summary(
      OptionalDouble latency,
      OptionalDouble peakRate,
      OptionalLong peakBytes,
      OptionalLong halfPeakBytes) {}

  /** Sorts the points. */
  public Series {
    points = points.stream().sorted(Comparator.comparingLong(Point::bytes)).toList();
  }

  /** The aggregate figures of each report, in the result's order. */
  public static List<Series> of(Result result) {
    return result.reports().stream().map(Series::of).toList();
  }

  /** The aggregate figures of a report. */
  public static Series of(Report report) {
    return of(report, Point::of, true);
  }

  /** The figures of one rank. */
  public static Series of(Report report, int pe) {
    return of(report, row -> Point.of(row, pe), false);
  }

  private static Series of(Report report, Function<Row, Point> figures, boolean aggregate) {
    OptionalInt pes = OptionalInt.of(report.pes());
    Measure measure =
        Measure.of(
            report.title(),
            Source.RESULT,
            pes,
            report.barrierAfterEachCall()
                ? Map.of(Measure.Setting.CALLS, Measure.SEPARATED)
                : Map.of());
    return new Series(
        report.title(),
        Source.RESULT,
        pes,
        measure,
        Traffic.of(report.title()) == Traffic.PING_PONG,
        report.rows().stream().map(figures).toList(),
        aggregate && measure.collective()
            ? report.rows().stream().map(Point::meanOfRanks).toList()
            : List.of());
  }

  /** The pattern that the name tells. */
  public Traffic traffic() {
    return Traffic.of(name.split(",", 2)[0]);
  }

  /** The point of a size. */
  public Optional<Point> at(long bytes) {
    return points.stream().filter(point -> point.bytes() == bytes).findFirst();
  }

  /** This series with round trips halved, as it must be to lie over one of OSU or IMB. */
  public Series oneWay() {
    if (!roundTrip) {
      return this;
    }
    List<Point> halved =
        points.stream()
            .map(p -> new Point(p.bytes(), p.time().times(0.5), p.rate(), p.quartiles()))
            .toList();
    return new Series(name, source, pes, measure, false, halved, meanOfRanks);
  }

  /** This series with its times defined as those of another, as far as its timings allow. */
  public Series beside(Series other) {
    if (!meanOfRanks.isEmpty() && (other.source == Source.OSU || other.source == Source.IMB)) {
      return new Series(name, source, pes, measure, roundTrip, meanOfRanks, List.of());
    }
    return other.roundTrip ? this : oneWay();
  }

  /** Whether the figures come from raw timings, and so have medians and quartiles. */
  public boolean raw() {
    return source == Source.RESULT;
  }

  /** The name and the number of ranks, with nothing that steers a terminal. */
  public String title() {
    String plain = name.replaceAll("\\p{Cc}", "?").strip();
    int ranks = pes.orElse(0);
    return (plain.isEmpty() ? "Untitled" : plain)
        + (ranks == 0 ? "" : " (" + ranks + (ranks == 1 ? " rank)" : " ranks)"));
  }

  /** Latency, peak rate and the size that reaches half of it. */
  public Summary summary() {
    OptionalDouble latency =
        points.isEmpty() || traffic().windowed()
            ? OptionalDouble.empty()
            : points.get(0).time().times(roundTrip ? 0.5 : 1).mean();
    OptionalDouble peak = points.stream().mapToDouble(Series::rate).filter(r -> r > 0).max();
    double top = peak.orElse(Double.NaN);
    return new Summary(latency, peak, firstWith(top), firstWith(top / 2));
  }

  private OptionalLong firstWith(double rate) {
    return points.stream().filter(p -> rate(p) >= rate).mapToLong(Point::bytes).findFirst();
  }

  private static double rate(Point point) {
    return point.rate().mean().orElse(Double.NaN);
  }
}
