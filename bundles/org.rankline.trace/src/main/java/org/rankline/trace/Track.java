package org.rankline.trace;

import java.util.Locale;
import java.util.Objects;

/**
 * What a timeline shows. A text that the trace does not have is empty.
 *
 * @param cores those that it may run on, such as {@code 0-3,8}
 */
public record Track(String name, String host, Kind kind, String cores) {
  /** A thread of which nothing more is known. */
  public static final Track UNNAMED = new Track("", "", Kind.THREAD, "");

  /** Only a thread does a rank's work. */
  public enum Kind {
    THREAD,
    GPU_STREAM,
    COUNTER;

    /** The word for it in JSON, such as {@code gpu-stream}. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Refuses null. */
  public Track {
    Objects.requireNonNull(name, "a track has no name");
    Objects.requireNonNull(host, "a track has no host");
    Objects.requireNonNull(kind, "a track has no kind");
    Objects.requireNonNull(cores, "a track has no cores");
  }
}
