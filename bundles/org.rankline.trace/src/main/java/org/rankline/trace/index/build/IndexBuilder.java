package org.rankline.trace.index.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Oddity;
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
  private final IndexSink sink;
  private final List<DrawableWriter> writers;
  private final long records;
  private final Numbering numbering;
  private final long[] directory;
  private final int[] stackDepths;
  private final AtomicInteger nextTimeline = new AtomicInteger();
  private final AtomicLong written = new AtomicLong();
  private final Tallies totals = new Tallies();
  private final BitSet parts = new BitSet();
  private long untimedCalls;
  private long samples;
  private int contexts;

  /** The time that samples cover, if there are any. */
  private Optional<TimeRange> sampled = Optional.empty();

  private long firstSample;

  private IndexBuilder(Path folder, Progress progress, IndexSink sink) throws IOException {
    this.folder = folder;
    this.progress = progress;
    this.sink = sink;
    writers = sink.finish();
    records = sum(writer -> writer.records);
    // A counter is drawn beneath a row of its process.
    sink.catalog.showProcesses(sink.counters.processes());
    numbering = sink.catalog.number();
    stackDepths = new int[numbering.timelines.size()];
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
    } catch (InternalError fault) {
      // How Java reports a store to a mapped page that the disk cannot hold.
      throw new IOException("no space left for working files", fault);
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
      // The workers stop first: they read what the sink unmaps.
      try (Workers workers = new Workers();
          IndexSink sink = new IndexSink(folder, workers, progress, enough)) {
        try {
          if (reader.read(sink)) {
            new IndexBuilder(folder, progress, sink).write(workers, format, reader.version());
            return;
          }
        } finally {
          workers.stop();
        }
      }
      try (Stream<Path> files = Files.list(folder)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void write(Workers workers, String format, String version) throws IOException {
    writeTables(workers);
    new OverviewFile(overview(format, version), parts, writers.size(), numbering.categoryOf)
        .write(folder);
  }

  private void writeTables(Workers workers) throws IOException {
    List<Future<Void>> tasks = new ArrayList<>();
    for (int i = 0; i < Math.min(Workers.COUNT, 1 + records / RECORDS_PER_THREAD); i++) {
      int thread = i;
      tasks.add(workers.start(() -> writeShare(thread)));
    }
    writeStacks();
    sink.counters.write(progress);
    for (Future<Void> task : tasks) {
      Workers.await(task);
    }
    writers.forEach(this::addMarks);
    try (LongFileWriter writer = new LongFileWriter(folder.resolve(IndexLayout.DIRECTORY))) {
      writer.write(directory, 0, directory.length);
      writer.finish();
    }
  }

  /** Writes contexts and samples, and enters the last stacks. */
  private void writeStacks() throws IOException {
    int[] levels = sink.contexts.levels();
    int[] contextOf = sink.contexts.write(folder);
    contexts = contextOf.length - 1;
    sink.catalog.lastStacks.forEach(
        (timeline, context) ->
            directory[numbering.timelineOf[timeline] * IndexLayout.ENTRY + IndexLayout.LAST_STACK] =
                contextOf[context]);
    try (SampleWriter writer = new SampleWriter(folder, contextOf, levels)) {
      for (int timeline = 0; timeline < numbering.timelines.size(); timeline++) {
        progress.checkCancelled();
        stackDepths[timeline] =
            writer.write(
                sink.samples(numbering.readerTimeline[timeline]),
                directory,
                timeline * IndexLayout.ENTRY);
      }
      writer.finish();
      samples = writer.count;
      if (samples > 0) {
        firstSample = writer.firstTaken;
        sampled = Optional.of(new TimeRange(writer.from, writer.to));
        sink.catalog.declare(Capability.SAMPLES);
      }
    }
    addSites(levels);
  }

  private void addSites(int[] levels) {
    int deepest =
        writers.stream()
            .flatMapToInt(writer -> writer.sites.stream())
            .map(site -> levels[site])
            .max()
            .orElse(0);
    if (deepest > 0) {
      sink.catalog.declare(Capability.CALL_SITES);
    }
    writers.stream()
        .flatMapToInt(writer -> writer.timelinesWithSites.stream())
        .map(timeline -> numbering.timelineOf[timeline])
        .filter(timeline -> timeline >= 0)
        .forEach(timeline -> stackDepths[timeline] = Math.max(stackDepths[timeline], deepest));
  }

  private Void writeShare(int thread) throws IOException {
    try (TableFiles files = new TableFiles(folder, thread)) {
      TableWriter writer = new TableWriter(numbering, directory, files);
      for (int timeline = nextTimeline.getAndIncrement();
          timeline < numbering.timelines.size();
          timeline = nextTimeline.getAndIncrement()) {
        for (DrawableKind kind : DrawableKind.values()) {
          RunMerge merge = sink.records(kind, numbering.readerTimeline[timeline]);
          writer.write(timeline, kind, merge, count -> advance(thread, count));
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

  private void advance(int thread, int count) {
    progress.checkCancelled();
    double done = Math.min(1, (double) written.addAndGet(count) / (records + 1));
    if (thread == 0) {
      progress.report("Indexing", IndexSink.READING_SHARE + done * (1 - IndexSink.READING_SHARE));
    }
  }

  private Overview overview(String format, String version) {
    List<Timeline> counted = sink.catalog.countedTimelines();
    Map<Oddity, Long> oddities = new EnumMap<>(Oddity.class);
    writers.forEach(
        writer -> writer.oddities.forEach((kind, n) -> oddities.merge(kind, n, Long::sum)));
    long lastUnfinished =
        writers.stream().mapToLong(writer -> writer.lastUnfinished).max().orElseThrow();
    TimeRange drawn = bounds(false, DrawableKind.STATES, DrawableKind.EVENTS, DrawableKind.ARROWS);
    TimeRange all = bounds(true, DrawableKind.values());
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
            all.from(), Math.max(all.to(), lastUnfinished + all.length() / ROOM_DIVISOR) + 1),
        sum(writer -> writer.arrowBytes),
        sum(writer -> writer.backwardArrows),
        oddities,
        sink.catalog.warnings,
        numbering.renumber(sink.catalog.viewMaps),
        sink.catalog.details(
            numbering,
            untimedCalls,
            samples,
            contexts,
            sink.counters.tracks,
            Arrays.stream(stackDepths).boxed().toList()));
  }

  private long sum(ToLongFunction<DrawableWriter> figure) {
    return writers.stream().mapToLong(figure).sum();
  }

  /** Enters what the timelines have beside their tables, and adds their untimed calls up. */
  private void addMarks(DrawableWriter writer) {
    writer.marks.forEach(
        (timeline, newest) -> {
          int entry = numbering.timelineOf[timeline] * IndexLayout.ENTRY;
          directory[entry + IndexLayout.GAPS] = newest[0];
          directory[entry + IndexLayout.UNTIMED] = newest[1];
        });
    Tallies untimed = writer.untimed;
    for (int i = 0; i < untimed.size; i++) {
      int at = untimed.slots[i] * Tallies.WORDS;
      totals.addLengths(numbering.categoryOf[untimed.slots[i]], untimed.words, at);
      totals.addTimes(numbering.categoryOf[untimed.slots[i]], untimed.words, at);
      untimedCalls += untimed.words[at + Tallies.COUNT];
    }
  }

  /**
   * From the least to the greatest time in tables of these kinds, or on to the job's end. Samples
   * count if that is asked for or the tables are empty, and counters if there is nothing else.
   */
  private TimeRange bounds(boolean withSamples, DrawableKind... kinds) {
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
    if (sampled.isPresent() && (withSamples || from > to)) {
      from = withSamples ? Math.min(from, sampled.get().from()) : firstSample;
      to = Math.max(to, sampled.get().to());
    }
    if (from > to) {
      from = sink.counters.from;
      to = sink.counters.to;
    }
    to = Math.max(to, sink.catalog.lastKnown().orElse(to));
    return from > to ? new TimeRange(0, 0) : new TimeRange(from, to);
  }
}
