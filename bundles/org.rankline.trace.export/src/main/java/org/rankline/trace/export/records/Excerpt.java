package org.rankline.trace.export.records;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.Window;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Contexts;
import org.rankline.trace.model.Gap;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** Whatever of a trace has time in a range, as the records of its threads. */
public final class Excerpt implements Closeable {
  private static final String PHASE = "Writing";
  private static final int STEPS_PER_REPORT = 1 << 12;

  final Query query;
  final TimeRange range;
  final MessageEnds ends;

  long selfOverlaps;

  private final Progress progress;
  private final @Nullable MpiCall[] mpiCalls;

  /** Sorts the messages of the range. */
  public Excerpt(Query query, TimeRange range, Progress progress) throws IOException {
    this.query = query;
    this.range = range;
    this.progress = progress;
    List<Category> categories = query.overview().categories();
    boolean bare = categories.stream().noneMatch(category -> category.name().startsWith("MPI_"));
    mpiCalls = categories.stream().map(category -> call(category, bare)).toArray(MpiCall[]::new);
    progress.report(PHASE, 0);
    ends = new MessageEnds(query, range, progress);
  }

  /** Where calls have their prefix, a bare SEND is the user's. */
  private static @Nullable MpiCall call(Category category, boolean bare) {
    if (category.shape() != Shape.STATE || category.paradigm() == Paradigm.USER) {
      return null;
    }
    String name = category.name();
    return MpiCalls.spelled(name)
        .or(() -> bare ? MpiCalls.bare(name).filter(Excerpt::communicates) : Optional.empty())
        .orElse(null);
  }

  /** A bare PACK or GET may well be the user's too. */
  private static boolean communicates(MpiCall call) {
    return switch (call.family()) {
      case POINT_TO_POINT, COMPLETION, COLLECTIVE -> call.role() != MpiCall.Role.LOCAL;
      default -> false;
    };
  }

  public Overview overview() {
    return query.overview();
  }

  /** Whether the range holds the trace's end, and so how the run ended. */
  public boolean reachesEnd() {
    return range.to() >= overview().end();
  }

  public @Nullable MpiCall mpiCall(int category) {
    return mpiCalls[category];
  }

  /** Reads the trace's communicators and windows. */
  public Communicators communicators() throws IOException {
    return new Communicators(query, ends.greatestPeer());
  }

  public List<Window> windows() {
    return query.windows();
  }

  /** Whether the timeline has a row although nothing happens on it. */
  public boolean isOnlyListed(int timeline) {
    return Arrays.stream(DrawableKind.values()).allMatch(kind -> query.count(timeline, kind) == 0);
  }

  /** The totals of a timeline's calls that have no times, which belong only to the whole run. */
  public List<Tally> untimed(int timeline) {
    return overview().untimedCalls() > 0 && overview().isWhole(range)
        ? query.untimed(timeline)
        : List.of();
  }

  public Contexts contexts() {
    return query.contexts();
  }

  public SampleWalk samples(int timeline) {
    return new SampleWalk(query.samples(timeline), range);
  }

  /** Of the counter at this position of the overview's. */
  public ValueWalk values(int counter) {
    return new ValueWalk(query.counter(counter), range);
  }

  /** The timeline's last stack, if it has one and the range holds the end; or else 0. */
  public int lastStack(int timeline) {
    return reachesEnd() ? query.lastStack(timeline) : 0;
  }

  public void checkCancelled() {
    progress.checkCancelled();
  }

  /** Gives the records of these timelines to their writers, merged by time. */
  public void write(int from, int to, IntFunction<RecordWriter> writers) throws IOException {
    PriorityQueue<ThreadWalk> queue =
        new PriorityQueue<>(
            Comparator.<ThreadWalk>comparingLong(walk -> walk.time)
                .thenComparingInt(walk -> walk.timeline));
    List<Gap> gaps = List.of();
    for (int timeline = from; timeline < to; timeline++) {
      progress.checkCancelled();
      int process = overview().timelines().get(timeline).process();
      if (timeline == from || process != overview().timelines().get(timeline - 1).process()) {
        gaps = query.gaps(process);
      }
      queue.add(new ThreadWalk(this, timeline, gaps, writers.apply(timeline)));
    }
    for (long steps = 0; !queue.isEmpty() && queue.element().time != ThreadWalk.DONE; steps++) {
      ThreadWalk walk = queue.remove();
      if (steps % STEPS_PER_REPORT == 0) {
        progress.checkCancelled();
        progress.report(
            PHASE, (from + (to - from) * fraction(walk.time)) / overview().timelines().size());
      }
      walk.step();
      queue.add(walk);
    }
  }

  private double fraction(long time) {
    TimeRange extent = overview().extent();
    double length = Math.min(range.to(), extent.to()) - (double) extent.from();
    return Math.max(0, Math.min(1, (time - extent.from()) / Math.max(1, length)));
  }

  /** What no format of records can keep. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (ends.unordered() > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "messages that overtake so many others that they may change partners: %,d",
              ends.unordered()));
    }
    if (selfOverlaps > 0) {
      notes.add(
          String.format(
              Locale.ROOT,
              "pairs of overlapping states of one category, which swap their ends: %,d",
              selfOverlaps));
    }
    return notes;
  }

  @Override
  public void close() throws IOException {
    ends.close();
  }
}
