package org.rankline.trace.analysis.links;

import java.io.IOException;
import java.util.function.IntToLongFunction;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;

/** {@link Stretches} while they are collected. */
public final class StretchRows extends TimelineRows {
  StretchRows(Query query, int parts, IntToLongFunction room) throws IOException {
    super(query, parts + 1, room);
  }

  /** Adds a stretch after the timeline's others. */
  void add(int timeline, long start, long... parts) {
    long row = append(timeline);
    set(row, 0, start);
    for (int part = 0; part < parts.length; part++) {
      set(row, 1 + part, parts[part] + (row == first(timeline) ? 0 : get(row - 1, 1 + part)));
    }
  }

  Stretches stretches() {
    return new Stretches(width - 1, words::get, this::first, this::end);
  }

  /** Stores them, and returns the number of words that this took. */
  public long writeTo(MappedLongs.Sink sink) throws IOException {
    sink.add(width - 1);
    long rows = 0;
    for (int timeline = 0; timeline < buckets(); timeline++) {
      sink.add(rows);
      rows += end(timeline) - first(timeline);
    }
    sink.add(rows);
    for (int timeline = 0; timeline < buckets(); timeline++) {
      for (long word = first(timeline) * width; word < end(timeline) * width; word++) {
        sink.add(words.get(word));
      }
    }
    return 2L + buckets() + rows * width;
  }
}
