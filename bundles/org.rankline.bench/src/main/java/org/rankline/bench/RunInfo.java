package org.rankline.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * How a result was measured. A text that is not known is empty.
 *
 * @param date the start, in ISO 8601
 * @param failure why the run failed, timed out, or was cancelled from outside
 * @param sizes the sizes that were asked for, as {@code 8:4M}
 * @param hosts the host of each rank
 * @param cores the cores that each rank may run on, as {@code 0-3,8}
 * @param iterations the exchanges in a timing of each row
 * @param damagedData whether a rank stopped the run because a message arrived wrong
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
    List<String> warnings,
    Origin origin,
    List<String> cores,
    List<Integer> iterations,
    boolean damagedData) {

  /**
   * Where a run took place.
   *
   * @param target the name of the resource manager's definition
   * @param sshHost empty for this machine
   * @param repairs what was changed in the definition's commands, each as name and explanation
   */
  public record Origin(String target, String sshHost, String jobId, List<String> repairs) {
    /** Of a result that does not say. */
    public static final Origin UNKNOWN = new Origin("", "", "", List.of());

    /** Copies the list. */
    public Origin {
      repairs = List.copyOf(repairs);
    }
  }

  /** How far a run got. */
  public enum Status {
    RUNNING,
    FINISHED,
    CANCELLED,
    FAILED,
    TIMED_OUT;

    /** The word in result files. */
    public String id() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Copies the lists. */
  public RunInfo {
    hosts = List.copyOf(hosts);
    warnings = List.copyOf(warnings);
    cores = List.copyOf(cores);
    iterations = List.copyOf(iterations);
  }

  /** Of a run whose cores and iterations are not known. */
  public RunInfo(
      String date,
      Status status,
      String failure,
      String pattern,
      String sizes,
      String transport,
      String mpi,
      String java,
      List<String> hosts,
      List<String> warnings,
      Origin origin) {
    this(
        date, status, failure, pattern, sizes, transport, mpi, java, hosts, warnings, origin,
        List.of(), List.of(), false);
  }

  /** For result files and pending jobs from before {@link #damagedData}, which have only words. */
  public static boolean wordsTellOfDamage(String failure) {
    return failure.contains("received damaged data");
  }

  List<String> notes() {
    Stream<String> ending =
        switch (status) {
          case CANCELLED ->
              Stream.of(
                  ("The run was terminated before its last "
                          + (pattern.equals("pair-scan") ? "round. " : "size. ")
                          + failure)
                      .strip());
          case FAILED -> Stream.of("The run failed. " + failure);
          case TIMED_OUT -> Stream.of(("The run timed out. " + failure).strip());
          case RUNNING, FINISHED -> Stream.empty();
        };
    return Stream.concat(ending, warnings.stream()).toList();
  }
}
