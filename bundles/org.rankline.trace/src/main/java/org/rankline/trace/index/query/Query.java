package org.rankline.trace.index.query;

import java.io.IOException;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Communicator;
import org.rankline.trace.Window;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.DrawableTable;
import org.rankline.trace.index.store.IndexFiles;
import org.rankline.trace.index.store.IndexLayout;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.index.store.ReceiverMask;
import org.rankline.trace.index.store.ScratchLongs;
import org.rankline.trace.index.store.TimelineMarks;
import org.rankline.trace.index.tally.Tallies;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Timeline;

/**
 * Access to a trace's drawables, which keeps the index mapped until it is closed. Several threads
 * may share one. Any method may throw {@link org.rankline.trace.index.store.DamagedIndexException}.
 */
public final class Query implements AutoCloseable {
  private static final int TIMELINES_PER_TASK = 64;

  private final IndexFiles store;
  private final Runnable release;
  private boolean closed;

  public Query(IndexFiles store, Runnable release) {
    this.store = store;
    this.release = release;
  }

  public Overview overview() {
    return store.overview;
  }

  /** The records of a table that meet the range. */
  public Cursor cursor(int timeline, DrawableKind kind, TimeRange range) {
    return cursor(timeline, kind, range, 0);
  }

  /** The records of a table that meet the range and are at least so many nanoseconds long. */
  public Cursor cursor(int timeline, DrawableKind kind, TimeRange range, long length) {
    return new Cursor(new DrawableTable(store, timeline, kind), range, length);
  }

  /** A maker of sketches of this range in so many cells, without the hidden categories. */
  public Downsampler sketcher(TimeRange range, int cells, BitSet hidden) {
    return new Downsampler(store, range, cells, hidden);
  }

  /** The number of records in a table. */
  public long count(int timeline, DrawableKind kind) {
    long at = (long) timeline * IndexLayout.ENTRY + kind.ordinal() * IndexLayout.TABLE;
    return store.directory.get(at + IndexLayout.COUNT);
  }

  /**
   * Words that are worked out from the trace once, and kept with its index. They may be read while
   * any query of this trace is open.
   *
   * @param name a file name, which must change whenever the source would give other words
   */
  public MappedLongs derived(String name, MappedLongs.Source source) throws IOException {
    return store.attachments.get(name, source);
  }

  /** So many zeroed words of working room on disk. Only those that are used take space. */
  public ScratchLongs scratch(long words) throws IOException {
    return new ScratchLongs(store.attachments.newFile(), words);
  }

  /** How many depths the timeline's states have, up to 256. */
  public int depths(int timeline) {
    return (int) store.directory.get((long) timeline * IndexLayout.ENTRY + IndexLayout.DEPTHS);
  }

  /** These timelines, and at least all that ever send to one of them. */
  public BitSet withSenders(BitSet timelines) {
    int count = store.overview.timelines().size();
    long[] wanted = new long[ReceiverMask.WORDS];
    timelines.stream().forEach(timeline -> ReceiverMask.add(wanted, 0, timeline, count));
    BitSet found = (BitSet) timelines.clone();
    for (int other = found.nextClearBit(0); other < count; other = found.nextClearBit(other + 1)) {
      long at = (long) other * IndexLayout.ENTRY + IndexLayout.TARGETS;
      for (int i = 0; i < wanted.length; i++) {
        if ((store.directory.get(at + i) & wanted[i]) != 0) {
          found.set(other);
        }
      }
    }
    return found;
  }

  /** The numbers of the communicators that the reader described, ascending. */
  public long[] communicators() {
    return store.communicators.numbers();
  }

  /** The communicator of this number, if the reader described it. */
  public Optional<Communicator> communicator(long number) {
    return store.communicators.find(number);
  }

  /** The windows that the reader described, by number. */
  public List<Window> windows() {
    return store.communicators.windows();
  }

  /** The times in which the process was not recorded, in order. */
  public List<Gap> gaps(int process) {
    return TimelineMarks.gaps(store, position(process, -1), position(process, Integer.MAX_VALUE));
  }

  /** Those that have time in the range. */
  public List<Gap> gaps(int process, TimeRange range) {
    return gaps(process).stream().filter(gap -> range.meets(gap.from(), gap.to())).toList();
  }

  /** The same for all processes, one after the other. */
  public List<Gap> gaps(TimeRange range) {
    if (!store.overview.details().hasGaps()) {
      return List.of();
    }
    return store.overview.timelines().stream()
        .map(Timeline::process)
        .distinct()
        .flatMap(process -> gaps(process, range).stream())
        .toList();
  }

  /** How many timelines come no later than this one would. */
  private int position(int process, int thread) {
    int found =
        Collections.binarySearch(
            store.overview.timelines(), new Timeline(process, thread), Timeline.ORDER);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The totals of the timeline's calls that are not on it, by category. */
  public List<Tally> untimed(int timeline) {
    return TimelineMarks.untimed(store, timeline);
  }

  /**
   * An exact tally for every category, over these timelines. An arrow counts for its sender. Calls
   * that are on no timeline count if the range {@linkplain Overview#isWhole is the whole run}.
   */
  public List<Tally> profile(TimeRange range, int[] timelines, Progress progress) {
    List<Category> categories = store.overview.categories();
    AtomicInteger next = new AtomicInteger();
    Tallies sum = new Tallies();
    boolean untimed = store.overview.untimedCalls() > 0 && store.overview.isWhole(range);
    Parallel.run(
        1 + timelines.length / TIMELINES_PER_TASK,
        () -> {
          Profiler profiler = new Profiler(categories.size(), range);
          for (int i = next.getAndIncrement(); i < timelines.length; i = next.getAndIncrement()) {
            progress.checkCancelled();
            profiler.add(new DrawableTable(store, timelines[i], DrawableKind.STATES));
            profiler.add(new DrawableTable(store, timelines[i], DrawableKind.EVENTS));
            profiler.add(new DrawableTable(store, timelines[i], DrawableKind.ARROWS));
            if (untimed) {
              untimed(timelines[i]).forEach(profiler.tallies::add);
            }
          }
          synchronized (sum) {
            sum.addAll(profiler.tallies);
          }
        });
    return sum.toList(categories);
  }

  /** The call stacks that sites, samples and last stacks refer to. They outlive the query. */
  public Contexts contexts() {
    return store.contexts.contexts();
  }

  public Samples samples(int timeline) {
    return new Samples(store, timeline);
  }

  /** The context in which the thread was when the trace ended; 0 if that is not known. */
  public int lastStack(int timeline) {
    return (int) store.directory.get((long) timeline * IndexLayout.ENTRY + IndexLayout.LAST_STACK);
  }

  /**
   * Adds the timeline's samples, and its finished states that have a site. Each that meets the
   * range counts once, with the time that it has in the range.
   */
  public void addContextTimes(int timeline, TimeRange range, ContextTimes sums) {
    new ContextSlices(this, range, sums).add(timeline);
  }

  /** The values of the counter at this position of {@link Overview#counters}. */
  public CounterValues counter(int counter) {
    return new CounterValues(store, counter);
  }

  /** Checks all of the index now, for work that could not start again after a fault. */
  public void verify() {
    store.checkAll();
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      release.run();
    }
  }
}
