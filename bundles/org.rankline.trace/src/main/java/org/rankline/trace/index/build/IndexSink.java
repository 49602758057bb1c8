package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Counter;
import org.rankline.trace.Ending;
import org.rankline.trace.Frame;
import org.rankline.trace.Oddity;
import org.rankline.trace.OpenCall;
import org.rankline.trace.RunFacts;
import org.rankline.trace.Track;
import org.rankline.trace.ViewMap;
import org.rankline.trace.Window;
import org.rankline.trace.index.match.MessageMatcher;
import org.rankline.trace.index.match.PostingOrder;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.store.Communicators;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFileWriter;
import org.rankline.trace.index.store.PackedBytes;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ProcessReader;
import org.rankline.trace.read.ThreadStream;

/** The sink of an index build: hands what it is given to the catalog, a writer or the matcher. */
final class IndexSink implements CopySink, Closeable {
  /** The part of a build that reading takes, roughly. */
  static final double READING_SHARE = 0.65;

  final TraceCatalog catalog = new TraceCatalog();
  final ContextTable contexts = new ContextTable();
  final CounterWriter counters;

  private final Path folder;
  private final Progress progress;
  private final long enough;
  private final DrawableWriter out;
  private final MessageMatcher matcher;
  private final StreamGroup streams;
  private final ProcessPool pool;

  /** The entries of communicators and windows, by key. */
  private final SortedMap<Long, Long> definitions = new TreeMap<>();

  private long lastInfo;
  private long lastNumber;
  private boolean tagged;

  /** Asks the reader to stop after {@code enough} records, and then takes no loose halves. */
  IndexSink(Path folder, Workers workers, Progress progress, long enough) throws IOException {
    this.folder = folder;
    this.progress = progress;
    this.enough = enough;
    out = new DrawableWriter(folder, 0, catalog, workers);
    try {
      matcher = new MessageMatcher(folder, new ArrowWriter(out));
      streams = new StreamGroup(out, new PostingOrder(folder, matcher));
    } catch (IOException e) {
      out.close();
      throw e;
    }
    try {
      counters = new CounterWriter(folder);
    } catch (IOException e) {
      try (matcher;
          streams) {
        throw e;
      }
    }
    pool = new ProcessPool(folder, catalog, workers, progress, enough);
  }

  @Override
  public boolean advance(double fraction) {
    progress.checkCancelled();
    progress.report("Reading", fraction * READING_SHARE);
    return wantsMore();
  }

  private boolean wantsMore() {
    if (out.records >= enough) {
      catalog.truncated = true;
    }
    return !catalog.truncated;
  }

  @Override
  public int timeline(int process, int thread) {
    return catalog.timeline(process, thread);
  }

  @Override
  public void list(int timeline) {
    catalog.count(timeline);
  }

  @Override
  public void describe(int timeline, Track track) {
    catalog.describe(timeline, track);
  }

  @Override
  public int newCategory() {
    return catalog.newCategory();
  }

  @Override
  public void define(int category, Category definition) {
    catalog.define(category, definition);
  }

  @Override
  public void declare(Capability... capabilities) {
    catalog.declare(capabilities);
  }

  @Override
  public void facts(RunFacts facts) {
    catalog.facts(facts);
  }

  @Override
  public void ended(int process, Ending ending) {
    catalog.ended(process, ending);
  }

  @Override
  public void jobEnded(long time) {
    catalog.jobEnded(time);
  }

  @Override
  public void openCall(int timeline, OpenCall call) {
    catalog.openCall(timeline, call);
  }

  @Override
  public void clock(int process, long number) {
    catalog.clock(process, number);
  }

  @Override
  public int context(int parent, Frame frame) {
    return contexts.context(parent, frame);
  }

  @Override
  public void lastStack(int timeline, int context) {
    catalog.lastStack(timeline, context);
  }

  @Override
  public int counter(int process, Counter counter) {
    return counters.counter(process, counter);
  }

  @Override
  public void counterValue(int counter, long time, double value) throws IOException {
    counters.add(counter, time, value);
  }

  @Override
  public void communicator(Communicator communicator) throws IOException {
    if (Math.max(communicator.members().length, communicator.remote().length) > Limits.MEMBERS) {
      throw new Limits.Exceeded(Limits.MEMBERS, "members of communicators");
    }
    keep(communicator.number(), Communicators.encode(communicator));
  }

