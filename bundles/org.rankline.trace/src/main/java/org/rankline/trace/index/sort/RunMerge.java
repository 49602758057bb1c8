package org.rankline.trace.index.sort;

import java.util.PriorityQueue;
import org.rankline.trace.index.store.LongFile;

/** The second half of an external sort: one timeline's records from all runs, in table order. */
public final class RunMerge {
  private static final int WORDS_AT_ONCE = 256;

  private final int width;
  private final PriorityQueue<Stretch> heads = new PriorityQueue<>();
  private final long[] packed = new long[WORDS_AT_ONCE];
  private long count;
  private int stretches;

  /** What is left of one run's records: the first, unpacked, and where the others are. */
  private final class Stretch implements Comparable<Stretch> {
    final LongFile file;
    final int order = stretches++;
    long at;
    long limit;
    long start;
    long end;
    long word;
    long last;

    Stretch(LongFile file) {
      this.file = file;
    }

    /** Unpacks the next record from these words, and returns the position after it. */
    int advance(long[] words, int from) {
      int next = from;
      long head = words[next++];
      if ((head & RunEncoding.TIMES_FOLLOW) == 0) {
        start += head & RunEncoding.TIME_MASK;
        end = start + (head >>> RunEncoding.TIME_BITS & RunEncoding.TIME_MASK);
      } else {
        start = words[next++];
        end = words[next++];
      }
      word =
          (head & RunEncoding.WORD_FOLLOWS) == 0
              ? head >>> RunEncoding.CATEGORY_SHIFT & RunEncoding.CATEGORY_MASK
              : words[next++];
      last = width > 3 ? words[next++] : word;
      return next;
    }

    void copyTo(long[] target, int to) {
      target[to] = start;
      target[to + 1] = end;
      target[to + 2] = word;
      target[to + width - 1] = last;
    }

    /** Of two records with equal times, the one in the later run comes first. */
    @Override
    public int compareTo(Stretch other) {
      if (start != other.start) {
        return Long.compare(start, other.start);
      }
      return end != other.end ? Long.compare(other.end, end) : Integer.compare(other.order, order);
    }
  }

  /** For records of so many words. */
  public RunMerge(int width) {
    this.width = width;
  }

  /** Adds the records that these runs have for a timeline, before any record is taken. */
  public void add(SortedRuns runs, int timeline) {
    LongFile file = runs.file();
    for (SortedRuns.Run run : runs.runsOf(timeline)) {
      long from = file.get(run.offset() + timeline - run.first());
      long to = file.get(run.offset() + timeline - run.first() + 1);
      count += (to >>> Integer.SIZE) - (from >>> Integer.SIZE);
      Stretch stretch = new Stretch(file);
      stretch.at = run.offset() + (int) from;
      stretch.limit = run.offset() + (int) to;
      if (load(stretch, width + 1) > 0) {
        stretch.at += stretch.advance(packed, 0);
        heads.add(stretch);
      }
    }
  }

  public long count() {
    return count;
  }

  /** Copies as many of the next records as fit, and returns their number of words. */
  public int next(long[] target) {
    int room = target.length / width * width;
    int filled = 0;
    while (filled < room && !heads.isEmpty()) {
      Stretch first = heads.poll();
      first.copyTo(target, filled);
      filled += width;
      if (first.at < first.limit) {
        filled = follow(first, target, filled, room);
        heads.add(first);
      }
    }
    return filled;
  }

  /**
   * Copies further records of a stretch while they come before all others, as they usually do. The
   * last one that it unpacks stays in the stretch.
   */
  private int follow(Stretch first, long[] target, int from, int room) {
    long bound = heads.isEmpty() ? Long.MAX_VALUE : heads.peek().start;
    int filled = from;
    int loaded = load(first, packed.length);
    int whole = first.at + loaded == first.limit ? loaded : loaded - width;
    int next = first.advance(packed, 0);
    while (next < whole && filled < room && first.start < bound) {
      first.copyTo(target, filled);
      filled += width;
      next = first.advance(packed, next);
    }
    first.at += next;
    return filled;
  }

  private int load(Stretch stretch, int most) {
    int words = (int) Math.min(most, stretch.limit - stretch.at);
    stretch.file.read(stretch.at, packed, 0, words);
    return words;
  }
}
