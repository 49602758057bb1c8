package org.rankline.trace.formats.recording.ranklog3;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.formats.recording.run.Clocks;

/**
 * What a thread was doing that is not in its stream yet.
 *
 * @param call the one that it is in, or 0
 * @param run of polls, if one is open
 * @param waits the first of the operations that the call, or else the polls, wait for
 * @param waiting how many there are in all
 * @param site the context of the call, as {@code pollsSite} is of the polls; 0 if not known
 */
record Status(
    int call,
    long entered,
    Optional<PollRun> run,
    List<Wait> waits,
    int waiting,
    int site,
    int pollsSite) {
  /** As the first recorders wrote it, without what lay between polls. */
  static final int LEAST_BYTES = 1208;

  static final int BYTES = 1256;

  /** As much of a block of further waits as is kept. */
  static final int FURTHER_BYTES = 8192;

  static final Status NONE = new Status(0, 0, Optional.empty(), List.of(), 0, 0, 0);

  private static final int SITES = 1248;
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
    int call = block.getInt(0);
    int waiting = Math.max(0, block.getInt(4));
    return new Status(
        call > 0 && call <= Records.LAST_CALL ? call : 0,
        time(block, 8),
        run(block),
        waits(block, 440, Math.min(waiting, MOST_WAITS)),
        waiting,
        block.limit() < BYTES ? 0 : block.getInt(SITES),
        block.limit() < BYTES ? 0 : block.getInt(SITES + 4));
  }

  /** With the waits that go on in a block of their own. */
  Status with(ByteBuffer further) {
    List<Wait> all = new ArrayList<>(waits);
    all.addAll(waits(further, 0, Math.min(waiting - waits.size(), further.limit() / WAIT_BYTES)));
    return new Status(call, entered, run, all, waiting, site, pollsSite);
  }

  private static Optional<PollRun> run(ByteBuffer block) {
    long begin = time(block, 16);
    int polled = (int) Math.max(0, Math.min(block.getLong(48), MOST_POLLS));
    List<Total> calls = Total.list(block, 56, polled);
    if (begin == 0 || calls.isEmpty()) {
      return Optional.empty();
    }
    PollRun.Between between =
        block.limit() < SITES
            ? PollRun.Between.spun(time(block, 32))
            : new PollRun.Between(
                time(block, 1208), time(block, 1216), time(block, 1232), time(block, 1240));
    return Optional.of(new PollRun(begin, Math.max(begin, time(block, 24)), calls, between));
  }

  private static List<Wait> waits(ByteBuffer block, int offset, int count) {
    List<Wait> waits = new ArrayList<>();
    for (int at = offset; at < offset + count * WAIT_BYTES; at += WAIT_BYTES) {
      waits.add(
          new Wait(
              block.getInt(at),
              block.getInt(at + 4),
              block.getInt(at + 8),
              block.getInt(at + 12),
              block.getLong(at + 16),
              block.getLong(at + 24)));
    }
    return waits;
  }

  /** A reading of the clock in a structure; 0 if it cannot be one. */
  static long time(ByteBuffer block, int at) {
    long time = block.getLong(at);
    return time < 0 || time > Clocks.LATEST ? 0 : time;
  }
}
