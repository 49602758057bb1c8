package org.rankline.trace.index.build;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.index.match.PostingOrder;
import org.rankline.trace.index.parallel.Workers;
import org.rankline.trace.index.sort.RunMerge;
import org.rankline.trace.index.sort.SortedRuns;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.ProcessReader;
import org.rankline.trace.read.ProcessSink;
import org.rankline.trace.read.ThreadStream;

/** Reads a trace's processes on all cores. Each thread takes one whole process after another. */
final class ProcessPool implements Closeable {
  private static final int REPORT_MILLIS = 100;

  /** In a preview: the least that a process may have, and how far all may pass what is enough. */
  private static final int LEAST_SHARE = 500;

  private static final int EXCESS = 20;

  private final Path folder;
  private final TraceCatalog catalog;
  private final Workers workers;
  private final Progress progress;
  private final long enough;
  private final List<Reading> readings = new ArrayList<>();

  /** By timeline: a pair of the number of the writer that took it, or 0, and its row there. */
  private long[] places = {};

  // Of the current call of read.
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger done = new AtomicInteger();
  private final AtomicLong records = new AtomicLong();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The first ones, by a pair of the process's index and a serial number. */
  private final TreeMap<Long, String> warnings = new TreeMap<>();

  ProcessPool(Path folder, TraceCatalog catalog, Workers workers, Progress progress, long enough) {
    this.folder = folder;
    this.catalog = catalog;
    this.workers = workers;
    this.progress = progress;
    this.enough = enough;
  }

  /** As {@link TraceSink#readProcesses}. No thread is still reading when it returns or throws. */
  boolean read(int count, ProcessReader reader) throws IOException {
    if (places.length == 0) {
      places = new long[Limits.TIMELINES];
    }
    int threads = Math.min(Workers.COUNT, count);
    while (readings.size() < threads) {
      readings.add(new Reading(readings.size() + 1));
    }
    next.set(0);
    done.set(0);
    CountDownLatch running = new CountDownLatch(threads);
    for (Reading reading : readings.subList(0, threads)) {
      workers.start(() -> reading.run(count, reader, running));
    }
    await(running, count);
    warnings.values().forEach(catalog::warn);
    warnings.clear();
    Throwable failed = failure.getAndSet(null);
    if (failed != null) {
      throw Workers.rethrown(failed);
    }
    return !catalog.truncated;
  }

  private void await(CountDownLatch running, int count) {
    boolean interrupted = false;
    while (running.getCount() > 0) {
      try {
        if (!running.await(REPORT_MILLIS, TimeUnit.MILLISECONDS)) {
          double read = done.get() + readings.stream().mapToDouble(each -> each.fraction).sum();
          progress.report("Reading", Math.min(1, read / count) * IndexSink.READING_SHARE);
        }
      } catch (InterruptedException e) {
        interrupted = true;
        failure.compareAndSet(null, new CancellationException());
      } catch (RuntimeException e) {
        failure.compareAndSet(null, e);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Those of all threads that have read, in the order of their writers' numbers. */
  List<StreamGroup> groups() {
    return readings.stream().map(reading -> reading.group).toList();
  }

  /** Adds the records that a thread of this pool has for the timeline, if one has. */
  void addRecords(RunMerge merge, Function<DrawableWriter, SortedRuns> runs, int timeline) {
    long place = timeline < places.length ? places[timeline] : 0;
    if (place != 0) {
      DrawableWriter writer = readings.get((int) (place >> Integer.SIZE) - 1).group.out;
      merge.add(runs.apply(writer), (int) place);
    }
  }

  @Override
  public void close() throws IOException {
    for (Reading reading : readings) {
      reading.group.close();
    }
  }

  /** One thread's work, and the sink of the process that it is at. */
  private final class Reading implements ProcessSink {
    private final StreamGroup group;
    private volatile double fraction;
    private int rows;
    private int index;
    private int warned;
    private long lastWanted;

    Reading(int number) throws IOException {
      PostingOrder order = new PostingOrder(folder, null);
      try {
        group = new StreamGroup(new DrawableWriter(folder, number, catalog, null), order);
      } catch (IOException e) {
        order.close();
        throw e;
      }
    }

    boolean run(int count, ProcessReader reader, CountDownLatch running) {
      try {
        for (index = next.getAndIncrement(); index < count; index = next.getAndIncrement()) {
          checkCancelled();
          if (records.get() / EXCESS >= enough) {
            catalog.truncated = true;
            break;
          }
          readOne(reader, Math.max(LEAST_SHARE, enough / count));
        }
      } catch (IOException | RuntimeException | Error e) {
        failure.compareAndSet(null, e);
      } finally {
        running.countDown();
      }
      return true;
    }

    private void readOne(ProcessReader reader, long share) throws IOException {
      long before = group.out.records;
      lastWanted = enough == Long.MAX_VALUE ? enough : before + share;
      warned = 0;
      reader.read(index, this);
      group.finish();
      group.out.retire(rows);
      records.addAndGet(group.out.records - before);
      fraction = 0;
      done.incrementAndGet();
    }

    private void checkCancelled() {
      progress.checkCancelled();
      if (failure.get() != null) {
        throw new CancellationException();
      }
    }

    @Override
    public ThreadStream stream(int timeline) {
      return group.stream(timeline, this::claim);
    }

    private int claim(int timeline) {
      synchronized (ProcessPool.this) {
        if (places[timeline] != 0) {
          throw new IllegalArgumentException("a timeline that is read twice: " + timeline);
        }
        places[timeline] = IndexLayout.pair(group.out.number, rows);
        return rows++;
      }
    }

    @Override
    public boolean advance(double read) {
      checkCancelled();
      fraction = read;
      if (group.out.records < lastWanted) {
        return true;
      }
      catalog.truncated = true;
      return false;
    }

    @Override
    public void warn(String message) {
      synchronized (warnings) {
        warnings.put(IndexLayout.pair(index, warned++), message);
        if (warnings.size() > TraceCatalog.MOST_WARNINGS + 1) {
          warnings.pollLastEntry();
        }
      }
    }
  }
}
