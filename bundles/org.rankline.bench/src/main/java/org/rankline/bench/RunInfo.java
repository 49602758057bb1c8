package org.rankline.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How a result was measured. A text that is not known is empty.
 *
 * @param date the start, in ISO 8601
 * @param failure why the run failed
 * @param sizes the sizes that were asked for, as {@code 8:4M}
 * @param hosts the host of each rank
 */
public record RunInfo(
    String date,
    Status status,
    String failure,
    String pattern,
    String sizes,
    String transport,
    String mpi,
    String java,
    List<String> hosts,
    List<String> warnings) {

  /** How far a run got. */
  public enum Status {
    RUNNING,
    FINISHED,
    CANCELLED,
    FAILED;

    /** The word in result files. */
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Copies the lists. */
  public RunInfo {
    hosts = List.copyOf(hosts);
    warnings = List.copyOf(warnings);
  }

  List<String> notes() {
    Stream<String> ending =
        switch (status) {
          case CANCELLED -> Stream.of("The run was terminated before its last size.");
          case FAILED -> Stream.of("The run failed. " + failure);
          case RUNNING, FINISHED -> Stream.empty();
        };
    return Stream.concat(ending, warnings.stream()).toList();
  }
}
