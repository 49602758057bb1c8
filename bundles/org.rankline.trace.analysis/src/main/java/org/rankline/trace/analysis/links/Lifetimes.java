package org.rankline.trace.analysis.links;

import java.io.IOException;
import java.util.Arrays;
import org.rankline.trace.index.store.MappedLongs;

/** For each timeline, when it was first and last seen, and its Init and Finalize if it has them. */
public final class Lifetimes {
  /** In place of a time that the trace does not have. */
  public static final long NEVER = Long.MIN_VALUE;

  /** The words that a timeline's life takes when it is stored. */
  public static final int WORDS = 4;

  private static final int FIRST = 0;
  private static final int LAST = 1;
  private static final int INITIALIZED = 2;
  private static final int FINALIZING = 3;

  private final long[] times;

  Lifetimes(int timelines) {
    times = new long[timelines * WORDS];
    Arrays.fill(times, NEVER);
  }

  /** Reads what {@link #writeTo} wrote. */
  public Lifetimes(int timelines, MappedLongs words, long from) {
    times = new long[timelines * WORDS];
    Arrays.setAll(times, i -> words.get(from + i));
  }

  /** Stores them. */
  public void writeTo(MappedLongs.Sink sink) throws IOException {
    for (long time : times) {
      sink.add(time);
    }
  }

  /** Takes a timeline's states in order, and then its events. */
  void see(int timeline, Role role, long start, long end) {
    int at = timeline * WORDS;
    if (times[at + FIRST] == NEVER || start < times[at + FIRST]) {
      times[at + FIRST] = start;
    }
    times[at + LAST] = Math.max(times[at + LAST], end);
    if (role == Role.INIT && times[at + INITIALIZED] == NEVER) {
      times[at + INITIALIZED] = end;
    } else if (role == Role.FINALIZE && times[at + FINALIZING] == NEVER) {
      times[at + FINALIZING] = start;
    }
  }

  public long first(int timeline) {
    return times[timeline * WORDS + FIRST];
  }

  public long last(int timeline) {
    return times[timeline * WORDS + LAST];
  }

  /** When it left Init. */
  public long initialized(int timeline) {
    return times[timeline * WORDS + INITIALIZED];
  }

  /** When it entered Finalize. */
  public long finalizing(int timeline) {
    return times[timeline * WORDS + FINALIZING];
  }
}
