package org.rankline.trace.formats.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.rankline.trace.Category;
import org.rankline.trace.Ending;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Shape;
import org.rankline.trace.Track;
import org.rankline.trace.formats.recording.container.FileBytes;
import org.rankline.trace.formats.recording.run.CategoryNumbers;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.LastCall;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankStreams;
import org.rankline.trace.formats.recording.run.World;
import org.rankline.trace.formats.recording.symbols.CodeMap;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.TraceFormatException;
import org.rankline.trace.read.TraceSink;

/** Gives a sink the timelines of a surveyed run, several ranks at a time. */
final class Pass {
  private static final int RED = 0xFF0000;

  private final Run run;
  private final Endings endings;
  private final CodeMap codes;
  private final TraceSink sink;
  private final Set<String> told;
  private final CategoryNumbers numbers;
  private final Map<Integer, List<Integer>> timelines = new ConcurrentHashMap<>();
  private final Map<Integer, Long> deaths = new ConcurrentHashMap<>();
  private final AtomicLong end = new AtomicLong();
  private final AtomicLong strangers = new AtomicLong();

  /**
   * @param told the warnings that the survey has given already
   */
  Pass(Run run, Endings endings, CodeMap codes, TraceSink sink, Set<String> told) {
    this.run = run;
    this.endings = endings;
    this.codes = codes;
    this.sink = sink;
    this.told = told;
    numbers = new CategoryNumbers(sink);
  }

  void read() throws IOException {
    for (World world : run.worlds) {
      for (int rank = 0; rank < world.size(); rank++) {
        int timeline = sink.timeline(world.process(rank), 0);
        sink.list(timeline);
        if (!world.isRecorded(rank)) {
          sink.describe(timeline, new Track(name(world, rank, 0), "", Track.Kind.THREAD, ""));
          sink.ended(world.process(rank), new Ending(Ending.Kind.NOT_RECORDED, 0));
        }
      }
    }
    if (!sink.readProcesses(run.ranks.size(), (i, process) -> read(run.ranks.get(i), process))) {
      return;
    }
    if (run.ranks.stream().allMatch(rank -> rank.beats)
        && run.ranks.stream().anyMatch(rank -> endings.of(rank).kind() != Ending.Kind.FINISHED)) {
      sink.jobEnded(end.get());
    }
    for (Rank rank : run.ranks) {
      for (LastCall last : rank.lastCalls) {
        if (!rank.mayRun && !last.polled()) {
          markEnd(rank, last);
        }
      }
    }
    if (strangers.get() > 0) {
      sink.warn(
          strangers
              + " sends and receives are left out: their peers are of a world that cannot be told, or is not in the recording.");
    }
    run.communicators.offerMap(sink, process -> timelines.getOrDefault(process, List.of()));
  }

  private void read(Rank rank, ProcessSink process) throws IOException {
    RankStreams streams =
        new RankStreams(sink, process, rank.process(), run.categories, numbers, codes);
    describe(rank, 0, sink.timeline(rank.process(), 0));
    if (rank.surveyed) {
      replay(rank, streams, process);
      if (streams.isWanted()) {
        sink.ended(rank.process(), endings.of(rank).at(streams.end()));
      }
      if (endings.of(rank).hasEnded()) {
        deaths.put(rank.process(), streams.end());
      }
    }
    streams.timelines().forEach((thread, timeline) -> describe(rank, thread, timeline));
    timelines.put(rank.process(), List.copyOf(streams.timelines().values()));
    end.accumulateAndGet(streams.end(), Math::max);
    strangers.addAndGet(streams.strangers());
  }

  /** Any other failure than these is the sink's. */
  private void replay(Rank rank, RankStreams streams, ProcessSink process) throws IOException {
    FileBytes file;
    try {
      file = rank.file.open();
    } catch (IOException e) {
      warn(Run.damage(rank, e), process);
      return;
    }
    try (file) {
      rank.log.replay(file, rank, streams);
      if (streams.isWanted() && file.isAltered()) {
        process.warn(
            "%s: its checksum is wrong, so any record of rank %s may be wrong too"
                .formatted(rank.file.name(), rank.process()));
      }
    } catch (DamageException | TraceFormatException e) {
      warn(Run.damage(rank, e), process);
    }
  }

  private void warn(String warning, ProcessSink process) {
    if (!told.contains(warning)) {
      process.warn(warning);
    }
  }

  private void describe(Rank rank, int thread, int timeline) {
    String name = name(rank.world, rank.header().rank(), thread);
    sink.describe(timeline, new Track(name, rank.header().host(), Track.Kind.THREAD, rank.cores));
  }

  /** With one world, the numbers say all. */
  private String name(World world, int rank, int thread) {
    return run.worlds.size() == 1
        ? ""
        : "world "
            + (world.number() + 1)
            + " rank "
            + rank
            + (thread == 0 ? "" : " thread " + thread);
  }

  /** The call stays an unfinished state. An event where that ends says what it waited for. */
  private void markEnd(Rank rank, LastCall last) throws IOException {
    Category category =
        new Category("Ended in " + last.call(), Shape.EVENT, RED, "", new InfoFormat("%s"));
    byte[] words = last.info().getBytes(StandardCharsets.UTF_8);
    byte[] info =
        ByteBuffer.allocate(Character.BYTES + words.length)
            .putChar((char) words.length)
            .put(words)
            .array();
    long value = sink.withInfo(0, info, info.length);
    sink.event(
        sink.timeline(rank.process(), last.thread()),
        numbers.of(category),
        deaths.getOrDefault(rank.process(), end.get()),
        value);
  }
}
