package org.rankline.bench.ui.results;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.core.Csv;

/** The runs of a chart as CSV, with a line for each size of each. */
record FiguresCsv(List<Shown> runs) implements Export.Table {
  private static final MathContext DIGITS = new MathContext(9);

  @Override
  public void write(Appendable out) throws IOException {
    List<String> header = new ArrayList<>(List.of("run", "title", "pe", "round_trip", "bytes"));
    for (String column : List.of("time_%s_us", "rate_%s_mb_s")) {
      for (String figure : List.of("dev", "min", "ave", "max", "median", "p99")) {
        header.add(column.formatted(figure));
      }
    }

    Csv csv = new Csv(out, header.toArray(String[]::new));
    for (Shown run : runs) {
      for (Point point : run.series().points()) {
        List<Object> cells = new ArrayList<>(List.of(run.name(), run.series().name().strip()));
        cells.add(run.pe() == Shown.AGGREGATE ? null : run.pe());
        cells.add(Boolean.toString(run.series().roundTrip()));
        cells.add(point.bytes());
        for (Figures f : List.of(point.time(), point.rate())) {
          for (OptionalDouble value :
              List.of(f.deviation(), f.min(), f.mean(), f.max(), f.median(), f.p99())) {
            cells.add(
                value.isEmpty()
                    ? null
                    : new BigDecimal(value.getAsDouble(), DIGITS).stripTrailingZeros());
          }
        }
        csv.row(cells.toArray());
      }
    }
  }
}
