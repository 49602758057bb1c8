package org.rankline.trace.analysis.run;

import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.links.Lifetimes;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;
import org.rankline.trace.model.TimeRange;

/**
 * Which threads do a rank's work, and when they idle outside MPI, in a file beside the index. A
 * trace does not say so, and {@link IdleSearch} infers it. The main thread of a rank without others
 * never idles. Use it only while a query of its trace is open; several threads may.
 */
public final class Threads {
  /** As the timeline that ends an idle stretch: none does. */
  public static final int NOBODY = -1;

  /** The most moves between a rank's threads that {@link #follow} makes. */
  public static final int MOST_MOVES = 16;

  // The rows come first, then for each timeline its first row and whether it works.
  private static final int FROM = 0;
  private static final int UNTIL = 1;
  private static final int RELEASED_BY = 2;
  private static final int WIDTH = 3;

  /**
   * A stretch in which a thread did nothing. Like a wait, it leads back in time to another
   * timeline.
   *
   * @param releasedBy the thread of the same rank because of which it went on, or {@link #NOBODY}
   */
  public record Idle(long from, long until, int releasedBy) {}

  /** Takes a stretch of one thread. */
  public interface Visitor {
    void visit(int timeline, long from, long to);
  }

  public final RankSamples samples;

  private final MappedLongs words;
  private final long directory;

  private Threads(MappedLongs words, RankSamples samples, int timelines) {
    this.samples = samples;
    this.words = words;
    directory = words.length() - 2L * timelines - 1;
  }

  public static Threads of(Query query, Waits waits, Progress progress) throws IOException {
    MappedLongs words =
        query.derived(
            Waits.name("idle1", -1), sink -> write(query, waits.lifetimes, sink, progress));
    return new Threads(
        words, new RankSamples(query, waits, progress), query.overview().timelines().size());
  }

  private static void write(
      Query query, Lifetimes lifetimes, MappedLongs.Sink sink, Progress progress)
      throws IOException {
    Ranks ranks = new Ranks(query.overview());
    CallKinds kinds = new CallKinds(query.overview());
    long[] rows = new long[query.overview().timelines().size()];
    BitSet working = new BitSet();
    for (int rank : ranks.working().toArray()) {
      int[] threads = ranks.threads(rank).toArray();
      if (threads.length == 1) {
        working.set(threads[0]);
        continue;
      }
      int main = Run.mainThread(ranks, rank, lifetimes);
      IdleSearch search = new IdleSearch(query, kinds, lifetimes, main, threads, progress);
      for (int thread : threads) {
        working.set(thread, search.works(thread));
        search.find(
            thread,
            (from, until, releasedBy) -> {
              if (from < until) {
                sink.add(from);
                sink.add(until);
                sink.add(releasedBy);
                rows[thread]++;
              }
            });
      }
    }
    long first = 0;
    for (int timeline = 0; timeline < rows.length; timeline++) {
      sink.add(first);
      sink.add(working.get(timeline) ? 1 : 0);
      first += rows[timeline];
    }
    sink.add(first);
  }

  /** Whether it is a main thread or a worker, and no progress thread, helper or GPU stream. */
  public boolean works(int timeline) {
    return words.get(directory + 2L * timeline + 1) != 0;
  }

  /** The number of the timeline's first idle stretch. They are in order, and do not overlap. */
  public long first(int timeline) {
    return words.get(directory + 2L * timeline);
  }

  /** The number after the timeline's last idle stretch. */
  public long end(int timeline) {
    return first(timeline + 1);
  }

  public Idle get(long number) {
    long at = number * WIDTH;
    return new Idle(words.get(at + FROM), words.get(at + UNTIL), (int) words.get(at + RELEASED_BY));
  }

  /** The timeline's first stretch that ends after this time, or {@link #end}. */
  long firstEndingAfter(int timeline, long time) {
    long low = first(timeline);
    long high = end(timeline);
    while (low < high) {
      long middle = low + high >>> 1;
      if (words.get(middle * WIDTH + UNTIL) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The timeline's last stretch that begins before this time and that a sibling ends. */
  public @Nullable Idle lastIdleBefore(int timeline, long time) {
    long last = Math.min(end(timeline) - 1, firstEndingAfter(timeline, time));
    for (long at = last; at >= first(timeline); at--) {
      Idle idle = get(at);
      if (idle.from < time && idle.releasedBy != NOBODY) {
        return idle;
      }
    }
    return null;
  }

  /** Goes back through an interval; where the timeline idled for another thread, on that one. */
  public void follow(int timeline, long since, long until, Visitor visitor) {
    int thread = timeline;
    long to = until;
    for (int moves = 0; moves < MOST_MOVES; moves++) {
      Idle idle = lastIdleBefore(thread, to);
      if (idle == null || idle.until <= since) {
        break;
      }
      long from = Math.min(to, idle.until);
      visitor.visit(thread, from, to);
      thread = idle.releasedBy;
      to = from;
    }
    visitor.visit(thread, since, to);
  }

  /** The nanoseconds of the range in which the timeline idles. */
  public long idle(int timeline, TimeRange range) {
    long sum = 0;
    for (long at = firstEndingAfter(timeline, range.from()); at < end(timeline); at++) {
      Idle idle = get(at);
      if (idle.from >= range.to()) {
        break;
      }
      sum += Math.min(range.to(), idle.until) - Math.max(range.from(), idle.from);
    }
    return sum;
  }
}
