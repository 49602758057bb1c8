package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Oddity;
import org.rankline.trace.Shape;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.open.RandomTrace.Order;
import org.rankline.trace.index.open.RandomTrace.Style;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceSink;

/** Opening traces, and the life of their indexes in the cache. */
class TracesTest {
  private final RandomTrace content = new RandomTrace(1, 2000, 2, Style.NESTED, Order.BY_END);
  private FakeFormat format = new FakeFormat(content::play);
  private long limit = Long.MAX_VALUE;
  private Path cache;
  private Path file;
  @TempDir Path folder;

  @BeforeEach
  void writeTrace() throws IOException {
    cache = Files.createDirectory(folder.resolve("cache"));
    file = Files.writeString(folder.resolve("trace"), "T1");
  }

  @Test
  void aSecondOpeningReadsNothing() throws IOException {
    assertEquals(overview(file), overview(file));
    assertEquals(1, format.reads);
  }

  @Test
  void aChangedFileReplacesItsIndex() throws IOException {
    overview(file);
    FileTime time = Files.getLastModifiedTime(file);
    overview(Files.setLastModifiedTime(Files.writeString(file, "T2"), time));
    overview(Files.setLastModifiedTime(file, FileTime.fromMillis(time.toMillis() + 5000)));
    assertEquals(3, format.reads);
    assertEquals(1, list(cache).size());
  }

  @Test
  void aChangeInTheMiddleIsSeenThoughSizeAndTimeAreKept() throws IOException {
    String margin = "T".repeat(1 << 20);
    overview(Files.writeString(file, margin + 1 + margin));
    FileTime time = Files.getLastModifiedTime(file);
    overview(Files.setLastModifiedTime(Files.writeString(file, margin + 2 + margin), time));
    assertEquals(2, format.reads);
  }

  @Test
  void onlyItsOwnerMayReadAnIndexAlsoOneThatWasOpenToAll() throws IOException {
    overview(Files.writeString(folder.resolve("earlier"), "T"));
    Files.setPosixFilePermissions(list(cache).get(0), PosixFilePermissions.fromString("rwxr-xr-x"));
    overview(file);
    assertEquals(2, list(cache).size());
    for (Path index : list(cache)) {
      assertEquals(
          PosixFilePermissions.fromString("rwx------"), Files.getPosixFilePermissions(index));
      for (Path part : list(index)) {
        assertEquals(
            PosixFilePermissions.fromString("rw-------"), Files.getPosixFilePermissions(part));
      }
    }
  }

  @Test
  void anIndexWithAShortOrMissingFileIsRebuilt() throws IOException {
    Overview sound = overview(file);
    for (Path part : list(list(cache).get(0))) {
      int reads = format.reads;
      byte[] bytes = Files.readAllBytes(part);
      Files.write(part, Arrays.copyOf(bytes, bytes.length / 2));
      assertEquals(sound, overview(file));
      Files.delete(part);
      assertEquals(sound, overview(file));
      assertEquals(reads + 2, format.reads, part::toString);
    }
  }

  @Test
  void aFlippedBitIsFoundAndDiscardingCuresIt() throws IOException {
    overview(file);
    Path records = list(cache).get(0).resolve(IndexLayout.partName(0));
    byte[] bytes = Files.readAllBytes(records);
    bytes[100] ^= 1;
    Files.write(records, bytes);
    try (Trace trace = open(file, Progress.NONE);
        Query query = trace.query()) {
      assertThrows(
          DamagedIndexException.class, query.cursor(0, DrawableKind.STATES, TimeRange.ALL)::next);
      assertThrows(DamagedIndexException.class, query::verify);
      trace.discard();
    }
    overview(file);
    assertEquals(2, format.reads);
  }

  @Test
  void cancellingAtAnyStepLeavesNothing() throws IOException {
    AtomicInteger steps = new AtomicInteger(Integer.MAX_VALUE);
    Progress countdown =
        new Progress() {
          @Override
          public boolean isCancelled() {
            return steps.decrementAndGet() < 0;
          }
        };
    open(file, countdown).discard();
    int all = Integer.MAX_VALUE - steps.get();
    assertTrue(all > 3);
    for (int allowed = 0; allowed < all; allowed++) {
      steps.set(allowed);
      assertThrows(CancellationException.class, () -> open(file, countdown));
      assertEquals(List.of(), list(cache));
    }
  }

