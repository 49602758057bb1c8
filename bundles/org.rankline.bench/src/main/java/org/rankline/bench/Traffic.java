package org.rankline.bench;

import java.util.Locale;
import java.util.regex.Pattern;

/** The patterns that several programs measure, each under a title of its own. */
public enum Traffic {
  PING_PONG("pingpong.*|osu(mpi)?latency"),
  BOTH_WAYS("bothdirections.*|bidirectional.*|biband|osu(mpi)?bidirectionalbandwidth"),
  STREAM("(windowed|oneway)?stream.*|uniband|osu(mpi)?bandwidth"),
  MANY_PAIRS("(many|multi)pair.*|osu(mpi)?multiplebandwidth.*"),
  RING("ring(exchange.*)?"),
  BISECTION("bisection.*"),
  BROADCAST("broadcast.*|bcast|osu(mpi)?broadcastlatency"),
  ALLREDUCE("allreduce.*|osu(mpi)?allreducelatency"),
  ALL_TO_ALL("alltoall(?![vw]$).*|osu(mpi)?alltoallpersonalizedexchangelatency"),
  /** The title names no pattern that is known here. */
  OTHER(".*");

  private final Pattern titles;

  Traffic(String titles) {
    this.titles = Pattern.compile(titles);
  }

  /** The pattern that a table's title names. */
  public static Traffic of(String title) {
    String letters = title.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    for (Traffic traffic : values()) {
      if (traffic.titles.matcher(letters).matches()) {
        return traffic;
      }
    }
    return OTHER;
  }

  /** Whether a timing covers a window of messages, and so tells no latency. */
  public boolean windowed() {
    return this == STREAM || this == BOTH_WAYS || this == MANY_PAIRS || this == BISECTION;
  }
}
