package org.rankline.trace.index.sort;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFile;
import org.rankline.trace.index.store.LongFileWriter;

/**
 * The first half of an external sort. Records gather in a batch; a full one is sorted by timeline
 * and time on another thread and written as a run, while the reader fills the next.
 *
 * <p>Streams come nearly in order, one process after another. Their batches are small, and are put
 * right on the thread that fills them, in one pass that moves only the states which enclose others.
 */
public final class SortedRuns implements Closeable {
  /**
   * A batch that stays in the processor's cache is fastest, until timelines get few records each.
   */
  private static final int SMALL_BATCH = 1 << 16;

  private static final int STREAM_BATCH = 1 << 14;
  private static final int LARGE_BATCH = 1 << 19;
  private static final int RECORDS_PER_TIMELINE = 32;

  /**
   * At {@code offset}: for each timeline from {@code first} and for the end, a pair of the records
   * and the words before it; then the records, as {@link RunEncoding} has them.
   */
  record Run(long offset, int first, int end) {}

  final int width;
  private final List<Run> runs = new ArrayList<>();

  private final Path path;
  private final @Nullable Workers workers;
  private final LongFileWriter writer;
  private Batch filling = new Batch();
  private Batch sorting = new Batch();
  private long[] sorted = new long[0];
  private long[] packed = new long[0];
  private Future<?> pending = CompletableFuture.completedFuture(null);
  private int timelines;
  private int retired;
  private @Nullable LongFile file;

  private static final class Batch {
    long[] words = new long[0];
    int[] timelines = new int[0];
    int size;

    /** No timeline in it is below this one. */
    int first;
  }

  /** Sorts on the workers; without them, it is for streams. */
  public SortedRuns(Path path, int width, @Nullable Workers workers) throws IOException {
    this.path = path;
    this.width = width;
    this.workers = workers;
    writer = new LongFileWriter(path);
  }

  /** Adds a record. In one of three words, {@code last} must be {@code word} again. */
  public void add(int timeline, long start, long end, long word, long last) throws IOException {
    if (filling.size == filling.timelines.length) {
      makeRoom();
    }
    Batch batch = filling;
    int at = batch.size * width;
    batch.words[at] = start;
    batch.words[at + 1] = end;
    batch.words[at + 2] = word;
    batch.words[at + width - 1] = last;
    batch.timelines[batch.size++] = timeline;
    if (timeline >= timelines) {
      timelines = timeline + 1;
    }
  }

  /** Says that the timelines below this one will have no more records. */
  public void retire(int timeline) {
    retired = timeline;
    if (filling.size == 0) {
      filling.first = timeline;
    }
  }

  /** Writes the last run and maps the file. */
  public void finish() throws IOException {
    handOver();
    Workers.await(pending);
    filling = new Batch();
    sorting = filling;
    sorted = new long[0];
    packed = sorted;
    writer.finish();
    file = new LongFile(path);
  }

  LongFile file() {
    return Objects.requireNonNull(file);
  }

  /** The runs that may have records of this timeline. Neither end of a run ever falls. */
  List<Run> runsOf(int timeline) {
    return runs.subList(
        firstThat(run -> run.end() > timeline), firstThat(run -> run.first() > timeline));
  }

  private int firstThat(Predicate<Run> test) {
    int low = 0;
    for (int high = runs.size(); low < high; ) {
      int middle = (low + high) >>> 1;
      if (test.test(runs.get(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private void makeRoom() throws IOException {
    int wanted = Math.min(LARGE_BATCH, Math.max(SMALL_BATCH, timelines * RECORDS_PER_TIMELINE));
    int stream =
        Math.min(LARGE_BATCH, Math.max(STREAM_BATCH, (timelines - retired) * RECORDS_PER_TIMELINE));
    if (filling.size >= (workers == null ? stream : wanted)) {
      handOver();
    }
    if (filling.size == filling.timelines.length) {
      int capacity = Math.max(1024, 2 * filling.size);
      filling.words = Arrays.copyOf(filling.words, capacity * width);
      filling.timelines = Arrays.copyOf(filling.timelines, capacity);
    }
  }

  private void handOver() throws IOException {
    Workers.await(pending);
    Batch full = filling;
    int known = timelines;
    if (full.size > 0 && workers == null) {
      runs.add(write(full, known));
    } else if (full.size > 0 && workers != null) {
      filling = sorting;
      sorting = full;
      pending = workers.start(() -> runs.add(write(full, known)));
    }
    filling.size = 0;
    filling.first = retired;
  }

  private Run write(Batch batch, int end) throws IOException {
    int known = end - batch.first;
    if (sorted.length < batch.words.length) {
      sorted = new long[batch.words.length];
    }
    int most = known + 1 + batch.size * (width + 1);
    if (packed.length < most) {
      packed = new long[most];
    }
    int[] bounds = bounds(batch, known);
    scatter(batch, bounds.clone());
    int at = known + 1;
    for (int timeline = 0; timeline < known; timeline++) {
      packed[timeline] = IndexLayout.pair(bounds[timeline] / width, at);
      RecordSort.sort(sorted, bounds[timeline], bounds[timeline + 1], width);
      at = RunEncoding.pack(sorted, bounds[timeline], bounds[timeline + 1], width, packed, at);
    }
    packed[known] = IndexLayout.pair(batch.size, at);
    Run run = new Run(writer.position(), batch.first, end);
    writer.write(packed, 0, at);
    return run;
  }

  private int[] bounds(Batch batch, int known) {
    int[] bounds = new int[known + 1];
    for (int i = 0; i < batch.size; i++) {
      bounds[batch.timelines[i] - batch.first + 1] += width;
    }
    for (int timeline = 0; timeline < known; timeline++) {
      bounds[timeline + 1] += bounds[timeline];
    }
    return bounds;
  }

  private void scatter(Batch batch, int[] next) {
    long[] source = batch.words;
    for (int i = 0, from = 0; i < batch.size; i++, from += width) {
      int timeline = batch.timelines[i] - batch.first;
      int to = next[timeline];
      next[timeline] = to + width;
      sorted[to] = source[from];
      sorted[to + 1] = source[from + 1];
      sorted[to + 2] = source[from + 2];
      sorted[to + width - 1] = source[from + width - 1];
    }
  }

  /** Deletes the runs. The workers must have stopped. */
  @Override
  public void close() throws IOException {
    writer.close();
    if (file != null) {
      file.close();
    }
    Files.deleteIfExists(path);
  }
}
