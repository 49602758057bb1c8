package org.rankline.bench.ui.results;

import java.io.BufferedWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.Display;
import org.rankline.bench.chart.ChartSvg;
import org.rankline.bench.chart.Palette;
import org.rankline.bench.chart.Picture;
import org.rankline.core.AtomicFiles;
import org.rankline.core.AtomicFiles.Content;
import org.rankline.core.Failures;
import org.rankline.launch.ui.SavedFiles;
import org.rankline.launch.ui.widgets.UiThread;

/** The files that the Results view writes. */
enum Export {
  TEXT("exportText", "Export Report &Text", "txt"),
  CSV("exportCsv", "Export Figures as &CSV", "csv"),
  PNG("exportPng", "Export Chart as &PNG", "png"),
  SVG("exportSvg", "Export Chart as &SVG", "svg");

  private static final int WIDTH = 960;
  private static final int HEIGHT = 540;

  /** Writes lines of CSV. */
  interface Table {
    void write(Appendable out) throws IOException;
  }

  final String command;
  final String label;
  final String title;
  final String extension;

  Export(String command, String label, String extension) {
    this.command = command;
    this.label = label;
    title = label.replace("&", "");
    this.extension = extension;
  }

  boolean isPossible(ResultPanel panel) {
    return switch (this) {
      case TEXT -> !panel.reportText().isEmpty();
      case CSV -> panel.figures().isPresent();
      case PNG, SVG -> panel.picture().isPresent();
    };
  }

  /**
   * Takes what the panel shows now and writes it in a job; then runs {@code done} on the UI thread.
   */
  void write(ResultPanel panel, Path file, Runnable done) {
    Content content =
        switch (this) {
          case TEXT -> text(panel.reportText());
          case CSV -> csv(panel.figures().orElseThrow());
          case PNG -> png(panel.picture().orElseThrow());
          case SVG -> svg(panel.picture().orElseThrow());
        };
    Job.create(
            title,
            monitor -> {
              try {
                if (AtomicFiles.isAnyOf(
                    file, History.entries().stream().map(History.Entry::file).toList())) {
                  return Status.error(file + " holds a run of the history; choose another name.");
                }
                AtomicFiles.write(file, content);
                SavedFiles.refresh(file);
                UiThread.later(done);
                return Status.OK_STATUS;
              } catch (IOException | OutOfMemoryError e) {
                return Status.error(Failures.describe(e));
              }
            })
        .schedule();
  }

  private static Content text(String text) {
    return out -> out.write(text.getBytes(StandardCharsets.UTF_8));
  }

  private static Content csv(Table table) {
    return out -> {
      Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
      table.write(writer);
      writer.flush();
    };
  }

  private static Content svg(Picture picture) {
    return out -> ChartSvg.write(picture, WIDTH, HEIGHT, out);
  }

  private static Content png(Picture picture) {
    ImageLoader loader = new ImageLoader();
    Image image = new Image(Display.getCurrent(), WIDTH, HEIGHT);
    GC gc = new GC(image);
    try {
      picture.draw(new GcPen(gc), Palette.LIGHT, WIDTH, HEIGHT);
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
}
