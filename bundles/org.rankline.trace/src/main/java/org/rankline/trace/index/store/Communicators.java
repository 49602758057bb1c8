package org.rankline.trace.index.store;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.rankline.trace.Communicator;
import org.rankline.trace.Window;
import org.rankline.trace.read.TraceSink;

/**
 * How communicators and windows are kept: each as an entry among the info, found through a file of
 * pairs of a number and that entry, in order of number.
 */
public final class Communicators {
  private final LongFile pairs;
  private final InfoFiles info;

  Communicators(LongFile pairs, InfoFiles info) {
    this.pairs = pairs;
    this.info = info;
  }

  /** The bytes of an entry. */
  public static PackedBytes encode(Communicator communicator) {
    return RunValues.add(new PackedBytes(), communicator);
  }

  /** The bytes of an entry. */
  public static PackedBytes encode(Window window) {
    return new PackedBytes().addText(window.name()).add(window.communicator());
  }

  /** Windows follow the communicators in the same file. */
  public static long keyOfWindow(long number) {
    return TraceSink.MAX_NUMBER + 1 + number;
  }

  /** The numbers of the communicators, ascending. */
  public long[] numbers() {
    return LongStream.range(0, position(keyOfWindow(0))).map(at -> pairs.get(2 * at)).toArray();
  }

  /** The communicator, if the reader described it. */
  public Optional<Communicator> find(long number) {
    long at = position(number);
    if (2 * at == pairs.length() || pairs.get(2 * at) != number) {
      return Optional.empty();
    }
    return Optional.of(RunValues.communicator(number, entry(at)));
  }

  /** The windows, by number. */
  public List<Window> windows() {
    List<Window> windows = new ArrayList<>();
    for (long at = position(keyOfWindow(0)); 2 * at < pairs.length(); at++) {
      PackedBytes.Reader in = entry(at);
      windows.add(new Window(pairs.get(2 * at) - keyOfWindow(0), in.text(), in.number()));
    }
    return windows;
  }

  private PackedBytes.Reader entry(long position) {
    return new PackedBytes.Reader(info.bytes(pairs.get(2 * position + 1)));
  }

  /** How many keys are less than this one. */
  private long position(long key) {
    long low = 0;
    for (long high = pairs.length() / 2; low < high; ) {
      long middle = (low + high) >>> 1;
      if (pairs.get(2 * middle) < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
