package org.rankline.trace.index.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.rankline.core.Progress;
import org.rankline.trace.index.cache.CacheFolder;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFileWriter;
import org.rankline.trace.index.store.OverviewFile;
import org.rankline.trace.index.tally.Tallies;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.read.TraceReader;

/** Builds an index in an empty folder: reads and sorts, then writes the tables on all cores. */
public final class IndexBuilder {
  private static final int RECORDS_PER_THREAD = 100_000;

  /** A state that never ended is given at least this fraction of the extent, to be seen in. */
  private static final int ROOM_DIVISOR = 25;

  private final Path folder;
  private final Progress progress;
  private final IndexSink intake;
  private final Numbering numbering;
  private final long[] directory;
  private final AtomicInteger nextTimeline = new AtomicInteger();
  private final AtomicLong written = new AtomicLong();
  private final Tallies totals = new Tallies();
  private final BitSet parts = new BitSet();

  private IndexBuilder(Path folder, Progress progress, IndexSink intake) throws IOException {
    this.folder = folder;
    this.progress = progress;
    this.intake = intake;
    numbering = intake.finish();
    directory = new long[numbering.timelines.size() * IndexLayout.ENTRY];
  }

  /**
   * Indexes the first {@code enough} drawables or so; all of them, if that is the greatest long.
   * Returns the folder, which is deleted if that fails.
   */
  public static Path build(
      Path folder, String format, TraceReader reader, long enough, Progress progress)
      throws IOException {
    boolean built = false;
    try {
      fill(folder, format, reader, enough, progress);
      built = true;
      return folder;
    } finally {
      if (!built) {
        CacheFolder.delete(folder);
      }
    }
  }

  private static void fill(
      Path folder, String format, TraceReader reader, long enough, Progress progress)
      throws IOException {
    while (true) {
      // The workers close first: they read what the intake unmaps.
      try (IndexSink intake = new IndexSink(progress, enough);
          Workers workers = new Workers()) {
        intake.open(folder, workers);
        if (reader.read(intake)) {
          IndexBuilder builder = new IndexBuilder(folder, progress, intake);
          builder.writeTables(workers);
          OverviewFile.write(folder, builder.overview(format, reader.version()), builder.parts);
          return;
        }
      }
      Files.delete(folder.resolve(IndexLayout.INFO));
    }
  }

  private void writeTables(Workers workers) throws IOException {
    List<Future<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < Math.min(Workers.COUNT, 1 + intake.records / RECORDS_PER_THREAD); i++) {
      int thread = i;
      tasks.add(workers.start(() -> writeShare(thread)));
    }
    for (Future<Void> task : tasks) {
      Workers.await(task);
    }
    try (LongFileWriter writer = new LongFileWriter(folder.resolve(IndexLayout.DIRECTORY))) {
      writer.write(directory, 0, directory.length);
      writer.finish();
    }
  }

  private Void writeShare(int thread) throws IOException {
    try (TableFiles files = new TableFiles(folder, thread)) {
      TableWriter writer = new TableWriter(numbering, directory, files);
      for (int timeline = nextTimeline.getAndIncrement();
          timeline < numbering.timelines.size();
          timeline = nextTimeline.getAndIncrement()) {
        for (DrawableKind kind : DrawableKind.values()) {
          RunMerge records = new RunMerge(intake.runs(kind), numbering.readerTimeline[timeline]);
          writer.write(timeline, kind, records, count -> advance(thread, count));
        }
      }
      BitSet numbers = files.finish();
      synchronized (totals) {
        totals.addAll(writer.totals);
        parts.or(numbers);
      }
    }
    return null;
  }

  private void advance(int thread, int records) {
    progress.checkCancelled();
    double done = Math.min(1, (double) written.addAndGet(records) / (intake.records + 1));
    if (thread == 0) {
      progress.report("Indexing", IndexSink.READING_SHARE + done * (1 - IndexSink.READING_SHARE));
    }
  }

  private Overview overview(String format, String version) {
    List<Timeline> counted = intake.countedTimelines();
    TimeRange drawn = bounds(DrawableKind.STATES, DrawableKind.EVENTS, DrawableKind.ARROWS);
    TimeRange all = bounds(DrawableKind.values());
    return new Overview(
        format,
        version,
        numbering.timelines,
        numbering.categories,
        totals.toList(numbering.categories),
        (int) counted.stream().mapToInt(Timeline::process).distinct().count(),
        counted.size(),
        drawn.from(),
        drawn.to(),
        new TimeRange(
            all.from(),
            Math.max(all.to(), intake.lastUnfinished + all.length() / ROOM_DIVISOR) + 1),
        intake.arrowBytes,
        intake.backwardArrows,
        intake.oddities,
        intake.warnings,
        numbering.renumber(intake.viewMaps));
  }

  /** From the least to the greatest time in tables of these kinds. */
  private TimeRange bounds(DrawableKind... kinds) {
    long from = Long.MAX_VALUE;
    long to = Long.MIN_VALUE;
    for (int entry = 0; entry < directory.length; entry += IndexLayout.ENTRY) {
      for (DrawableKind kind : kinds) {
        int table = entry + kind.ordinal() * IndexLayout.TABLE;
        if (directory[table + IndexLayout.COUNT] > 0) {
          from = Math.min(from, directory[table + IndexLayout.START]);
          to = Math.max(to, directory[table + IndexLayout.LAST_END]);
        }
      }
    }
    return from > to ? new TimeRange(0, 0) : new TimeRange(from, to);
  }
}
