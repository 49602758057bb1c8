package org.rankline.bench.ui.results;

import java.util.Optional;
import org.rankline.bench.Report;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;

/**
 * One report or table of a run, as the view shows it.
 *
 * @param pe the rank whose figures these are, or {@link #AGGREGATE}
 */
record Shown(String name, SeriesFile content, int part, int pe, Series series) {
  static final int AGGREGATE = -1;

  /** A run without that rank's timings gives its aggregate. The content must hold a series. */
  static Shown of(String name, SeriesFile content, int wantedPart, int wantedPe) {
    int part = Math.max(0, Math.min(wantedPart, content.series().size() - 1));
    Shown all = new Shown(name, content, part, AGGREGATE, content.series().get(part));
    return all.report()
        .filter(report -> wantedPe != AGGREGATE && wantedPe < report.pes())
        .map(report -> new Shown(name, content, part, wantedPe, Series.of(report, wantedPe)))
        .orElse(all);
  }

  /** The figures of all ranks together, whichever are shown. */
  Series aggregate() {
    return content.series().get(part);
  }

  Optional<Report> report() {
    return content.result().map(result -> result.reports().get(part));
  }

  /** Its name in a key. */
  String label() {
    return name
        + (content.series().size() > 1 ? ", " + series.name().strip() : "")
        + (pe == AGGREGATE ? "" : ", PE " + pe);
  }
}
