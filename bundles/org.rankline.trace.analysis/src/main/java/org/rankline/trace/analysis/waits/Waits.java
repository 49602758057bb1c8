package org.rankline.trace.analysis.waits;

import java.io.IOException;
import java.util.function.ObjLongConsumer;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Calls;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.analysis.links.StepProgress;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Every wait of a trace, by timeline and time, in a file beside its index. Those of a timeline do
 * not overlap. Use it only while a query of its trace is open; several threads may.
 */
public final class Waits {
  /** Raise it with any change to the stored words, here or in the path, or to what they mean. */
  static final int VERSION = 4;

  /** The fraction that is reported when the waits are stored. */
  public static final double STORED = 0.85;

  private static final WaitPattern[] PATTERNS = WaitPattern.values();

  // The rows come first, then each timeline's first row, the lifetimes and the coverage.
  private static final int ENTER = 0;
  private static final int UNTIL = 1;
  private static final int LEAVE = 2;
  private static final int CATEGORIES = 3;
  private static final int CAUSE = 4;
  private static final int WIDTH = 5;
  private static final int AT_MOST = 1 << 8;

  public final Lifetimes lifetimes;
  public final Coverage coverage;
  private final MappedLongs words;
  private final long directory;

  private Waits(MappedLongs words, int timelines) {
    this.words = words;
    long tail = words.length() - Coverage.WORDS;
    coverage = Coverage.read(words, tail);
    tail -= (long) timelines * Lifetimes.WORDS;
    lifetimes = new Lifetimes(timelines, words, tail);
    directory = tail - timelines - 1;
  }

  public static Waits of(Query query, int assumedRoot, Progress progress) throws IOException {
    int timelines = query.overview().timelines().size();
    MappedLongs.Source source =
        sink -> {
          try (Links links = Links.of(query, assumedRoot, progress)) {
            write(links, timelines, sink, progress);
          }
        };
    return new Waits(query.derived(name("waits", assumedRoot), source), timelines);
  }

  public static String name(String what, int assumedRoot) {
    return what + "-" + VERSION + (assumedRoot < 0 ? "" : "-root-" + assumedRoot);
  }

  private static void write(Links links, int timelines, MappedLongs.Sink sink, Progress progress)
      throws IOException {
    Calls calls = links.calls();
    StepProgress bar =
        new StepProgress(progress, "Storing waits", Links.DONE, STORED, calls.rows());
    long step = 0;
    long[] first = new long[timelines + 1];
    for (int timeline = 0; timeline < timelines; timeline++) {
      first[timeline + 1] = first[timeline];
      for (long row = calls.first(timeline); row < calls.end(timeline); row++) {
        bar.step(step++);
        WaitPattern pattern = calls.pattern(row);
        if (pattern != null) {
          sink.add(calls.enter(row));
          sink.add(calls.until(row));
          sink.add(calls.leave(row));
          sink.add((long) calls.region(row) << Integer.SIZE | calls.category(row));
          int kind = (calls.isBound(row) ? AT_MOST : 0) | pattern.ordinal();
          sink.add((long) calls.cause(row) << Integer.SIZE | kind);
          first[timeline + 1]++;
        }
      }
    }
    for (long row : first) {
      sink.add(row);
    }
    links.lifetimes().writeTo(sink);
    Coverage.write(links, sink);
  }

  /** The number of the timeline's first wait; past the last timeline, the count of all. */
  public long first(int timeline) {
    return words.get(directory + timeline);
  }

  /** The number after the timeline's last wait. */
  public long end(int timeline) {
    return first(timeline + 1);
  }

  /** The timeline's first wait that ends after this time, or {@link #end}. */
  public long firstEndingAfter(int timeline, long time) {
    long low = first(timeline);
    long high = end(timeline);
    while (low < high) {
      long middle = low + high >>> 1;
      if (until(middle) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public long enter(long number) {
    return words.get(number * WIDTH + ENTER);
  }

  public long until(long number) {
    return words.get(number * WIDTH + UNTIL);
  }

  /** The wait of this number, which is one of this timeline's. */
  public Wait get(int timeline, long number) {
    return new Wait(
        pattern(number),
        timeline,
        category(number),
        region(number),
        enter(number),
        until(number),
        words.get(number * WIDTH + LEAVE),
        cause(number),
        isBound(number));
  }

  /** Gives the action each of the timeline's waits that meets the range, and its time in that. */
  public void forEach(int timeline, TimeRange range, ObjLongConsumer<Wait> action) {
    scan(timeline, range, (number, time) -> action.accept(get(timeline, number), time));
  }

  /** Takes a wait by its number, and its time in the range. */
  public interface Visitor {
    void visit(long number, long time);
  }

  /** As {@link #forEach}, for sums over millions of waits that need little of each. */
  public void scan(int timeline, TimeRange range, Visitor visitor) {
    long end = range.length() == 0 ? 0 : end(timeline);
    for (long at = firstEndingAfter(timeline, range.from()); at < end; at++) {
      long enter = enter(at);
      if (enter >= range.to()) {
        return;
      }
      visitor.visit(at, Math.min(range.to(), until(at)) - Math.max(range.from(), enter));
    }
  }

  public int category(long number) {
    return (int) words.get(number * WIDTH + CATEGORIES);
  }

  int region(long number) {
    return (int) (words.get(number * WIDTH + CATEGORIES) >> Integer.SIZE);
  }

  int cause(long number) {
    return (int) (words.get(number * WIDTH + CAUSE) >>> Integer.SIZE);
  }

  WaitPattern pattern(long number) {
    return PATTERNS[(int) words.get(number * WIDTH + CAUSE) & AT_MOST - 1];
  }

  public boolean isBound(long number) {
    return (words.get(number * WIDTH + CAUSE) & AT_MOST) != 0;
  }
}
