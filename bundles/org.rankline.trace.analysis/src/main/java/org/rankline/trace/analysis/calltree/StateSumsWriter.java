package org.rankline.trace.analysis.calltree;

import java.io.IOException;
import java.util.stream.LongStream;
import org.rankline.core.Progress;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/** Works out the words of {@link StateSums}. */
final class StateSumsWriter {
  private static final int LEAST_STATES = 2048;

  /** So many states for each path lie between two marks, which bounds the size of the sums. */
  private static final int STATES_PER_PATH = 32;

  private final Query query;
  private final MappedLongs.Sink out;
  private final Progress progress;
  private final PathTable paths = new PathTable();
  private final SparseSums sums = new SparseSums();
  private final LongStream.Builder marks = LongStream.builder();
  private long markCount;
  private long written;

  StateSumsWriter(Query query, MappedLongs.Sink out, Progress progress) {
    this.query = query;
    this.out = out;
    this.progress = progress;
  }

  void write() throws IOException {
    long[] firstMarks = new long[query.overview().timelines().size() + 1];
    for (int timeline = 0; timeline + 1 < firstMarks.length; timeline++) {
      if (query.count(timeline, DrawableKind.STATES) > LEAST_STATES) {
        progress.report("Summing up states", (double) timeline / firstMarks.length);
        sweep(timeline);
      }
      firstMarks[timeline + 1] = markCount;
    }
    long pathsAt = written;
    for (int path = 0; path < paths.size(); path++) {
      add(paths.parent(path), paths.first(path), paths.second(path));
    }
    long marksAt = written;
    add(marks.build().toArray());
    add(firstMarks);
    add(pathsAt, marksAt);
  }

  private void sweep(int timeline) throws IOException {
    sums.clear();
    StateSweep sweep = new StateSweep(paths::child, sums::add, TimeRange.ALL.from());
    long unmarked = 0;
    long lastStart = Long.MIN_VALUE;
    Cursor state = query.cursor(timeline, DrawableKind.STATES, TimeRange.ALL);
    for (; state.next(); unmarked++) {
      if (unmarked >= Math.max(LEAST_STATES, (long) STATES_PER_PATH * sums.size())
          && state.start() > lastStart) {
        sweep.advance(state.start());
        mark(state.start());
        unmarked = 0;
      }
      lastStart = state.start();
      sweep.enter(state, true);
    }
  }

  private void mark(long time) throws IOException {
    progress.checkCancelled();
    marks.add(time).add(written);
    markCount++;
    add(sums.size());
    for (int i = 0; i < sums.size(); i++) {
      int path = sums.key(i);
      add(path, sums.nanos(path), sums.count(path));
    }
  }

  private void add(long... words) throws IOException {
    for (long word : words) {
      out.add(word);
    }
    written += words.length;
  }
}
