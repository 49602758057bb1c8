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

/**
 * What the view shows at one time.
 *
 * @param runs those on the chart, with the chosen one first
 * @param comparison of the chosen run with the baseline
 */
record Scene(Optional<Shown> chosen, List<Shown> runs, Optional<Comparison> comparison) {
  static final Scene EMPTY = new Scene(Optional.empty(), List.of(), Optional.empty());

  Map<Long, Line> changes() {
    Map<Long, Line> lines = new HashMap<>();
    comparison.ifPresent(c -> c.lines().forEach(line -> lines.put(line.bytes(), line)));
    return lines;
  }

  /** Round trips are halved where they would lie over one-way times. */
  Chart chart(boolean ofTime) {
    boolean mixed = runs.stream().map(run -> run.series().roundTrip()).distinct().count() > 1;
    boolean roundTrips = !mixed && runs.stream().anyMatch(run -> run.series().roundTrip());
    List<Curve> curves =
        IntStream.range(0, runs.size()).mapToObj(i -> curve(i, ofTime, mixed)).toList();
    String time = mixed ? "One-way time" : roundTrips ? "Round trip" : "Time";
    return ofTime ? new Chart(time, "\u00b5s", curves) : new Chart("Rate", "MB/s", curves);
  }

  private Curve curve(int index, boolean ofTime, boolean oneWay) {
    Shown run = runs.get(index);
    Series series = oneWay ? run.series().oneWay() : run.series();
    Map<Long, Line> changes = index == 0 ? changes() : Map.of();
    List<Sample> samples =
        series.points().stream().map(p -> sample(p, ofTime, changes.get(p.bytes()))).toList();
    Curve curve = new Curve(run.label(), index, samples);
    return curve.samples().isEmpty()
        ? new Curve(run.label() + " (absent)", index, List.of())
        : curve;
  }

  private static Sample sample(Point point, boolean ofTime, Line change) {
    Figures figures = ofTime ? point.time() : point.rate();
    return new Sample(
        point.bytes(),
        figures.mean().orElse(Double.NaN),
        figures.min().orElse(Double.NaN),
        figures.max().orElse(Double.NaN),
        Captions.changed(change) ? Captions.change(change) : "");
  }
}
