package org.rankline.trace.formats.recording.run;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.OptionalInt;
import org.rankline.trace.Ending;
import org.rankline.trace.model.Limits;

/**
 * What the first bytes of a rank's file say in every version.
 *
 * @param rank in its own world, of {@code size} ranks
 * @param world alike in the ranks of a world; two worlds may have the same
 * @param date when it started, in nanoseconds since 1970
 * @param ending {@code RUNNING} also if it crashed or was killed
 * @param stop present if its timeline stopped early: the system's error number, or 0 for the limit
 * @param limit in bytes, of all ranks' files
 * @param uncounted whether calls after the stop are missing from the totals
 */
public record RankHeader(
    int version,
    int rank,
    int size,
    long world,
    String host,
    int pid,
    long date,
    Ending ending,
    OptionalInt stop,
    long limit,
    boolean uncounted) {
  public static final int BYTES = 256;

  private static final String MAGIC = "RANKLOG";
  private static final int ORDER = 0x01020304;

  /** Whether its numbers can be those of a rank. */
  public boolean isPlausible() {
    return rank >= 0 && rank < size && size <= Limits.TIMELINES && date >= 0;
  }

  /** The version that a file which begins so claims, or -1 if it is no rank's file. */
  public static int version(ByteBuffer head) {
    if (head.remaining() <= MAGIC.length()
        || !head.slice(head.position(), MAGIC.length())
            .equals(StandardCharsets.US_ASCII.encode(MAGIC))) {
      return -1;
    }
    return Character.digit(head.get(head.position() + MAGIC.length()), 10);
  }

  /** Gives a header's buffer the byte order of the machine that wrote it. */
  public static ByteBuffer ordered(ByteBuffer head) {
    boolean big = head.order(ByteOrder.BIG_ENDIAN).getInt(8) == ORDER;
    return head.order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  /** The text that runs from this offset to a 0 or to the header's end. */
  public static String text(ByteBuffer head, int offset) {
    return new String(head.array(), offset, BYTES - offset, StandardCharsets.UTF_8)
        .split("\0", 2)[0];
  }
}
