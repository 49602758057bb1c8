package org.rankline.trace.analysis.path;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.run.Estimate;
import org.rankline.trace.analysis.run.Span;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/**
 * The chain of work that set a run's length, or what a span holds of it, in a file beside the
 * index. Its segments are in order of time, and each begins where the one before ends, unless a
 * pause lies between. Read them only while a query is open.
 */
public final class CriticalPath {
  /** The category of time in no state. */
  public static final int COMPUTATION = -1;

  // A segment has its estimates and timeline, its start and its end. The last one comes first.
  private static final int SEGMENT = 3;

  /** Calls with unknown waits make it an estimate if they are over one part in so many of it. */
  static final int NEGLIGIBLE = 100;

  /** The exclusive time on the path of one category on one timeline. */
  public record Share(int category, int timeline, long nanos) {}

  /**
   * A category's time on the path, over all timelines.
   *
   * @param imbalance how much more that is than a thread spends in it on average, exact waits aside
   */
  public record Load(int category, long nanos, long imbalance) {}

  private final Waits waits;
  private final MappedLongs words;
  private final Span span;

  /** Where its first segment is among those of the file. */
  private final long origin;

  private final long segments;
  private final Set<Estimate> estimates = EnumSet.noneOf(Estimate.class);
  private final List<Share> shares;

  CriticalPath(Query query, Waits waits, MappedLongs words, Span span, Progress progress) {
    this.waits = waits;
    this.words = words;
    this.span = span;
    origin = countAfter(2, span.range().from()) - 1;
    segments = span.length() == 0 ? 0 : origin + 1 - countAfter(1, span.range().to() - 1);
    // A doubt holds for all that the walk reached afterwards, so the first segment has them all.
    long doubts = segments == 0 ? 0 : word(0, 0) >>> Integer.SIZE;
    for (Estimate estimate : Estimate.values()) {
      if ((doubts >> estimate.ordinal() & 1) != 0) {
        estimates.add(estimate);
      }
    }
    if (waits.coverage.untold() > 0 && untold() > span.length() / NEGLIGIBLE) {
      estimates.add(Estimate.UNMEASURED);
    }
    shares = PathShares.of(query, this, progress);
  }

  /** What is negligible in the run need not be in a short range. */
  private long untold() {
    return LongStream.range(0, segments)
        .map(i -> waits.untold(timeline(i), new TimeRange(from(i), to(i))))
        .sum();
  }

  /** What another span holds of its run's path. */
  public CriticalPath within(Query query, Span other, Progress progress) {
    return other.isLike(span) ? this : new CriticalPath(query, waits, words, other, progress);
  }

  /** How many segments of the file have a later time in this column. */
  private long countAfter(int column, long time) {
    long low = 0;
    long high = words.length() / SEGMENT;
    while (low < high) {
      long middle = low + high >>> 1;
      if (words.get(middle * SEGMENT + column) > time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The name of a category of the path. */
  public static String name(Overview overview, int category) {
    return category == COMPUTATION ? "computation" : overview.categories().get(category).name();
  }

  public long segments() {
    return segments;
  }

  public int timeline(long segment) {
    return (int) word(segment, 0);
  }

  public long from(long segment) {
    return Math.max(span.range().from(), word(segment, 1));
  }

  public long to(long segment) {
    return Math.min(span.range().to(), word(segment, 2));
  }

  private long word(long segment, int column) {
    return words.get((origin - segment) * SEGMENT + column);
  }

  /** The first segment that ends after this time, or {@link #segments}. */
  public long firstEndingAfter(long time) {
    return time >= span.range().to()
        ? segments
        : Math.max(0, Math.min(segments, origin + 1 - countAfter(2, time)));
  }

  /** Why it is only an estimate; none if it is exact. */
  public Set<Estimate> estimates() {
    return Collections.unmodifiableSet(estimates);
  }

  public boolean isEstimated() {
    return !estimates.isEmpty();
  }

  /** The longest first. They add up to the path's length, and need no open query. */
  public List<Share> shares() {
    return Collections.unmodifiableList(shares);
  }

  public long length() {
    return shares.stream().mapToLong(Share::nanos).sum();
  }

  /** Its time by category, the longest first. */
  public List<Load> loads(Query query, Waits waits, Threads threads, Progress progress) {
    if (segments == 0) {
      return List.of();
    }
    Overview overview = query.overview();
    TimeRange covered = new TimeRange(from(0), to(segments - 1));
    int[] all =
        IntStream.range(0, overview.timelines().size())
            .filter(i -> threads.works(i) && span.has(overview.timelines().get(i).process()))
            .toArray();
    // By category + 1.
    double[] spent = new double[overview.categories().size() + 1];
    for (TimeRange part : span.parts()) {
      long from = Math.max(covered.from(), part.from());
      TimeRange range = new TimeRange(from, Math.max(from, Math.min(covered.to(), part.to())));
      spent[0] += (double) range.length() * all.length;
      for (Tally tally : query.profile(range, all, progress)) {
        if (overview.categories().get(tally.category()).shape() == Shape.STATE) {
          spent[tally.category() + 1] += tally.exclusive();
          spent[0] -= tally.exclusive();
        }
      }
      for (int timeline : all) {
        progress.checkCancelled();
        waits.scan(
            timeline,
            range,
            (wait, time) -> spent[waits.category(wait) + 1] -= waits.isBound(wait) ? 0 : time);
        spent[0] -= threads.idle(timeline, range);
      }
    }
    Map<Integer, Long> onPath = new TreeMap<>();
    shares.forEach(share -> onPath.merge(share.category, share.nanos, Long::sum));
    List<Load> loads = new ArrayList<>();
    onPath.forEach(
        (category, nanos) -> {
          long mean = Math.round(Math.max(0, spent[category + 1]) / all.length);
          loads.add(new Load(category, nanos, Math.max(0, nanos - mean)));
        });
    loads.sort(Comparator.comparingLong(Load::nanos).reversed());
    return loads;
  }
}
