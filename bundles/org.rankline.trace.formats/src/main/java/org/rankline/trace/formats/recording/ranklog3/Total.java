package org.rankline.trace.formats.recording.ranklog3;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.formats.recording.run.Clocks;

/** The calls of one kind that were counted and timed, in nanoseconds. */
record Total(int call, long count, long total, long exclusive, long shortest, long longest) {
  static final int BYTES = 48;

  /** Those of a table that are in use. */
  static List<Total> list(ByteBuffer table, int offset, int count) {
    List<Total> totals = new ArrayList<>();
    for (int at = offset; at < offset + count * BYTES; at += BYTES) {
      long call = table.getLong(at);
      Total total =
          new Total(
              (int) call,
              amount(table, at + 8),
              amount(table, at + 16),
              amount(table, at + 24),
              amount(table, at + 32),
              amount(table, at + 40));
      if (call > 0 && call <= Records.LAST_CALL && total.count > 0) {
        totals.add(total);
      }
    }
    return totals;
  }

  private static long amount(ByteBuffer table, int at) {
    return Math.max(0, Math.min(table.getLong(at), Clocks.LATEST));
  }
}
