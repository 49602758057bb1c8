package org.rankline.bench.run;

import java.util.Arrays;

/** A way of exchanging messages that the kernel can time. */
public enum Pattern {
  PING_PONG("pingpong", "Ping-pong");

  private final String id;
  private final String title;

  Pattern(String id, String title) {
    this.id = id;
    this.title = title;
  }

  /** The pattern with this id, in any letter case. */
  public static Pattern named(String id) {
    for (Pattern pattern : values()) {
      if (pattern.id.equalsIgnoreCase(id.strip())) {
        return pattern;
      }
    }
    throw new IllegalArgumentException(
        "There is no pattern \""
            + id
            + "\". Choose from: "
            + String.join(", ", Arrays.stream(values()).map(Pattern::id).toList())
            + ".");
  }

  /** Its name on the command line and in stored files. */
  public String id() {
    return id;
  }

  /** Its name in a report. */
  public String title() {
    return title;
  }

  void checkRanks(int ranks) {
    if (ranks % 2 != 0) {
      throw new IllegalArgumentException("Ranks must be an even number: " + id + " runs in pairs.");
    }
  }
}
