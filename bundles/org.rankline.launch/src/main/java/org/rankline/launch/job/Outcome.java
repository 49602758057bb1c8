package org.rankline.launch.job;

import org.rankline.launch.definition.step.JobState;

/**
 * How a job ended or, after {@link Job#detach}, how it was last seen.
 *
 * @param exitStatus -1 where there is none
 * @param message a sentence for the user; empty for a job that completed
 */
public record Outcome(JobState state, int exitStatus, String message) {
  /** False if the job goes on. */
  public boolean isFinal() {
    return switch (state) {
      case COMPLETED, FAILED, TIMED_OUT, CANCELLED -> true;
      default -> false;
    };
  }
}
