package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceSink;

/** A trace at each limit of the index opens, and one past it is refused. */
@Timeout(120)
class LimitsTest {
  /** Gives a sink so many of something. */
  private interface Filler {
    void fill(TraceSink sink, int count) throws IOException;
  }

  @TempDir Path folder;

  @Test
  void timelines() throws IOException {
    Filler filler =
        (sink, count) -> {
          int category = category(sink, "work");
          for (int i = 0; i < count; i++) {
            sink.state(sink.timeline(i, 0), category, 0, 1, 0);
          }
        };
    assertEquals(262_144, atLimit(filler, 262_144, "262,144 timelines").threads());
  }

  @Test
  void categories() throws IOException {
    Filler filler =
        (sink, count) -> {
          for (int i = 0; i < count; i++) {
            sink.state(sink.timeline(0, 0), category(sink, "state " + i), i, i + 1, 0);
          }
        };
    assertEquals(65_000, atLimit(filler, 65_000, "65,000 categories").categories().size());
  }

  @Test
  void overlap() throws IOException {
    Filler filler =
        (sink, count) -> {
          int category = category(sink, "work");
          for (int i = 0; i <= count; i++) {
            sink.state(sink.timeline(0, 0), category, i, 10_000 + i, 0);
          }
        };
    Overview overview = atLimit(filler, 4096, "4,096 states that overlap without nesting");
    assertEquals(14_096, overview.totals().get(0).inclusive());
  }

  @Test
  void openCategories() throws IOException {
    Filler filler =
        (sink, count) -> {
          for (int i = 1; i <= count; i++) {
            sink.state(sink.timeline(0, 0), category(sink, "" + 2 * i), -i, i, 0);
          }
        };
    Overview overview = atLimit(filler, 4096, "4,096 categories open at once on one timeline");
    for (Tally tally : overview.totals()) {
      assertEquals(overview.categories().get(tally.category()).name(), "" + tally.inclusive());
      assertEquals(2, tally.exclusive());
    }
  }

  @Test
  void name() throws IOException {
    Filler filler =
        (sink, count) ->
            sink.state(sink.timeline(0, 0), category(sink, "n".repeat(count)), 0, 1, 0);
    Overview overview = atLimit(filler, 65_535, "65,535 bytes in the name of a category");
    assertEquals(65_535, overview.categories().get(0).name().length());
  }

  @Test
  void info() throws IOException {
    Filler filler =
        (sink, count) -> {
          long value = sink.withInfo(0, new byte[count], count);
          sink.state(sink.timeline(0, 0), category(sink, "work"), 0, 1, value);
        };
    Overview overview = atLimit(filler, 65_535, "65,535 bytes of info on one drawable");
    assertEquals(1, overview.count(Shape.STATE));
  }

  /** The real limit would take 64 GB of disk, so this one is lower. */
  @Test
  void unpackedBytes() throws IOException {
    CacheFolder cache = new CacheFolder(folder.resolve("cache"), Long.MAX_VALUE);
    Traces traces = new Traces(List.of(new FakeFormat(sink -> true)), cache, folder, 1_000_000);
    Path large = packed(1_000_001);
    assertEquals(
        large + ": more than 1,000,000 bytes when unpacked, which is Rankline's limit",
        assertThrows(TraceFormatException.class, () -> traces.open(large, Progress.NONE))
            .getMessage());
    assertEquals(List.of(), List.of(cache.root.toFile().list()));
    try (Trace trace = traces.open(packed(1_000_000), Progress.NONE)) {
      assertEquals(List.of(), trace.overview().warnings());
    }
  }

  private Path packed(int bytes) throws IOException {
    Path file = folder.resolve(bytes + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write('T');
      out.write(new byte[bytes - 1]);
    }
    return file;
  }

  /** Sees that one more is refused, and returns what the limit itself gives. */
  private Overview atLimit(Filler filler, int limit, String words) throws IOException {
    Path file = Files.writeString(folder.resolve("trace"), "T");
    assertEquals(
        file + ": more than " + words + ", which is Rankline's limit",
        assertThrows(TraceFormatException.class, () -> open(file, filler, limit + 1)).getMessage());
    assertEquals(List.of(), List.of(folder.resolve("cache").toFile().list()));
    return open(file, filler, limit);
  }

  private Overview open(Path file, Filler filler, int count) throws IOException {
    FakeFormat format =
        new FakeFormat(
            sink -> {
              filler.fill(sink, count);
              return true;
            });
    Traces traces = new Traces(List.of(format), folder.resolve("cache"), Long.MAX_VALUE);
    try (Trace trace = traces.open(file, Progress.NONE)) {
      return trace.overview();
    }
  }

  private static int category(TraceSink sink, String name) {
    int category = sink.newCategory();
    sink.define(category, new Category(name, Shape.STATE, 0));
    return category;
  }
}
