package org.rankline.bench.ui.results;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Display;
import org.rankline.bench.Figures;
import org.rankline.bench.Point;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.chart.ChartSvg;
import org.rankline.bench.chart.Palette;
import org.rankline.core.AtomicFiles;
import org.rankline.core.AtomicFiles.Content;
import org.rankline.core.Csv;
import org.rankline.core.Failures;

/** The files that the Results view writes. */
enum Export {
  TEXT("exportText", "Export Report Text", "txt"),
  CSV("exportCsv", "Export Figures as CSV", "csv"),
  PNG("exportPng", "Export Chart as PNG", "png"),
  SVG("exportSvg", "Export Chart as SVG", "svg");

  private static final int WIDTH = 960;
  private static final int HEIGHT = 540;
  private static final MathContext DIGITS = new MathContext(9);

  final String command;
  final String title;
  final String extension;

  Export(String command, String title, String extension) {
    this.command = command;
    this.title = title;
    this.extension = extension;
  }

  boolean isPossible(ResultPanel panel) {
    return switch (this) {
      case TEXT -> !panel.reportText().isEmpty();
      case CSV -> !panel.scene().runs().isEmpty();
      case PNG, SVG -> !panel.chart().isEmpty();
    };
  }

  /** Takes what the panel shows now, and writes it in a job. */
  void write(ResultPanel panel, Path file) {
    String text = panel.reportText();
    List<Shown> runs = panel.scene().runs();
    Chart chart = panel.chart();
    Content content =
        switch (this) {
          case TEXT -> out -> out.write(text.getBytes(StandardCharsets.UTF_8));
          case CSV -> out -> out.write(csv(runs).getBytes(StandardCharsets.UTF_8));
          case PNG -> png(chart);
          case SVG -> out -> ChartSvg.write(chart, WIDTH, HEIGHT, out);
        };
    Job.create(
            title,
            monitor -> {
              try {
                if (holdsRun(file)) {
                  return Status.error(file + " holds a run of the history; choose another name.");
                }
                AtomicFiles.write(file, content);
                return Status.OK_STATUS;
              } catch (IOException e) {
                return Status.error(Failures.describe(e));
              }
            })
        .schedule();
  }

  private static boolean holdsRun(Path file) throws IOException {
    for (History.Entry entry : History.entries()) {
      if (Files.exists(file)
          && Files.exists(entry.file())
          && Files.isSameFile(file, entry.file())) {
        return true;
      }
    }
    return false;
  }

  private static Content png(Chart chart) {
    ImageLoader loader = new ImageLoader();
    Image image = new Image(Display.getCurrent(), WIDTH, HEIGHT);
    GC gc = new GC(image);
    try {
      chart.draw(new GcPen(gc), Palette.LIGHT, WIDTH, HEIGHT, OptionalInt.empty());
      loader.data = new ImageData[] {image.getImageData()};
    } finally {
      gc.dispose();
      image.dispose();
    }
    return out -> {
      // The loader would hide a failure to write in an unchecked exception.
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      loader.save(bytes, SWT.IMAGE_PNG);
      bytes.writeTo(out);
    };
  }

  private static String csv(List<Shown> runs) throws IOException {
    List<String> header = new ArrayList<>(List.of("run", "title", "pe", "round_trip", "bytes"));
    for (String column : List.of("time_%s_us", "rate_%s_mb_s")) {
      for (String figure : List.of("dev", "min", "ave", "max", "median", "p99")) {
        header.add(column.formatted(figure));
      }
    }
    StringBuilder text = new StringBuilder();
    Csv csv = new Csv(text, header.toArray(String[]::new));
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
    return text.toString();
  }
}