  @Test
  void theLeastRecentlyUsedIndexGoesFirst() throws IOException {
    Path foreign = Files.writeString(folder.resolve("notes"), "");
    Path second = Files.writeString(folder.resolve("second"), "T");
    overview(file);
    Path first = list(cache).get(0);
    limit = list(first).stream().mapToLong(part -> part.toFile().length()).sum() * 5 / 2;
    overview(second);
    foreign = Files.move(foreign, cache.resolve("notes"));
    for (Path index : list(cache)) {
      Files.setLastModifiedTime(index, FileTime.fromMillis(index.equals(first) ? 1000 : 2000));
    }
    overview(file);
    overview(Files.writeString(folder.resolve("third"), "T"));
    overview(file);
    assertEquals(3, format.reads);
    overview(second);
    assertEquals(4, format.reads);
    assertTrue(Files.exists(foreign));
  }

  @Test
  void theEnvironmentSetsTheLimit() throws IOException {
    Path second = Files.writeString(folder.resolve("second"), "T");
    limited("1").open(file, Progress.NONE).close();
    limited("1").open(second, Progress.NONE).close();
    assertEquals(2, list(cache).size());
    for (String bad : List.of("1.5", "-1", "20G", "9999999999")) {
      IOException e = assertThrows(IOException.class, () -> limited(bad).open(file, Progress.NONE));
      assertTrue(e.getMessage().startsWith("RANKLINE_CACHE_LIMIT is '" + bad + "'"));
    }
    limited("0").open(Files.writeString(folder.resolve("third"), "T"), Progress.NONE).close();
    assertEquals(1, list(cache).size());
  }

  private Traces limited(String gigabytes) {
    return new Traces(
        List.of(format),
        Map.of("RANKLINE_CACHE", cache.toString(), "RANKLINE_CACHE_LIMIT", gigabytes));
  }

  @Test
  void anUnusableCacheIsReplacedByATemporaryFolder() throws IOException {
    Overview sound = overview(file);
    Path spare = Files.createDirectory(folder.resolve("spare"));
    try (Trace trace = withoutCache(spare).open(file, Progress.NONE)) {
      assertEquals(sound.totals(), trace.overview().totals());
      assertEquals(
          "the index cannot be stored in "
              + file
              + " (not a folder), so it is built at each opening;"
              + " set RANKLINE_CACHE to another folder",
          trace.overview().warnings().get(0));
      assertEquals(1, list(spare).size());
    }
    assertEquals(List.of(), list(spare));
  }

  @Test
  void withNowhereToWriteTheMessageSaysWhatToDo() {
    Traces traces = withoutCache(folder.resolve("absent"));
    String message =
        assertThrows(IOException.class, () -> traces.open(file, Progress.NONE)).getMessage();
    assertTrue(message.startsWith(file + ": the index cannot be stored in " + file), message);
    assertTrue(message.contains(" nor in " + folder.resolve("absent")), message);
    assertTrue(message.endsWith("to a writable folder with free space"), message);
  }

  private Traces withoutCache(Path spare) {
    return new Traces(List.of(format), Map.of("RANKLINE_CACHE", "" + file, "TMPDIR", "" + spare));
  }

  @Test
  void anIndexDeletedWhileItIsBuiltIsBuiltElsewhere() throws IOException {
    Overview sound = overview(Files.writeString(folder.resolve("other"), "T"));
    format =
        new FakeFormat(
            sink -> {
              list(cache).forEach(CacheFolder::delete);
              return content.play(sink);
            });
    assertEquals(sound.totals(), overview(file).totals());
    assertEquals(2, format.reads);
  }

  @Test
  void aFileThatChangesWhileItIsReadIsSaidToAndNotRemembered() throws IOException {
    format = new FakeFormat(sink -> Files.writeString(file, "T123") != null && content.play(sink));
    assertEquals(
        List.of("the file changed while it was being read; open it again"),
        overview(file).damage());
    assertEquals(List.of(), list(cache));
  }