  @Override
  public void window(Window window) throws IOException {
    keep(Communicators.keyOfWindow(window.number()), Communicators.encode(window));
  }

  /** While processes are read in parallel, nothing else uses the reader's own info store. */
  private synchronized void keep(long key, PackedBytes entry) throws IOException {
    definitions.put(key, out.infos.addTyped(0, entry));
    if (definitions.size() > Limits.DEFINITIONS) {
      throw new Limits.Exceeded(Limits.DEFINITIONS, "communicators and windows");
    }
  }

  @Override
  public ThreadStream stream(int timeline) {
    return streams.stream(timeline, row -> row);
  }

  @Override
  public boolean readProcesses(int count, ProcessReader reader) throws IOException {
    return pool.read(count, reader);
  }

  @Override
  public long withInfo(long number, byte[] info, int length) throws IOException {
    lastNumber = number;
    lastInfo = out.infos.add(number, info, length);
    return lastInfo;
  }

  @Override
  public long withFields(long number, byte[] fields) throws IOException {
    lastNumber = number;
    lastInfo = out.infos.addTyped(number, out.fields.clear().add(fields, 0, fields.length));
    return lastInfo;
  }

  @Override
  public void declareOnly(Set<Capability> capabilities) {
    capabilities.forEach(catalog::declare);
    tagged = true;
  }

  @Override
  public void declareGaps() {
    catalog.hasGaps = true;
  }

  @Override
  public void state(int timeline, int category, long start, long end, long value)
      throws IOException {
    out.state(timeline, timeline, category, start, end, value);
  }

  @Override
  public void event(int timeline, int category, long time, long value) throws IOException {
    out.event(timeline, timeline, category, time, value);
  }

  @Override
  public void arrow(int from, long sent, int to, long received, int category, int tag, long value)
      throws IOException {
    if (value > MAX_NUMBER && value != lastInfo) {
      throw new IllegalArgumentException("an arrow's info must be the last that was stored");
    }
    if (tag != 0 && !tagged) {
      tagged = true;
      catalog.declare(Capability.MESSAGE_TAGS);
    }
    out.arrowBytes += value > MAX_NUMBER ? lastNumber : value;
    out.arrow(from, sent, to, received, category, tag, value);
  }

  @Override
  public void loose(
      Oddity kind, int timeline, int category, long time, int peer, int tag, long value)
      throws IOException {
    if (wantsMore()) {
      out.loose(kind, timeline, timeline, category, time, IndexLayout.pair(tag, peer), value);
    }
  }

  @Override
  public void viewMap(ViewMap map) {
    catalog.viewMaps.add(map);
  }

  @Override
  public void warn(String message) {
    catalog.warn(message);
  }

  /** Ends the reading and matches the messages. Returns the writers, by number. */
  List<DrawableWriter> finish() throws IOException {
    wantsMore();
    streams.finish();
    List<StreamGroup> groups = new ArrayList<>(List.of(streams));
    groups.addAll(pool.groups());
    try (matcher) {
      matcher.finish(groups.stream().map(group -> group.order).toList(), progress);
    }
    for (StreamGroup group : groups) {
      group.order.close();
      group.out.finish();
    }
    try (LongFileWriter pairs = new LongFileWriter(folder.resolve(IndexLayout.COMMUNICATORS))) {
      for (Map.Entry<Long, Long> entry : definitions.entrySet()) {
        pairs.write(new long[] {entry.getKey(), entry.getValue()}, 0, 2);
      }
      pairs.finish();
    }
    return groups.stream().map(group -> group.out).toList();
  }

  /** The records of one of a timeline's tables, once the reading has ended. */
  RunMerge records(DrawableKind kind, int timeline) {
    RunMerge merge = new RunMerge(kind.width);
    pool.addRecords(merge, writer -> writer.runs(kind), timeline);
    merge.add(out.runs(kind), timeline);
    return merge;
  }

  /** The same for its samples. */
  RunMerge samples(int timeline) {
    RunMerge merge = new RunMerge(SampleWriter.SORTED_WIDTH);
    pool.addRecords(merge, DrawableWriter::samples, timeline);
    merge.add(out.samples(), timeline);
    return merge;
  }

  @Override
  public void close() throws IOException {
    try (matcher;
        counters;
        pool) {
      streams.close();
    }
  }
}
