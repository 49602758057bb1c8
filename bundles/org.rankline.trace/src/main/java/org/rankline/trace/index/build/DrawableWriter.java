package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.sort.SortedRuns;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.InfoStore;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.index.store.TimelineMarks;
import org.rankline.trace.index.tally.Tallies;
import org.rankline.trace.model.Limits;
import org.rankline.trace.model.Tally;

/**
 * Where one thread of a build puts its drawables, with files of its own. Number 0 is the reader's
 * thread, which may write to any timeline at any time. The others take one process after another,
 * and number their timelines as they meet them.
 */
final class DrawableWriter implements Closeable {
  final int number;
  final TraceCatalog catalog;
  final InfoStore infos;
  final Map<Oddity, Long> oddities = new EnumMap<>(Oddity.class);

  /** By the reader's category. */
  final Tallies untimed = new Tallies();

  /** By timeline, the newest entries of its gaps and of its untimed calls. */
  final Map<Integer, long[]> marks = new HashMap<>();

  /** For typed fields on their way to {@link #infos}. */
  final PackedBytes fields = new PackedBytes();

  /** The contexts that are sites, and the timelines that have one, by the reader's numbers. */
  final BitSet sites = new BitSet();

  final BitSet timelinesWithSites = new BitSet();

  long records;
  long backwardArrows;
  long arrowBytes;
  long lastUnfinished = Long.MIN_VALUE;

  /** For each kind of drawable, and then for samples. */
  private final SortedRuns[] runs = new SortedRuns[DrawableKind.values().length + 1];

  /** Sorts on the workers if they are given, and otherwise on the calling thread. */
  DrawableWriter(Path folder, int number, TraceCatalog catalog, @Nullable Workers workers)
      throws IOException {
    this.number = number;
    this.catalog = catalog;
    infos = new InfoStore(folder, number);
    try {
      for (DrawableKind kind : DrawableKind.values()) {
        Path file = folder.resolve("runs-" + number + "-" + kind);
        runs[kind.ordinal()] = new SortedRuns(file, kind.width, workers);
      }
      Path file = folder.resolve("runs-" + number + "-samples");
      runs[runs.length - 1] = new SortedRuns(file, SampleWriter.SORTED_WIDTH, workers);
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** In these methods, {@code row} is this writer's number for the timeline. */
  void state(int timeline, int row, int category, long start, long end, long value)
      throws IOException {
    long word = use(timeline, category, 0, value);
    runs(DrawableKind.STATES).add(row, start, end, word, word);
  }

  void event(int timeline, int row, int category, long time, long value) throws IOException {
    long word = use(timeline, category, 0, value);
    runs(DrawableKind.EVENTS).add(row, time, time, word, word);
  }

  void sample(int timeline, int row, long time, long weight, int context) throws IOException {
    if (weight > 0) {
      records++;
      catalog.count(timeline);
      long kept = Math.min(Math.min(weight, Limits.WEIGHT), time + Limits.TIME);
      samples().add(row, time, time, context, kept);
    }
  }

  SortedRuns samples() {
    return runs[runs.length - 1];
  }

  /** Only the reader's thread writes arrows. */
  void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException {
    int backward = received < sent ? 1 : 0;
    backwardArrows += backward;
    catalog.count(to);
    long word = use(from, category, backward, value);
    long peer = IndexLayout.pair(tag, to);
    runs(DrawableKind.ARROWS)
        .add(from, Math.min(sent, received), Math.max(sent, received), word, peer);
  }

  /** {@code peer} is a pair of the tag and the other process. */
  void loose(Oddity kind, int timeline, int row, int category, long time, long peer, long value)
      throws IOException {
    if (!catalog.truncated) {
      oddities.merge(kind, 1L, Long::sum);
      if (kind == Oddity.UNFINISHED_STATE) {
        lastUnfinished = Math.max(lastUnfinished, time);
      }
      catalog.show(timeline);
      catalog.use(category);
      long word = IndexLayout.word(category, kind.ordinal(), value);
      runs(DrawableKind.LOOSE).add(row, time, time, word, peer);
    }
  }

  void mark(int timeline, TimelineMarks.Change change, long time) throws IOException {
    long[] newest = marks.computeIfAbsent(timeline, key -> new long[2]);
    newest[0] = infos.addTyped(0, TimelineMarks.encode(newest[0], change, time));
    catalog.hasGaps = true;
    catalog.count(timeline);
  }

  void untimed(int timeline, Tally tally) throws IOException {
    long[] newest = marks.computeIfAbsent(timeline, key -> new long[2]);
    newest[1] = infos.addTyped(0, TimelineMarks.encode(newest[1], tally));
    untimed.add(tally);
    catalog.count(timeline);
    catalog.use(tally.category());
  }

  private long use(int timeline, int category, int detail, long value) {
    records++;
    catalog.count(timeline);
    catalog.use(category);
    return IndexLayout.word(category, detail, value);
  }

  /** The rows below this one will have no more records. */
  void retire(int rows) {
    for (SortedRuns each : runs) {
      each.retire(rows);
    }
  }

  SortedRuns runs(DrawableKind kind) {
    return runs[kind.ordinal()];
  }

  /** Ends the reading. */
  void finish() throws IOException {
    infos.finish();
    for (SortedRuns each : runs) {
      each.finish();
    }
  }

  @Override
  public void close() throws IOException {
    infos.close();
    for (SortedRuns each : runs) {
      if (each != null) {
        each.close();
      }
    }
  }
}
