package org.rankline.launch.definition.step;

/** Where a job stands. */
public enum JobState {
  UNKNOWN,
  QUEUED,
  HELD,
  RUNNING,
  COMPLETED,
  FAILED,
  TIMED_OUT,
  CANCELLED;

  /** Whether the job has ended, well or badly. */
  public boolean isOver() {
    return compareTo(COMPLETED) >= 0;
  }

  /** The state that a definition's parser means by a word. */
  public static JobState of(String detail) {
    return switch (detail) {
      case "SUBMITTED", "QUEUED_ACTIVE" -> QUEUED;
      case "SYSTEM_ON_HOLD",
          "USER_ON_HOLD",
          "USER_SYSTEM_ON_HOLD",
          "SUSPENDED",
          "SYSTEM_SUSPENDED",
          "USER_SUSPENDED",
          "USER_SYSTEM_SUSPENDED" ->
          HELD;
      case "RUNNING" -> RUNNING;
      case "COMPLETED", "JOB_OUTERR_READY" -> COMPLETED;
      case "FAILED" -> FAILED;
      case "TIMED_OUT" -> TIMED_OUT;
      case "CANCELED" -> CANCELLED;
      default -> UNKNOWN;
    };
  }
}
