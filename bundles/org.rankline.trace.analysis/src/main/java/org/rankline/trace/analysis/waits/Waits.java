package org.rankline.trace.analysis.waits;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.links.Calls;
import org.rankline.trace.analysis.links.Interruptions;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Links;
import org.rankline.trace.analysis.links.StepProgress;
import org.rankline.trace.analysis.links.StretchRows;
import org.rankline.trace.analysis.links.Stretches;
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
  static final int VERSION = 8;

  /** The fraction that is reported when the waits are stored. */
  public static final double STORED = 0.85;

  private static final WaitPattern[] PATTERNS = WaitPattern.values();

  // The rows come first, then each timeline's first row, the three tables of stretches, where each
  // of those four begins, the lifetimes and the coverage.
  private static final int ENTER = 0;
  private static final int UNTIL = 1;

  /** The later of the awaited entry and the call's end; {@link #UNTIL} is the earlier. */
  private static final int BEYOND = 2;

  private static final int CATEGORIES = 3;
  private static final int CAUSE = 4;
  private static final int LENGTH = 5;
  private static final int WIDTH = 6;
  private static final int TABLES = 4;
  private static final int AT_MOST = 1 << 8;

  /** The call ended before the awaited entry. */
  private static final int CUT_SHORT = 1 << 9;

  public final Lifetimes lifetimes;
  public final Coverage coverage;
  public final Stacks stacks;

  private final MappedLongs words;

  /** One word for each wait; null if the trace has no call sites. */
  private final @Nullable MappedLongs sites;

  /** Each timeline's first row. */
  private final long[] firsts;

  private final Interruptions interruptions;
  private final Stretches untold;

  private Waits(MappedLongs words, @Nullable MappedLongs sites, Stacks stacks, int timelines) {
    this.sites = sites;
    this.stacks = stacks;
    this.words = words;
    long tail = words.length() - Coverage.WORDS;
    coverage = Coverage.read(words, tail);
    tail -= (long) timelines * Lifetimes.WORDS;
    lifetimes = new Lifetimes(timelines, words, tail);
    tail -= TABLES;
    long directory = words.get(tail);
    firsts = new long[timelines + 1];
    Arrays.setAll(firsts, timeline -> words.get(directory + timeline));
    interruptions =
        new Interruptions(
            Stretches.read(words, words.get(tail + 1), timelines),
            Stretches.read(words, words.get(tail + 2), timelines));
    untold = Stretches.read(words, words.get(tail + 3), timelines);
  }

  public static Waits of(Query query, int assumedRoot, Progress progress) throws IOException {
    int timelines = query.overview().timelines().size();
    MappedLongs.Source source =
        sink -> {
          try (Links links = Links.of(query, assumedRoot, progress)) {
            write(links, timelines, sink, progress);
          }
        };
    MappedLongs words = query.derived(name("waits", assumedRoot), source);
    Waits plain = new Waits(words, null, new Stacks(query.contexts()), timelines);
    if (!query.overview().has(Capability.CALL_SITES)) {
      return plain;
    }
    MappedLongs sites =
        query.derived(
            name("sites", assumedRoot), sink -> WaitSites.write(query, plain, sink, progress));
    return new Waits(words, sites, plain.stacks, timelines);
  }

  public static String name(String what, int assumedRoot) {
    return what + "-" + VERSION + (assumedRoot < 0 ? "" : "-root-" + assumedRoot);
  }

  private static void write(Links links, int timelines, MappedLongs.Sink sink, Progress progress)
      throws IOException {
    Calls calls = links.calls();
    StepProgress bar =
        new StepProgress(progress, "Storing waits", Links.DONE, STORED, calls.rows());
    Interruptions interruptions = links.interruptions();
    Set<WaitPattern> bounded = EnumSet.noneOf(WaitPattern.class);
    long step = 0;
    long[] first = new long[timelines + 1];
    for (int timeline = 0; timeline < timelines; timeline++) {
      first[timeline + 1] = first[timeline];
      for (long row = calls.first(timeline); row < calls.end(timeline); row++) {
        bar.step(step++);
        if (calls.pattern(row) != null
            && write(calls, timeline, row, interruptions, bounded, sink)) {
          first[timeline + 1]++;
        }
      }
    }
    for (long row : first) {
      sink.add(row);
    }
    List<Long> tables = new ArrayList<>(List.of(first[timelines] * WIDTH));
    long written = first[timelines] * WIDTH + first.length;
    for (StretchRows stretches : links.stretches()) {
      tables.add(written);
      written += stretches.writeTo(sink);
    }
    for (long table : tables) {
      sink.add(table);
    }
    links.lifetimes().writeTo(sink);
    Coverage.write(links, bounded, sink);
  }

  /** Stores the wait of a call, unless work and pauses leave nothing of it. */
  private static boolean write(
      Calls calls,
      int timeline,
      long row,
      Interruptions interruptions,
      Set<WaitPattern> bounded,
      MappedLongs.Sink sink)
      throws IOException {
    long enter = calls.enter(row);
    long until = calls.until(row);
    boolean bound = calls.isBound(row) || interruptions.isVague(timeline, enter, until);
    long length = interruptions.waiting(timeline, enter, until, bound);
    if (length <= 0) {
      return false;
    }
    if (bound) {
      bounded.add(calls.pattern(row));
    }
    sink.add(enter);
    sink.add(until);
    sink.add(Math.max(calls.awaited(row), calls.leave(row)));
    sink.add((long) calls.region(row) << Integer.SIZE | calls.category(row));
    int kind =
        (bound ? AT_MOST : 0)
            | (until < calls.awaited(row) ? CUT_SHORT : 0)
            | calls.pattern(row).ordinal();
    sink.add((long) calls.cause(row) << Integer.SIZE | kind);
    sink.add(length);
    return true;
  }

  /** The number of the timeline's first wait; past the last timeline, the count of all. */
  public long first(int timeline) {
    return firsts[timeline];
  }

  /** The number after the timeline's last wait. */
  public long end(int timeline) {
    return first(timeline + 1);
  }

  /** The timeline's first wait that ends after this time, or {@link #end}. */
  public long firstEndingAfter(int timeline, long time) {
    return search(first(timeline), end(timeline), time);
  }

  /** The same, if that is likely to be this wait or one shortly before it. */
  public long firstEndingAfter(int timeline, long time, long near) {
    long first = first(timeline);
    if (near < end(timeline) && until(near) <= time) {
      return search(near + 1, end(timeline), time);
    }
    long high = near;
    long step = 1;
    for (; high - step >= first && until(high - step) > time; step *= 2) {
      high -= step;
    }
    return search(Math.max(first, high - step + 1), high, time);
  }

  private long search(long from, long to, long time) {
    long low = from;
    long high = to;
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

  public long leave(long number) {
    return words.get(number * WIDTH + (isCutShort(number) ? UNTIL : BEYOND));
  }

  /** When the cause entered the awaited call. */
  public long awaited(long number) {
    return words.get(number * WIDTH + (isCutShort(number) ? BEYOND : UNTIL));
  }

  private boolean isCutShort(long number) {
    return (words.get(number * WIDTH + CAUSE) & CUT_SHORT) != 0;
  }

  /** Its waiting time, without the work and the pauses within it. */
  public long length(long number) {
    return words.get(number * WIDTH + LENGTH);
  }

  /** The waiting time of one of the timeline's waits between two times. */
  public long timeIn(int timeline, long number, long from, long to) {
    long enter = enter(number);
    long until = until(number);
    long length = length(number);
    if (from <= enter && until <= to) {
      return length;
    }
    long start = Math.max(from, enter);
    long stop = Math.min(to, until);
    return length == until - enter
        ? Math.max(0, stop - start)
        : interruptions.waiting(timeline, start, stop, isBound(number));
  }

  /** Whether the thread was held up when the wait ended, and did not just poll while it worked. */
  public boolean isBlocked(int timeline, long number) {
    long enter = enter(number);
    long until = until(number);
    return length(number) == until - enter || !interruptions.endsInWork(timeline, enter, until);
  }

  /** The timeline's time between polls in a range, whether or not it is part of a wait. */
  public PollingTime polling(int timeline, TimeRange range) {
    Stretches between = interruptions.betweenPolls();
    return new PollingTime(
        between.sum(timeline, Interruptions.IDLE, range.from(), range.to()),
        between.sum(timeline, Interruptions.UNTOLD, range.from(), range.to()));
  }

  /** The time in a range of calls that may have waited, though the trace cannot tell. */
  public long untold(int timeline, TimeRange range) {
    return untold.sum(timeline, 0, range.from(), range.to());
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
        leave(number),
        length(number),
        cause(number),
        awaited(number),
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
      if (enter(at) >= range.to()) {
        return;
      }
      long time = timeIn(timeline, at, range.from(), range.to());
      if (time > 0) {
        visitor.visit(at, time);
      }
    }
  }

  public int category(long number) {
    return (int) words.get(number * WIDTH + CATEGORIES);
  }

  /** The context from which its call was made; 0 if the trace has none. */
  public int site(long number) {
    return sites == null ? 0 : (int) sites.get(number);
  }

  /** The same number for all waits at one line, whoever called its function; -1 for none. */
  public int line(long number) {
    int site = site(number);
    int own = stacks.contexts().inProgram(site);
    return site == 0 ? -1 : stacks.contexts().frameNumber(own == 0 ? site : own);
  }

  public int region(long number) {
    return (int) (words.get(number * WIDTH + CATEGORIES) >> Integer.SIZE);
  }

  public int cause(long number) {
    return (int) (words.get(number * WIDTH + CAUSE) >>> Integer.SIZE);
  }

  public WaitPattern pattern(long number) {
    return PATTERNS[(int) words.get(number * WIDTH + CAUSE) & AT_MOST - 1];
  }

  public boolean isBound(long number) {
    return (words.get(number * WIDTH + CAUSE) & AT_MOST) != 0;
  }
}
