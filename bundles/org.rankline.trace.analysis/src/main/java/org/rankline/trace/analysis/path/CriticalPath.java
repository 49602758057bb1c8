package org.rankline.trace.analysis.path;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.rankline.core.Progress;
import org.rankline.trace.Shape;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.run.Stage;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.TimeRange;

/**
 * The chain of work that set the run's length, in a file beside the index. Its segments are in
 * order of time, and each begins where the one before ends. Read them only while a query is open.
 */
public final class CriticalPath {
  /** The category of time in no state. */
  public static final int COMPUTATION = -1;

  // Segments come first, the last one first; then shares; then their two counts and a flag.
  static final int SEGMENT = 3;
  static final int SHARE = 3;
  private static final int TAIL = 3;

  /** The exclusive time on the path of one category on one timeline. */
  public record Share(int category, int timeline, long nanos) {}

  /**
   * A category's time on the path, over all timelines.
   *
   * @param imbalance how much more that is than a thread spends in it on average, waits aside
   */
  public record Load(int category, long nanos, long imbalance) {}

  private final MappedLongs words;
  private final long segments;
  private final boolean estimated;
  private final List<Share> shares = new ArrayList<>();

  CriticalPath(MappedLongs words) {
    this.words = words;
    long tail = words.length() - TAIL;
    segments = words.get(tail);
    estimated = words.get(tail + 2) != 0;
    for (long i = 0, at = segments * SEGMENT; i < words.get(tail + 1); i++, at += SHARE) {
      shares.add(new Share((int) words.get(at), (int) words.get(at + 1), words.get(at + 2)));
    }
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
    return word(segment, 1);
  }

  public long to(long segment) {
    return word(segment, 2);
  }

  private long word(long segment, int column) {
    return words.get((segments - 1 - segment) * SEGMENT + column);
  }

  /** The first segment that ends after this time, or {@link #segments}. */
  public long firstEndingAfter(long time) {
    long low = 0;
    long high = segments;
    while (low < high) {
      long middle = low + high >>> 1;
      if (to(middle) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Whether it crosses a wait for a root that was guessed, or ends where a recording stopped. */
  public boolean isEstimated() {
    return estimated;
  }

  /** The longest first. They add up to the path's length, and need no open query. */
  public List<Share> shares() {
    return Collections.unmodifiableList(shares);
  }

  public long length() {
    return shares.stream().mapToLong(Share::nanos).sum();
  }

  public List<Load> loads(Query query, Waits waits, Progress progress) {
    if (segments == 0) {
      return List.of();
    }
    Overview overview = query.overview();
    TimeRange range = new TimeRange(from(0), to(segments - 1));
    Ranks ranks = new Ranks(overview);
    int[] all = Stage.working(ranks, waits.lifetimes, range).flatMap(ranks::threads).toArray();
    // By category + 1.
    double[] spent = new double[overview.categories().size() + 1];
    spent[0] = (double) range.length() * all.length;
    for (Tally tally : query.profile(range, all, progress)) {
      if (overview.categories().get(tally.category()).shape() == Shape.STATE) {
        spent[tally.category() + 1] = tally.exclusive();
        spent[0] -= tally.exclusive();
      }
    }
    for (int timeline : all) {
      progress.checkCancelled();
      waits.scan(timeline, range, (wait, time) -> spent[waits.category(wait) + 1] -= time);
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
