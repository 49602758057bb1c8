package org.rankline.launch.job;

import java.util.List;
import java.util.Map;
import org.rankline.launch.definition.MpiKind;

/** What every rank runs. It is told its job's folder in {@code RANKLINE_JOB}. */
public record Program(
    List<String> words, Map<String, String> environment, MpiKind mpi, String launcher) {
  public Program {
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
  }
}