  @Test
  void aStateThatNeverEndedHasRoomToBeSeen() throws IOException {
    format =
        new FakeFormat(
            sink -> {
              int category = category(sink);
              sink.state(sink.timeline(0, 0), category, 0, 1000, 0);
              sink.loose(Oddity.UNFINISHED_STATE, sink.timeline(1, 0), category, 2500, 0, 0, 0);
              return true;
            });
    assertEquals(new TimeRange(0, 2601), overview(file).extent());
    assertEquals(1000, overview(file).end());
  }

  @Test
  void aQueryOutlivesItsTrace() throws IOException {
    Trace trace = open(file, Progress.NONE);
    try (Query query = trace.query()) {
      trace.close();
      assertThrows(CancellationException.class, trace::query);
      assertTrue(query.cursor(0, DrawableKind.STATES, TimeRange.ALL).next());
    }
  }

  @Test
  void theLoserOfARaceUsesItsOwnIndexAndRemovesIt() throws IOException {
    format =
        new FakeFormat(sink -> (format.reads > 1 || overview(file) != null) && content.play(sink));
    assertEquals(content.categories, overview(file).categories());
    assertEquals(2, format.reads);
    assertEquals(1, list(cache).size());
  }

  @Test
  void aReaderCanStartAgain() throws IOException {
    Overview once = overview(Files.writeString(folder.resolve("other"), "T"));
    format = new FakeFormat(sink -> content.play(sink) && format.reads > 1);
    assertEquals(once, overview(file));
    assertEquals(2, format.reads);
  }

  @Test
  void aLargeFileIsPreviewedFromItsBeginning() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(64 << 20);
    }
    format =
        new FakeFormat(
            sink -> {
              int category = category(sink);
              for (int i = 0; i < 100_000 && sink.advance(0); i++) {
                sink.state(sink.timeline(0, 0), category, i, i + 1, 0);
              }
              return true;
            });
    List<Trace> previews = new ArrayList<>();
    try (Trace whole = traces().open(file, Progress.NONE, previews::add);
        Trace preview = previews.get(0)) {
      assertEquals(100_000, whole.overview().end());
      assertEquals(50_000, preview.overview().end());
    }
    assertEquals(1, list(cache).size());
  }

  @Test
  void aTraceMayHoldNothing() throws IOException {
    format = new FakeFormat(sink -> true);
    Overview overview = overview(file);
    assertEquals(List.of(), overview.timelines());
    assertEquals(0, overview.end());
  }

  @Test
  void nestingIsExactUpToItsLimitAndRefusedBeyond() throws IOException {
    int deepest = Limits.NESTING;
    format = new FakeFormat(sink -> nest(sink, deepest));
    long total = (long) deepest * (deepest + 1);
    assertEquals(
        List.of(new Tally(0, deepest, total, 2 * deepest, 2 * deepest, 2, 2 * deepest)),
        overview(file).totals());
    format = new FakeFormat(sink -> nest(sink, deepest + 1));
    Path deeper = Files.writeString(folder.resolve("deeper"), "T");
    assertEquals(
        deeper + ": more than 100,000 states nested in each other, which is Rankline's limit",
        assertThrows(TraceFormatException.class, () -> overview(deeper)).getMessage());
    assertFalse(list(cache).toString().contains("building"));
  }

  private static boolean nest(TraceSink sink, int depth) throws IOException {
    int category = category(sink);
    for (int i = 1; i <= depth; i++) {
      sink.state(sink.timeline(0, 0), category, -i, i, 0);
    }
    return true;
  }

  private static int category(TraceSink sink) {
    int category = sink.newCategory();
    sink.define(category, new Category("work", Shape.STATE, 0));
    return category;
  }

  private Traces traces() {
    return new Traces(List.of(format), cache, limit);
  }

  private Trace open(Path path, Progress progress) throws IOException {
    return traces().open(path, progress);
  }

  private Overview overview(Path path) throws IOException {
    try (Trace trace = open(path, Progress.NONE);
        Query query = trace.query()) {
      query.verify();
      return trace.overview();
    }
  }

  private static List<Path> list(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.toList();
    }
  }
}
