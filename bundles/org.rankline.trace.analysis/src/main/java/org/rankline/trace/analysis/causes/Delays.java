package org.rankline.trace.analysis.causes;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.run.Threads;
import org.rankline.trace.analysis.waits.Waits;
import org.rankline.trace.index.parallel.Parallel;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.MappedLongs;

/**
 * How each wait divides among the activities of its cause and the earlier waits that it is passed
 * on to. It holds for any span, and is kept with the index, the latest wait first. This is a cursor
 * on one wait's entry, good while a query of the trace is open.
 */
public final class Delays {
  /** Raise it with any change to the stored words, or to how waits are divided. */
  private static final int VERSION = 4;

  /** How the work of a wait's cause compares with its victim's since they synchronised. */
  public enum Contrast {
    SLIGHT,
    /** Half as much again, or more. */
    CLEAR,
    /** The victim did next to none. */
    IN_TURN
  }

  private static final Contrast[] CONTRASTS = Contrast.values();

  // An entry is a head, which alone is negative, a word of counts, the relays and the shares.
  private static final int TIMELINE_BITS = 24;
  private static final int SHARE_BITS = 24;
  private static final int RELAY_BITS = 6;

  final Waits waits;
  private final MappedLongs words;
  private long position;
  private long head;
  private long counts;

  private Delays(Waits waits, MappedLongs words) {
    this.waits = waits;
    this.words = words;
  }

  /**
   * Divides the waits, unless the index has them divided.
   *
   * @param beside other work, which is done once in any case: on a second core while the dividing
   *     takes only one
   */
  public static Delays of(
      Query query,
      Waits waits,
      Threads threads,
      int assumedRoot,
      Parallel.Task beside,
      Progress progress)
      throws IOException {
    AtomicBoolean begun = new AtomicBoolean();
    Parallel.Task once =
        () -> {
          if (!begun.getAndSet(true)) {
            beside.run();
          }
        };
    MappedLongs words =
        query.derived(
            Waits.name("delays-" + VERSION, assumedRoot),
            sink -> DelaySweep.write(query, waits, threads, once, sink, progress));
    once.run();
    return new Delays(waits, words);
  }

  static void writeHead(
      MappedLongs.Sink sink,
      int timeline,
      long wait,
      long interval,
      Contrast contrast,
      int relays,
      int shares)
      throws IOException {
    sink.add(Long.MIN_VALUE | wait << TIMELINE_BITS | timeline);
    sink.add(word(interval, (contrast.ordinal() << RELAY_BITS | relays) << SHARE_BITS | shares));
  }

  static void writeRelay(MappedLongs.Sink sink, int timeline, long from, long to, double rate)
      throws IOException {
    sink.add(from << TIMELINE_BITS | timeline);
    sink.add(word(rate, (int) (to - from)));
  }

  static void writeShare(MappedLongs.Sink sink, int activity, double share) throws IOException {
    sink.add(word(share, activity));
  }

  private static long word(double real, int whole) {
    return (long) Float.floatToRawIntBits((float) real) << Integer.SIZE
        | Integer.toUnsignedLong(whole);
  }

  private static double real(long word) {
    return Float.intBitsToFloat((int) (word >>> Integer.SIZE));
  }

  /** Another cursor, for one thread's use. */
  Delays cursor() {
    return new Delays(waits, words);
  }

  /** Moves to the entry that holds this word; false if there is none. */
  boolean moveTo(long word) {
    if (word < 0 || word >= words.length()) {
      return false;
    }
    position = word;
    for (head = words.get(position); head >= 0; head = words.get(position)) {
      position--;
    }
    counts = words.get(position + 1);
    return true;
  }

  boolean earlier() {
    return moveTo(position + 2 + 2L * relays() + shares());
  }

  boolean later() {
    return moveTo(position - 1);
  }

  long position() {
    return position;
  }

  /** The position of the latest wait that ends by this time, or that after the earliest of all. */
  long endingBy(long time) {
    long low = 0;
    for (long high = words.length(); low < high; ) {
      long middle = low + high >>> 1;
      moveTo(middle);
      if (waits.until(number()) > time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Moves to the entry of this wait. */
  void moveToWait(long number) {
    boolean more = moveTo(endingBy(waits.until(number)));
    while (more && number() != number) {
      more = earlier();
    }
  }

  int timeline() {
    return (int) head & (1 << TIMELINE_BITS) - 1;
  }

  /** The wait's number. */
  long number() {
    return (head & Long.MAX_VALUE) >> TIMELINE_BITS;
  }

  /** About when the victim and the cause last synchronised. */
  long since() {
    return waits.until(number()) - (long) real(counts);
  }

  Contrast contrast() {
    return CONTRASTS[(int) counts >>> SHARE_BITS + RELAY_BITS];
  }

  /** How many runs of earlier waits it is passed on to; more than one only through threads. */
  int relays() {
    return (int) counts >> SHARE_BITS & (1 << RELAY_BITS) - 1;
  }

  int relayTimeline(int relay) {
    return (int) words.get(position + 2 + 2L * relay) & (1 << TIMELINE_BITS) - 1;
  }

  /** The number of the run's first wait. */
  long relayFrom(int relay) {
    return words.get(position + 2 + 2L * relay) >> TIMELINE_BITS;
  }

  /** The number after its last. */
  long relayTo(int relay) {
    return relayFrom(relay) + (int) words.get(position + 3 + 2L * relay);
  }

  /** The share of this wait that falls on each nanosecond of the run's waits. */
  double relayRate(int relay) {
    return real(words.get(position + 3 + 2L * relay));
  }

  /** How many activities of the cause have a share in it. */
  int shares() {
    return (int) counts & (1 << SHARE_BITS) - 1;
  }

  int activity(int share) {
    return (int) words.get(position + 2 + 2L * relays() + share);
  }

  double share(int share) {
    return real(words.get(position + 2 + 2L * relays() + share));
  }

  /** The share of these activities together. */
  double shareOf(IntPredicate activities) {
    double sum = 0;
    for (int i = 0; i < shares(); i++) {
      sum += activities.test(activity(i)) ? share(i) : 0;
    }
    return sum;
  }
}
