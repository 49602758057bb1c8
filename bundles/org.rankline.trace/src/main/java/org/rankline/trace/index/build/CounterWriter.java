package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.Counter;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.sort.SortedRuns;
import org.rankline.trace.index.store.CounterSummary;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.LongFileWriter;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Limits;

/**
 * Takes counters and their values from any thread, and writes them as {@code CounterValues} reads
 * them.
 */
final class CounterWriter implements Closeable {
  private static final int WIDTH = 3;

  private record Key(int process, Counter counter) {}

  /** Those that have a value, once they are written. */
  final List<CounterTrack> tracks = new ArrayList<>();

  long from = Long.MAX_VALUE;
  long to = Long.MIN_VALUE;

  private final Path folder;
  private final Map<Key, Integer> numbers = new HashMap<>();
  private final List<Key> keys = new ArrayList<>();
  private final SortedRuns runs;
  private final long[] buffer = new long[WIDTH * 1024];

  CounterWriter(Path folder) throws IOException {
    this.folder = folder;
    runs = new SortedRuns(folder.resolve("runs-counters"), WIDTH, null);
  }

  synchronized int counter(int process, Counter counter) {
    return numbers.computeIfAbsent(
        new Key(process, counter),
        key -> {
          TraceCatalog.checkLength(counter.name() + counter.unit(), "the name of a counter");
          if (keys.size() == Limits.COUNTERS) {
            throw new Limits.Exceeded(Limits.COUNTERS, "counters");
          }
          keys.add(key);
          return keys.size() - 1;
        });
  }

  synchronized void add(int counter, long time, double value) throws IOException {
    if (Double.isFinite(value)) {
      long bits = Double.doubleToRawLongBits(value);
      runs.add(counter, time, time, bits, bits);
    }
  }

  /** The processes that have a counter. */
  synchronized List<Integer> processes() {
    return keys.stream().map(Key::process).distinct().toList();
  }

  /** Ends the reading. The file ends with the place of each counter's values. */
  void write(Progress progress) throws IOException {
    runs.finish();
    Comparator<Key> order =
        Comparator.comparingInt(Key::process)
            .thenComparing(key -> key.counter().name())
            .thenComparing(key -> key.counter().unit());
    LongStream.Builder places = LongStream.builder();
    try (LongFileWriter out = new LongFileWriter(folder.resolve(IndexLayout.COUNTERS))) {
      for (int counter :
          IntStream.range(0, keys.size())
              .boxed()
              .sorted(Comparator.comparing(keys::get, order))
              .toList()) {
        progress.checkCancelled();
        RunMerge values = new RunMerge(WIDTH);
        values.add(runs, counter);
        if (values.count() > 0) {
          places.add(out.position());
          write(keys.get(counter), values, out);
        }
      }
      long[] words = places.build().toArray();
      out.write(words, 0, words.length);
      out.finish();
    }
  }

  /** Of values at one time, the last given stands, which the sort puts first. */
  private void write(Key key, RunMerge values, LongFileWriter out) throws IOException {
    List<CounterSummary> level = new ArrayList<>();
    long count = 0;
    long previous = 0;
    for (int words = values.next(buffer); words > 0; words = values.next(buffer)) {
      for (int at = 0; at < words; at += WIDTH) {
        long time = buffer[at];
        if (count == 0 || time > previous) {
          if (count % IndexLayout.COUNTER_FAN == 0) {
            level.add(new CounterSummary());
          }
          long length = count++ == 0 ? 0 : time - previous;
          level.get(level.size() - 1).add(Double.longBitsToDouble(buffer[at + 2]), length);
          out.write(buffer, at + 1, 2);
          from = Math.min(from, time);
          to = Math.max(to, time);
          previous = time;
        }
      }
    }
    while (level.size() > 1) {
      level = writeLevel(level, out);
    }
    CounterSummary all = level.get(0);
    all.write(out);
    tracks.add(new CounterTrack(key.process(), key.counter(), count, all.min, all.max));
  }

  /** Returns the level above. */
  private static List<CounterSummary> writeLevel(List<CounterSummary> level, LongFileWriter out)
      throws IOException {
    List<CounterSummary> above = new ArrayList<>();
    for (int i = 0; i < level.size(); i++) {
      if (i % IndexLayout.COUNTER_FAN == 0) {
        above.add(new CounterSummary());
      }
      CounterSummary part = level.get(i);
      part.write(out);
      above.get(above.size() - 1).add(part.min, part.max, part.integral);
    }
    return above;
  }

  @Override
  public void close() throws IOException {
    runs.close();
  }
}
