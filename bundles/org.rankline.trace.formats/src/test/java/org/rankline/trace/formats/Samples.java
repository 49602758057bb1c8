package org.rankline.trace.formats;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.open.Traces;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/** The traces that the tests read. */
public final class Samples {
  public static final Path ROOT = Path.of(System.getProperty("rankline.root")).toAbsolutePath();
  public static final Path OWN = ROOT.resolve("testdata/traces");

  /** A format is tested once its extension is here. */
  private static final List<String> EXTENSIONS = List.of(".clog2", ".slog", ".slog2", ".clog");

  private Samples() {}

  /** The collection beside the checkout. Without it the test is skipped, or in CI fails. */
  public static Path shared() {
    Path folder = ROOT.resolve("../shared/traces").normalize();
    if (!"true".equals(System.getenv("CI"))) {
      assumeTrue(Files.isDirectory(folder), folder + " is absent");
    }
    return folder;
  }

  /** The traces under a folder; at least one. */
  public static List<Path> under(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder.toRealPath())) {
      List<Path> traces =
          files.filter(f -> EXTENSIONS.stream().anyMatch(f.toString()::endsWith)).sorted().toList();
      assertFalse(traces.isEmpty(), "no traces under " + folder);
      return traces;
    }
  }

  /** Opens a trace, with its index in a new folder under {@code scratch}. */
  public static Trace open(Path trace, Path scratch) throws IOException {
    Path cache = Files.createTempDirectory(scratch, "cache");
    return new Traces(Formats.all(), cache, Long.MAX_VALUE).open(trace, Progress.NONE);
  }

  /** All the drawables of one type, by timeline and then by time. */
  public static <T extends Drawable> List<T> all(Trace trace, Class<T> type) {
    List<Drawable> found = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int timeline = 0; timeline < trace.overview().timelines().size(); timeline++) {
        for (DrawableKind kind : DrawableKind.values()) {
          Cursor cursor = query.cursor(timeline, kind, TimeRange.ALL);
          while (cursor.next()) {
            found.add(cursor.drawable());
          }
        }
      }
    }
    return found.stream().filter(type::isInstance).map(type::cast).toList();
  }
}
