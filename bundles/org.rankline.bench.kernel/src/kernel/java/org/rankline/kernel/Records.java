package org.rankline.kernel;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import java.util.zip.CRC32;

/**
 * Prints the kernel's findings so that they can be picked out of a job's output: one record a line,
 * as {@code @rankline1 KIND FIELD... #CRC32}, with URL-encoded fields.
 */
final class Records {
  /** Keeps a line far shorter than the blocks in which launchers forward output. */
  private static final int TIMES_PER_LINE = 32;

  private Records() {}

  static void print(String kind, Object... fields) {
    StringJoiner joined = new StringJoiner(" ").add(kind);
    for (Object field : fields) {
      joined.add(URLEncoder.encode(String.valueOf(field), StandardCharsets.UTF_8));
    }
    String body = joined.toString();
    CRC32 sum = new CRC32();
    sum.update(body.getBytes(StandardCharsets.US_ASCII));
    System.out.print("@rankline1 " + body + " #" + String.format("%08x", sum.getValue()) + "\n");
    System.out.flush();
  }

  /** Prints a row: its heading, then its times, rank after rank. */
  static void printRow(int bytes, long bytesMoved, double[] seconds) {
    print("row", bytes, bytesMoved);
    for (int from = 0; from < seconds.length; from += TIMES_PER_LINE) {
      int count = Math.min(TIMES_PER_LINE, seconds.length - from);
      Object[] fields = new Object[2 + count];
      fields[0] = bytes;
      fields[1] = from;
      for (int i = 0; i < count; i++) {
        fields[2 + i] = seconds[from + i];
      }
      print("times", fields);
    }
  }
}
