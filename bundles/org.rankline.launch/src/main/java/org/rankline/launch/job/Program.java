package org.rankline.launch.job;

import java.util.List;
import java.util.Map;
import org.rankline.launch.definition.request.MpiKind;

/**
 * What every rank runs. It is told its job's folder in {@code RANKLINE_JOB}.
 *
 * @param slots how many ranks Open MPI places on the target without oversubscribing; 0 if unknown
 * @param spread whether ranks go to different hosts where the user left the placement open
 */
public record Program(
    List<String> words,
    Map<String, String> environment,
    MpiKind mpi,
    String launcher,
    int slots,
    boolean spread) {
  public Program {
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
  }

  /** A program that is placed as the site places any other, on a target that was not probed. */
  public Program(
      List<String> words, Map<String, String> environment, MpiKind mpi, String launcher) {
    this(words, environment, mpi, launcher, 0, false);
  }

  /** The same with another command. */
  public Program withWords(List<String> command) {
    return new Program(command, environment, mpi, launcher, slots, spread);
  }

  /** The same with a host for each rank where there are enough, as measuring a network needs. */
  public Program spreadOverHosts() {
    return new Program(words, environment, mpi, launcher, slots, true);
  }
}
