package org.rankline.trace.analysis.run;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.rankline.core.Progress;
import org.rankline.trace.Capability;
import org.rankline.trace.analysis.code.Stacks;
import org.rankline.trace.analysis.links.Ranks;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.query.Samples;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.index.store.MappedLongs;

/**
 * The samples that tell what kept each timeline from going on, in a file beside the index. Where a
 * main thread does not work itself, those of one sibling that does stand in for its own. So they
 * never hold more time than passed, however many threads work.
 *
 * <p>Take each as a point: its weight is right only on average, and may reach back over calls.
 */
public final class RankSamples {
  // The rows come first, then each timeline's first row.
  private static final int WIDTH = 3;
  private static final long OF_SIBLING = 1L << Integer.SIZE;

  /** Samples by time. */
  private static final class Row {
    long[] words = new long[0];
    int size;

    void add(long time, long weight, long context) {
      if (size == words.length) {
        words = Arrays.copyOf(words, Math.max(WIDTH, 2 * size));
      }
      words[size++] = time;
      words[size++] = weight;
      words[size++] = context;
    }

    /** With those of the chosen samples that have none of these within half their weight. */
    Row filled(Samples samples, IntPredicate chosen, long flag) {
      Row both = new Row();
      int at = 0;
      for (int i = 0; i < samples.count(); i++) {
        long time = samples.time(i);
        long half = samples.weight(i) / 2;
        for (; at < size && words[at] <= time; at += WIDTH) {
          both.add(words[at], words[at + 1], words[at + 2]);
        }
        boolean covered =
            at > 0 && time - words[at - WIDTH] <= half || at < size && words[at] - time <= half;
        if (!covered && chosen.test(samples.context(i))) {
          both.add(time, samples.weight(i), flag | samples.context(i));
        }
      }
      for (; at < size; at += WIDTH) {
        both.add(words[at], words[at + 1], words[at + 2]);
      }
      return both;
    }
  }

  private final @Nullable MappedLongs words;
  private final long[] firsts;
  private final BitSet mains = new BitSet();

  RankSamples(Query query, Waits waits, Progress progress) throws IOException {
    firsts = new long[query.overview().timelines().size() + 1];
    MappedLongs stored =
        query.overview().has(Capability.SAMPLES)
            ? query.derived(Waits.name("samples1", -1), sink -> write(query, waits, sink, progress))
            : null;
    words = stored;
    Ranks ranks = new Ranks(query.overview());
    ranks.working().forEach(rank -> mains.set(Run.mainThread(ranks, rank, waits.lifetimes)));
    if (stored != null) {
      Arrays.setAll(firsts, i -> stored.get(stored.length() - firsts.length + i));
    }
  }

  private static void write(Query query, Waits waits, MappedLongs.Sink sink, Progress progress)
      throws IOException {
    Stacks stacks = waits.stacks;
    Ranks ranks = new Ranks(query.overview());
    long[] firsts = new long[query.overview().timelines().size() + 1];
    for (int rank = 0; rank < ranks.count(); rank++) {
      int[] threads = ranks.threads(rank).toArray();
      int main = threads.length == 0 ? -1 : Run.mainThread(ranks, rank, waits.lifetimes);
      for (int timeline : ranks.timelines(rank).toArray()) {
        progress.checkCancelled();
        Samples own = query.samples(timeline);
        Row row = new Row();
        if (timeline == main) {
          row = row.filled(own, context -> !stacks.isIdle(context), 0);
          BitSet ofMain = functions(stacks, own);
          for (int sibling : threads) {
            if (sibling != main) {
              Samples its = query.samples(sibling);
              row = row.filled(its, helps(stacks, its, ofMain), OF_SIBLING);
            }
          }
          row = row.filled(own, stacks::isIdle, 0);
        } else if (query.count(timeline, DrawableKind.STATES) > 0) {
          row = row.filled(own, context -> true, 0);
        }
        for (int i = 0; i < row.size; i++) {
          sink.add(row.words[i]);
        }
        firsts[timeline + 1] = firsts[timeline] + row.size / WIDTH;
      }
    }
    for (long first : firsts) {
      sink.add(first);
    }
  }

  private static BitSet functions(Stacks stacks, Samples samples) {
    BitSet functions = new BitSet();
    for (int i = 0; i < samples.count(); i++) {
      functions.set(stacks.contexts().function(stacks.worker(samples.context(i))) + 1);
    }
    return functions;
  }

  /** A sleep is work only for one of a team, or in a function that the main thread runs too. */
  private static IntPredicate helps(Stacks stacks, Samples samples, BitSet ofMain) {
    boolean team =
        IntStream.range(0, samples.count()).map(samples::context).anyMatch(stacks::isInTeam);
    return context -> {
      int worker = stacks.worker(context);
      return worker != 0
          && (team
              || !stacks.isAsleep(context)
              || ofMain.get(stacks.contexts().function(worker) + 1));
    };
  }

  /** Whether it is a main thread, whose samples are those of its whole rank. */
  boolean standsForRank(int timeline) {
    return mains.get(timeline);
  }

  /** The number of the timeline's first sample. */
  public long first(int timeline) {
    return firsts[timeline];
  }

  /** The number after its last. */
  public long end(int timeline) {
    return firsts[timeline + 1];
  }

  /** The timeline's first sample that was taken after this time, or {@link #end}. */
  public long firstAfter(int timeline, long time) {
    long low = first(timeline);
    for (long high = end(timeline); low < high; ) {
      long middle = low + high >>> 1;
      if (time(middle) > time) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  public long time(long sample) {
    return word(sample, 0);
  }

  public long weight(long sample) {
    return word(sample, 1);
  }

  public int context(long sample) {
    return (int) word(sample, 2);
  }

  /** Whether it is of another thread of the rank. */
  public boolean isOfSibling(long sample) {
    return word(sample, 2) >= OF_SIBLING;
  }

  private long word(long sample, int column) {
    return Objects.requireNonNull(words).get(sample * WIDTH + column);
  }
}
