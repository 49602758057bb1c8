package org.rankline.bench.ui.results;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.Series;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.chart.Curve;
import org.rankline.bench.chart.Curve.Sample;
import org.rankline.bench.compare.Comparison;
import org.rankline.bench.compare.Comparison.Line;
import org.rankline.bench.compare.Judgement;

/**
 * What the view shows at one time.
 *
 * @param runs those on the chart, with the chosen one first
 * @param compared the chosen table against the baseline's
 * @param judgement of all tables of the chosen run
 */
record Scene(
    Optional<Shown> chosen,
    List<Shown> runs,
    Optional<Compared> compared,
    Optional<Judgement> judgement) {
  static final Scene EMPTY =
      new Scene(Optional.empty(), List.of(), Optional.empty(), Optional.empty());

  /** A comparison, and the place of its baseline among the runs. */
  record Compared(int baseline, Comparison comparison) {}

  Map<Long, Line> changes() {
    Map<Long, Line> lines = new HashMap<>();
    compared.ifPresent(c -> c.comparison().lines().forEach(line -> lines.put(line.bytes(), line)));
    return lines;
  }

  /**
   * Draws the figures that a comparison judges: medians, or means beside text. Round trips are
   * halved where they would lie over one-way times.
   */
  Chart chart(boolean ofTime) {
    boolean mixed = runs.stream().map(run -> run.series().roundTrip()).distinct().count() > 1;
    boolean roundTrips = !mixed && runs.stream().anyMatch(run -> run.series().roundTrip());
    boolean medians =
        compared
            .map(c -> c.comparison().medians())
            .orElseGet(() -> runs.stream().allMatch(run -> run.series().raw()));
    List<Curve> curves =
        IntStream.range(0, runs.size()).mapToObj(i -> curve(i, ofTime, mixed, medians)).toList();
    String time = mixed ? "one-way time" : roundTrips ? "round trip" : "time";
    String figure = medians ? "Median " : "Mean ";
    return ofTime
        ? new Chart(figure + time, "\u00b5s", curves)
        : new Chart(figure + "rate", "MB/s", curves);
  }

  private Curve curve(int index, boolean ofTime, boolean oneWay, boolean medians) {
    Series series = oneWay ? judged(index).oneWay() : judged(index);
    boolean median = medians && series.raw();
    Map<Long, Line> changes = index == 0 ? changes() : Map.of();
    List<Sample> samples =
        series.points().stream()
            .map(p -> sample(p, ofTime, median, changes.get(p.bytes())))
            .toList();
    String label = runs.get(index).label();
    Curve curve = new Curve(label + (median == medians ? "" : " (mean)"), index, samples);
    return curve.samples().isEmpty() ? new Curve(label + " (absent)", index, List.of()) : curve;
  }

  private Series judged(int index) {
    if (compared.isPresent() && (index == 0 || index == compared.get().baseline())) {
      Comparison comparison = compared.get().comparison();
      return index == 0 ? comparison.other() : comparison.base();
    }
    Series series = runs.get(index).series();
    return runs.stream().map(Shown::series).reduce(series, Series::beside);
  }

  private static Sample sample(Point point, boolean ofTime, boolean median, Line change) {
    Figures figures = ofTime ? point.time() : point.rate();
    return new Sample(
        point.bytes(),
        figures.typical(median),
        figures.min().orElse(Double.NaN),
        figures.max().orElse(Double.NaN),
        Captions.changed(change) ? Captions.change(change) : "");
  }
}
