package org.rankline.trace.analysis.messages;

import java.util.OptionalLong;

/**
 * So many calls or messages, and their data.
 *
 * @param bytes empty unless the size of every one of them is known
 */
public record Volume(long count, OptionalLong bytes) {
  /** A volume in the making. */
  static final class Counter {
    private long count;
    private long bytes;
    private boolean unknown;

    /** A negative size is not known. */
    void add(long size) {
      count++;
      bytes += Math.max(0, size);
      unknown |= size < 0;
    }

    void add(Counter other) {
      count += other.count;
      bytes += other.bytes;
      unknown |= other.unknown;
    }

    void add(Volume other) {
      count += other.count;
      bytes += other.bytes.orElse(0);
      unknown |= other.bytes.isEmpty();
    }

    long count() {
      return count;
    }

    Volume volume() {
      return new Volume(count, unknown ? OptionalLong.empty() : OptionalLong.of(bytes));
    }
  }
}
