package org.rankline.bench.run;

import java.util.Arrays;

/** A way of exchanging messages that the kernel can time. */
public enum Pattern {
  PING_PONG("pingpong", "Ping-pong", "Round trips between pairs of ranks"),
  STREAM("stream", "Stream", "Windows of 64 messages one way, as osu_bw"),
  BIDIRECTIONAL("bidirectional", "Bidirectional stream", "Windows both ways at once, as osu_bibw"),
  PAIRS("pairs", "Multi-pair stream", "Many pairs stream at once, as osu_mbw_mr"),
  RING("ring", "Ring exchange", "Each rank exchanges with both neighbours"),
  BISECTION("bisection", "Bisection", "The two halves stream to each other at once"),
  BROADCAST("broadcast", "Broadcast", "Rank 0 sends to all others"),
  ALLREDUCE("allreduce", "Allreduce", "All ranks sum vectors of 32-bit integers"),
  ALL_TO_ALL("alltoall", "All-to-all", "Each rank sends a message to every other"),
  PAIR_SCAN("pair-scan", "Pair scan", "Round trips between every two hosts, at the largest size");

  private static final int WINDOW = 64;

  private final String id;
  private final String title;
  private final String description;

  Pattern(String id, String title, String description) {
    this.id = id;
    this.title = title;
    this.description = description;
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

  /** What the ranks do, in a few words. */
  public String description() {
    return description;
  }

  /** The rank counts that fit, in a few words. */
  public String rankRule() {
    if (needsTwo()) {
      return "Exactly 2";
    }
    return needsPairs() ? "An even number; they run in pairs" : "2 or more";
  }

  void checkRanks(int ranks) {
    if (needsTwo() && ranks != 2) {
      throw new IllegalArgumentException(
          "Ranks must be 2 for "
              + id
              + ". For more, choose "
              + (this == STREAM ? PAIRS : BISECTION).id
              + ".");
    }
    if (needsPairs() && ranks % 2 != 0) {
      throw new IllegalArgumentException("Ranks must be an even number: " + id + " runs in pairs.");
    }
  }

  void checkSizes(int ranks, Sizes sizes) {
    if (this == ALLREDUCE && sizes.all().stream().anyMatch(size -> size % Integer.BYTES != 0)) {
      throw new IllegalArgumentException(
          "Message sizes must be multiples of 4: allreduce sums 32-bit integers.");
    }
    if (this == ALL_TO_ALL && sizes.largest() * ranks > Sizes.LARGEST) {
      throw new IllegalArgumentException(
          "Message sizes must be at most "
              + Sizes.abbreviate(Long.highestOneBit(Sizes.LARGEST / ranks))
              + " to fit in memory: alltoall keeps a message for each of "
              + ranks
              + " ranks in a buffer of at most 1G.");
    }
  }

  /** The most messages that a rank sends to others in one iteration. */
  int messages(int ranks) {
    return switch (this) {
      case STREAM, BIDIRECTIONAL, PAIRS, BISECTION -> WINDOW;
      case RING -> 2;
      case ALL_TO_ALL -> ranks - 1;
      default -> 1;
    };
  }

  /** The messages that a rank has buffers for. */
  int buffers(int ranks) {
    return switch (this) {
      case RING -> 3;
      case ALL_TO_ALL -> 2 * ranks;
      default -> 2;
    };
  }

  private boolean needsTwo() {
    return this == STREAM || this == BIDIRECTIONAL;
  }

  private boolean needsPairs() {
    return this == PING_PONG || this == PAIRS || this == BISECTION;
  }
}
