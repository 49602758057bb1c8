package org.rankline.trace.index.open;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rankline.core.Progress;
import org.rankline.trace.index.open.RandomTrace.Order;
import org.rankline.trace.index.open.RandomTrace.Style;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DamagedIndexException;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.TimeRange;

/** Second indexes with other times, and their life in the cache. */
class RetimingTest {
  private static final Retiming SAME = (timeline, time) -> time;

  private final RandomTrace content = new RandomTrace(3, 2000, 4, Style.TANGLED, Order.SHUFFLED);
  private final FakeFormat format = new FakeFormat(content::play);
  private int builds;
  private Path cache;
  private Path file;
  private Traces traces;
  @TempDir Path folder;

  @BeforeEach
  void writeTrace() throws IOException {
    cache = folder.resolve("cache");
    file = Files.writeString(folder.resolve("trace"), "T1");
    traces = new Traces(List.of(format), cache, Long.MAX_VALUE);
  }

  @Test
  void theSameTimesGiveTheSameTraceEvenWhereRecordsTie() throws IOException {
    try (Trace recorded = traces.open(file, Progress.NONE);
        Trace again = retime(recorded, SAME)) {
      assertEquals(recorded.overview(), again.overview());
      assertEquals(drawables(recorded), drawables(again));
    }
  }

  @Test
  void itIsBuiltOnceAndStaysWithItsTraceInACacheTooSmallForBoth() throws IOException {
    traces = new Traces(List.of(format), cache, 1);
    retimeFile();
    retimeFile();
    assertEquals(List.of(1, 1), List.of(format.reads, builds));
    traces.open(Files.writeString(folder.resolve("other"), "T"), Progress.NONE).close();
    assertEquals(1, list(cache).size());
  }

  @Test
  void itGoesWhenItsFileChangesOrItsTraceIsDiscarded() throws IOException {
    retimeFile();
    traces.open(Files.writeString(file, "T22"), Progress.NONE).close();
    assertEquals(1, list(cache).size());
    retimeFile();
    assertEquals(2, list(cache).size());
    traces.open(file, Progress.NONE).discard();
    assertEquals(List.of(), list(cache));
  }

  @Test
  void aDamagedOneIsBuiltAgainWithoutReadingTheFile() throws IOException {
    retimeFile();
    Path records = list(cache).get(1).resolve(IndexLayout.partName(0));
    byte[] bytes = Files.readAllBytes(records);
    bytes[100] ^= 1;
    Files.write(records, bytes);
    try (Trace recorded = traces.open(file, Progress.NONE);
        Trace damaged = retime(recorded, SAME)) {
      assertThrows(DamagedIndexException.class, () -> drawables(damaged));
      damaged.discard();
    }
    retimeFile();
    Files.delete(records);
    retimeFile();
    assertEquals(List.of(1, 3), List.of(format.reads, builds));
  }

  @Test
  void ifTheCacheCannotTakeItItIsTemporary() throws IOException {
    Path spare = Files.createDirectory(folder.resolve("spare"));
    traces =
        new Traces(List.of(format), Map.of("RANKLINE_CACHE", "" + cache, "TMPDIR", "" + spare));
    try (Trace recorded = traces.open(file, Progress.NONE)) {
      Files.move(cache, folder.resolve("moved"));
      Files.writeString(cache, "no folder");
      try (Trace again = retime(recorded, SAME)) {
        assertEquals(recorded.overview(), again.overview());
        assertEquals(1, list(spare).size());
      }
      Files.delete(spare);
      String message = assertThrows(IOException.class, () -> retime(recorded, SAME)).getMessage();
      assertTrue(message.contains(cache + " (not a folder) nor in " + spare), message);
    }
  }

  @Test
  void timesOutOfRangeAreRefused() throws IOException {
    try (Trace recorded = traces.open(file, Progress.NONE)) {
      assertThrows(IOException.class, () -> retime(recorded, (timeline, time) -> Limits.TIME + 1));
      assertEquals(1, list(cache).size());
    }
  }

  @Test
  void aShareOutlivesItsTrace() throws IOException {
    Trace recorded = traces.open(file, Progress.NONE);
    try (Trace share = recorded.share()) {
      recorded.close();
      assertEquals(content.drawables.size(), drawables(share).size());
    }
  }

  private void retimeFile() throws IOException {
    try (Trace recorded = traces.open(file, Progress.NONE)) {
      retime(recorded, SAME).close();
    }
  }

  private Trace retime(Trace recorded, Retiming retiming) throws IOException {
    return recorded.retimed(
        "test",
        () -> {
          builds++;
          return retiming;
        },
        Progress.NONE);
  }

  private static List<Drawable> drawables(Trace trace) {
    List<Drawable> all = new ArrayList<>();
    try (Query query = trace.query()) {
      for (int timeline = 0; timeline < trace.overview().timelines().size(); timeline++) {
        for (DrawableKind kind : DrawableKind.values()) {
          for (Cursor at = query.cursor(timeline, kind, TimeRange.ALL); at.next(); ) {
            all.add(at.drawable());
          }
        }
      }
    }
    return all;
  }

  private static List<Path> list(Path parent) throws IOException {
    try (Stream<Path> files = Files.list(parent)) {
      return files.sorted().toList();
    }
  }
}
