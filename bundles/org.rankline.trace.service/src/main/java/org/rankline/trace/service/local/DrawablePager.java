package org.rankline.trace.service.local;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;

/**
 * The drawables that have time in a range, numbered by start, then timeline and kind. Any page is
 * found by bisecting time with the index's counts, so neither memory nor the cost of a page grows
 * with their number. Immutable, and good with any query of its trace.
 */
final class DrawablePager {
  /** So few are quicker to pass one by one than to bisect further. */
  private static final int NEAR = 512;

  private final TimeRange range;
  private final List<Run> runs = new ArrayList<>();

  /** Those that began before the range. */
  private final List<Head> earlier = new ArrayList<>();

  private long size;

  /** The records of one table that start in the range. */
  private record Run(int timeline, DrawableKind kind, long first, long end) {
    Cursor cursor(Query query) {
      return query.cursor(timeline, kind, TimeRange.ALL);
    }

    Cursor at(Query query, long position) {
      Cursor cursor = cursor(query);
      cursor.moveTo(position);
      return cursor;
    }
  }

  private record Head(long start, int run, long position) {
    static final Comparator<Head> ORDER =
        Comparator.comparingLong(Head::start)
            .thenComparingInt(Head::run)
            .thenComparingLong(Head::position);
  }

  /** The drawables of these timelines, or of all if none is given. */
  DrawablePager(Query query, TimeRange range, BitSet timelines, Progress progress) {
    this.range = range;
    for (int timeline = 0; timeline < query.overview().timelines().size(); timeline++) {
      progress.checkCancelled();
      if (range.length() > 0 && (timelines.isEmpty() || timelines.get(timeline))) {
        for (DrawableKind kind : DrawableKind.values()) {
          add(query, timeline, kind);
        }
      }
    }
    earlier.sort(Head.ORDER);
    size += earlier.size();
  }

  private void add(Query query, int timeline, DrawableKind kind) {
    Cursor cursor = query.cursor(timeline, kind, range);
    Run run =
        new Run(timeline, kind, cursor.startsBefore(range.from()), cursor.startsBefore(range.to()));
    if (run.end > 0) {
      while (run.first > 0 && cursor.next() && cursor.start() < range.from()) {
        earlier.add(new Head(cursor.start(), runs.size(), cursor.position()));
      }
      runs.add(run);
      size += run.end - run.first;
    }
  }

  long size() {
    return size;
  }

  /** Up to so many drawables, from this number on. */
  List<Drawable> page(Query query, long first, int most, Progress progress) {
    List<Drawable> page = new ArrayList<>();
    for (long i = first; i < earlier.size() && page.size() < most; i++) {
      Head head = earlier.get((int) i);
      page.add(runs.get(head.run).at(query, head.position).drawable());
    }
    if (page.size() == most || first + page.size() >= size) {
      return page;
    }
    long[] positions = runs.stream().mapToLong(Run::first).toArray();
    long skip = approach(query, positions, Math.max(0, first - earlier.size()), progress);
    PriorityQueue<Head> heads = new PriorityQueue<>(Head.ORDER);
    for (int run = 0; run < positions.length; run++) {
      offer(query, heads, run, positions[run]);
    }
    while (page.size() < most && !heads.isEmpty()) {
      Head head = heads.poll();
      if (skip-- <= 0) {
        page.add(runs.get(head.run).at(query, head.position).drawable());
      }
      offer(query, heads, head.run, head.position + 1);
    }
    return page;
  }

  private void offer(Query query, PriorityQueue<Head> heads, int run, long position) {
    if (position < runs.get(run).end) {
      heads.add(new Head(runs.get(run).at(query, position).start(), run, position));
    }
  }

  /** Moves the positions past nearly so many records, and returns how many are still to pass. */
  private long approach(Query query, long[] low, long skip, Progress progress) {
    long[] high = runs.stream().mapToLong(Run::end).toArray();
    long[] middle = new long[low.length];
    long from = range.from();
    long to = range.to();
    while (skip > NEAR && to - from > 1) {
      progress.checkCancelled();
      long time = from + (to - from) / 2;
      long passed = 0;
      for (int i = 0; i < low.length; i++) {
        middle[i] = low[i] == high[i] ? low[i] : runs.get(i).cursor(query).startsBefore(time);
        passed += middle[i] - low[i];
      }
      System.arraycopy(middle, 0, passed <= skip ? low : high, 0, low.length);
      if (passed <= skip) {
        skip -= passed;
        from = time;
      } else {
        to = time;
      }
    }
    // What is left between the bounds starts at one instant, so it goes table by table.
    for (int i = 0; i < low.length && skip > NEAR; i++) {
      long passed = Math.min(skip, high[i] - low[i]);
      low[i] += passed;
      skip -= passed;
    }
    return skip;
  }

  /** The drawable's number, or -1. */
  long indexOf(Query query, Drawable drawable) {
    long start = drawable.start();
    if (!range.meets(start, drawable.end())) {
      return -1;
    }
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      if (run.timeline == drawable.timeline()) {
        Cursor cursor = run.cursor(query);
        long end = cursor.startsBefore(start + 1);
        for (long position = cursor.startsBefore(start); position < end; position++) {
          cursor.moveTo(position);
          if (cursor.drawable().equals(drawable)) {
            return indexOf(query, new Head(start, i, position));
          }
        }
      }
    }
    return -1;
  }

  private long indexOf(Query query, Head head) {
    if (head.start < range.from()) {
      return earlier.indexOf(head);
    }
    long index = earlier.size();
    for (int i = 0; i < runs.size(); i++) {
      Run run = runs.get(i);
      long time = i < head.run ? head.start + 1 : head.start;
      index += (i == head.run ? head.position : run.cursor(query).startsBefore(time)) - run.first;
    }
    return index;
  }
}
