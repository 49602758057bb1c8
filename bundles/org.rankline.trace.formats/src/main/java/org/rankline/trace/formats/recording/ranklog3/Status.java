package org.rankline.trace.formats.recording.ranklog3;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.rankline.trace.formats.recording.run.Clocks;

/**
 * What a thread was doing that is not in its stream yet.
 *
 * @param call the one that it is in, or 0
 * @param pollsBegin of a run of polls, or 0
 * @param waits the first of the operations that the call, or else the polls, wait for
 */
record Status(
    int call, long entered, long pollsBegin, long pollsEnd, List<Total> polls, List<Wait> waits) {
  static final int BYTES = 1208;
  static final Status NONE = new Status(0, 0, 0, 0, List.of(), List.of());

  private static final int MOST_POLLS = 8;
  private static final int MOST_WAITS = 24;
  private static final int WAIT_BYTES = 32;

  /**
   * An operation, of one of the kinds in {@link Records}.
   *
   * @param request 0 for the call's own, which is in no record
   */
  record Wait(int kind, int communicator, int peer, int tag, long bytes, long request) {}

  static Status of(ByteBuffer block) {
    List<Wait> waits = new ArrayList<>();
    for (int i = 0; i < Math.min(block.getInt(4), MOST_WAITS); i++) {
      int at = 440 + i * WAIT_BYTES;
      waits.add(
          new Wait(
              block.getInt(at),
              block.getInt(at + 4),
              block.getInt(at + 8),
              block.getInt(at + 12),
              block.getLong(at + 16),
              block.getLong(at + 24)));
    }
    int call = block.getInt(0);
    long begin = time(block, 16);
    int polled = (int) Math.max(0, Math.min(block.getLong(48), MOST_POLLS));
    return new Status(
        call > 0 && call <= Records.LAST_CALL ? call : 0,
        time(block, 8),
        begin,
        Math.max(begin, time(block, 24)),
        begin == 0 ? List.of() : Total.list(block, 56, polled),
        waits);
  }

  /** A reading of the clock in a structure; 0 if it cannot be one. */
  static long time(ByteBuffer block, int at) {
    long time = block.getLong(at);
    return time < 0 || time > Clocks.LATEST ? 0 : time;
  }
}
