package org.rankline.trace.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.formats.Formats;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/** What a trace shows, as lines that do not depend on its format. */
final class Figures {
  /** CLOG2 keeps little more of a name. */
  private static final int NAME = 24;

  private Figures() {}

  static Trace open(Path trace, Path folder) throws IOException {
    Path cache = Files.createTempDirectory(folder, "cache");
    return new Traces(Formats.all(), cache, Long.MAX_VALUE).open(trace, Progress.NONE);
  }

  /** Exports a range into a new folder, and returns the file. */
  static Path export(Trace trace, ExportFormat format, TimeRange range, Path folder)
      throws IOException {
    Path out = Files.createTempDirectory(folder, "export").resolve("out" + format.extension());
    try (Query query = trace.query()) {
      new Export(format, range, out, List.of()).write(query, Progress.NONE);
    }
    return out;
  }

  /** The drawables of these kinds that meet the range, sorted. */
  static List<String> drawables(Trace trace, TimeRange range, DrawableKind... kinds) {
    Overview overview = trace.overview();
    List<String> lines = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
        for (DrawableKind kind : kinds) {
          for (Cursor at = query.cursor(timeline, kind, range); at.next(); ) {
            lines.add(row(overview, timeline) + " " + describe(overview, kind, at));
          }
        }
      }
    }
    lines.sort(null);
    return lines;
  }

  private static String describe(Overview overview, DrawableKind kind, Cursor at) {
    if (kind == DrawableKind.ARROWS) {
      return "%s to %s at %s, tag %s, %s bytes"
          .formatted(at.sent(), row(overview, at.peer()), at.received(), at.tag(), at.number());
    } else if (kind == DrawableKind.LOOSE && at.oddity().isMessage()) {
      return "%s %s of %s, tag %s, %s bytes"
          .formatted(at.start(), at.oddity(), at.peer(), at.tag(), at.number());
    }
    String end = kind == DrawableKind.LOOSE ? at.oddity().name() : "" + at.end();
    return at.start() + " " + end + " " + name(overview, at.category());
  }

  /** Each wait, sorted. */
  static List<String> waits(Trace trace) throws IOException {
    Overview overview = trace.overview();
    List<String> lines = new ArrayList<>();
    try (Query query = trace.query()) {
      Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
      for (int timeline = 0; timeline < overview.timelines().size(); timeline++) {
        analysis
            .waits()
            .forEach(
                timeline,
                TimeRange.ALL,
                (wait, time) ->
                    lines.add(
                        "%s %s %s-%s for %s%s"
                            .formatted(
                                row(overview, wait.timeline()),
                                wait.pattern().word(),
                                wait.enter(),
                                wait.until(),
                                row(overview, wait.cause()),
                                wait.atMost() ? " at most" : "")));
      }
    }
    lines.sort(null);
    return lines;
  }

  /** The run's span, its efficiency and the length of its critical path. */
  static String summary(Trace trace) throws IOException {
    try (Query query = trace.query()) {
      Analysis analysis = Analysis.of(query, Analysis.NO_ROOT, Progress.NONE);
      return analysis.run()
          + " "
          + analysis.efficiency().parallel()
          + " "
          + analysis.efficiency().loadBalance()
          + " "
          + analysis.path().segments();
    }
  }

  private static String row(Overview overview, int timeline) {
    Timeline row = overview.timelines().get(timeline);
    return row.process() + "." + row.thread();
  }

  private static String name(Overview overview, int category) {
    String name = overview.categories().get(category).name().strip();
    return name.substring(0, Math.min(NAME, name.length()));
  }
}
