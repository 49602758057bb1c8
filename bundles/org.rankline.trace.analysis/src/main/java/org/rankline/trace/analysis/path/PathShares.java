package org.rankline.trace.analysis.path;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.rankline.core.Progress;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** Gives each instant of one timeline's path segments to the open state that began last. */
final class PathShares {
  private static final int CHECK_EVERY = 1 << 14;

  /** The timelines are dealt to so many tasks, each of which reads all segments. */
  private static final int LANES = 4;

  private static final int RECENT = 16;

  /** After so many states between two segments, a search is quicker than reading on. */
  private static final int MOST_SKIPPED = 128;

  private final int timeline;
  private final Progress progress;
  private final Query query;
  private final long end;
  private final Map<Integer, long[]> byCategory = new HashMap<>();

  // The sums that were used last, which spare most look-ups in the map.
  private final long[][] recent = new long[RECENT][];
  private final int[] recentCategories = new int[RECENT];
  private Cursor state;
  private boolean more;

  private long[] openEnds = new long[8];
  private int[] openCategories = new int[8];
  private int depth;

  /** The shares of a path, the longest first. */
  static List<CriticalPath.Share> of(Query query, CriticalPath path, Progress progress) {
    List<CriticalPath.Share> all = Collections.synchronizedList(new ArrayList<>());
    // Where segments are short, reading on costs less than a search for each.
    Parallel.forEach(
        LANES,
        lane -> {
          PathShares[] open = new PathShares[query.overview().timelines().size() / LANES + 1];
          for (long i = 0; i < path.segments(); i++) {
            int timeline = path.timeline(i);
            if (timeline % LANES == lane) {
              if (open[timeline / LANES] == null) {
                TimeRange rest = new TimeRange(path.from(i), path.to(path.segments() - 1));
                open[timeline / LANES] = new PathShares(query, timeline, rest, progress);
              }
              open[timeline / LANES].add(path.from(i), path.to(i));
            }
          }
          Arrays.stream(open).filter(Objects::nonNull).forEach(it -> all.addAll(it.toList()));
        });
    all.sort(
        Comparator.comparingLong(CriticalPath.Share::nanos)
            .reversed()
            .thenComparingInt(CriticalPath.Share::timeline)
            .thenComparingInt(CriticalPath.Share::category));
    return all;
  }

  /** For segments that all lie in this range. */
  private PathShares(Query query, int timeline, TimeRange range, Progress progress) {
    this.timeline = timeline;
    this.progress = progress;
    this.query = query;
    end = range.to();
    seek(range.from());
  }

  private void seek(long time) {
    state = query.cursor(timeline, DrawableKind.STATES, new TimeRange(time, end));
    more = state.next();
    depth = 0;
  }

  /** Takes the segments in order of time. */
  private void add(long from, long to) {
    long now = from;
    long farFrom = state.position() + MOST_SKIPPED;
    for (; more && state.start() < to; more = state.next()) {
      if (state.position() == farFrom && state.start() < from) {
        seek(from);
        if (!more || state.start() >= to) {
          break;
        }
        farFrom = -1;
      }
      if (state.position() % CHECK_EVERY == 0) {
        progress.checkCancelled();
      }
      if (state.end() > now) {
        now = pass(now, state.start());
        if (depth == openEnds.length) {
          openEnds = Arrays.copyOf(openEnds, 2 * depth);
          openCategories = Arrays.copyOf(openCategories, 2 * depth);
        }
        openEnds[depth] = state.end();
        openCategories[depth++] = state.category();
      }
    }
    pass(now, to);
  }

  private long pass(long from, long to) {
    long now = from;
    while (true) {
      while (depth > 0 && openEnds[depth - 1] <= now) {
        depth--;
      }
      if (now >= to) {
        return now;
      }
      long next = depth == 0 ? to : Math.min(to, openEnds[depth - 1]);
      int category = depth == 0 ? CriticalPath.COMPUTATION : openCategories[depth - 1];
      int slot = category & RECENT - 1;
      if (recent[slot] == null || recentCategories[slot] != category) {
        recent[slot] = byCategory.computeIfAbsent(category, unused -> new long[1]);
        recentCategories[slot] = category;
      }
      recent[slot][0] += next - now;
      now = next;
    }
  }

  private List<CriticalPath.Share> toList() {
    return byCategory.entrySet().stream()
        .map(entry -> new CriticalPath.Share(entry.getKey(), timeline, entry.getValue()[0]))
        .toList();
  }
}
