package org.rankline.launch.job;

import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.rankline.launch.definition.step.JobState;

/**
 * Decides how a job ended. Many definitions call every ended job completed, and a scheduler without
 * accounting soon forgets, so the ranks' own marks and the scheduler's last words count too.
 */
final class Verdict {
  private static final Pattern LIMIT =
      Pattern.compile(
          "DUE TO TIME LIMIT|has exceeded its time limit|PBS: job killed: (walltime|cput)|^TERM_(RUN|CPU)LIMIT");
  private static final Pattern FAULT =
      Pattern.compile(
          "DUE TO (NODE FAILURE|PREEMPTION|JOB REQUEUE)|^srun: error: Node failure on|oom[-_]kill event|^TERM_MEMLIMIT|MPI_ABORT was invoked|called MPI_Abort");
  private static final Pattern CANCEL =
      Pattern.compile(
          "\\*\\*\\* JOB \\S+ ON \\S+ CANCELLED AT|^srun: Force Terminated [Jj]ob|Job allocation \\S+ has been revoked|^TERM_(FORCE_)?(OWNER|ADMIN)");
  private static final Pattern NODE_LOST = Pattern.compile("NODE_FAIL|BOOT_FAIL");
  private static final int KILLED = 137;
  private static final int NONE = -1;

  private boolean limit;
  private String fault = "";
  private boolean cancel;

  /** Takes note of a line of the job's output. */
  void hear(String line) {
    limit |= LIMIT.matcher(line).find();
    cancel |= CANCEL.matcher(line).find();
    if (fault.isEmpty() && FAULT.matcher(line).find()) {
      fault = line.strip();
    }
  }

  /** Whether the output has told why the job ended. */
  boolean knowsCause() {
    return limit || cancel || !fault.isEmpty();
  }

  Outcome interactive(JobStatusFiles evidence) {
    int status = evidence.status().orElse(NONE);
    if (status == 0 && evidence.ranksSucceeded() && !evidence.cancelled()) {
      return new Outcome(JobState.COMPLETED, 0, "");
    }
    if (evidence.cancelled()) {
      return new Outcome(JobState.CANCELLED, status, "the job was cancelled");
    }
    if (limit) {
      return timedOut();
    }
    boolean signalled = status == KILLED || JobStatusFiles.TOLD_TO_END.contains(status);
    if (fault.isEmpty() && (cancel || signalled && evidence.ownFailure().isEmpty())) {
      return cancelledOutside("");
    }
    if (status == NONE && fault.isEmpty() && evidence.ownFailure().isEmpty()) {
      return vanished();
    }
    if (status == 0 && evidence.rankFailure().isEmpty() && fault.isEmpty()) {
      return failed(
          NONE,
          evidence.ranks().isEmpty() ? "the launcher started no rank" : "its ranks were stopped");
    }
    return failed(evidence.rankFailure().orElse(status == 0 ? NONE : status), fault);
  }

  /**
   * @param scheduler its last answer
   * @param started whether the job has written an output file
   */
  Outcome batch(JobStatusFiles evidence, JobState scheduler, String reason, boolean started) {
    if (limit || scheduler == JobState.TIMED_OUT) {
      return timedOut();
    }
    if (evidence.ranksSucceeded()
        && scheduler != JobState.FAILED
        && scheduler != JobState.CANCELLED
        && !cancel
        && !evidence.cancelled()) {
      return new Outcome(JobState.COMPLETED, 0, "");
    }
    if (evidence.cancelled()) {
      return cancelled();
    }
    OptionalInt own = evidence.ownFailure();
    if (evidence.nearLimit() && own.isEmpty()) {
      return timedOut();
    }
    if (scheduler == JobState.FAILED && NODE_LOST.matcher(reason).find()) {
      return failed(NONE, "it lost a node (" + reason + ")");
    }
    if (scheduler == JobState.CANCELLED || cancel && fault.isEmpty()) {
      return cancelledOutside("");
    }
    if (own.isEmpty() && fault.isEmpty() && reason.contains("assumedly after job")) {
      // Grid Engine's accounts have only these words for a job that was killed.
      return cancelledOutside("");
    }
    if (own.isPresent() || scheduler == JobState.FAILED || !fault.isEmpty()) {
      return failed(own.orElse(NONE), fault.isEmpty() ? reason : fault);
    }
    if (evidence.ranks().isEmpty()) {
      return started
          ? failed(NONE, "its script ended before any rank had started")
          : cancelledOutside(" before it started");
    }
    // The ranks of a lost node never note their end.
    return evidence.ranksEnded() ? cancelledOutside("") : vanished();
  }

  static Outcome cancelled() {
    return new Outcome(JobState.CANCELLED, NONE, "the job was cancelled");
  }

  private static Outcome vanished() {
    return failed(
        NONE, "its processes vanished without a word, as when a node is lost or they are killed");
  }

  private static Outcome timedOut() {
    return new Outcome(JobState.TIMED_OUT, NONE, "the job reached its time limit");
  }

  private static Outcome cancelledOutside(String detail) {
    return new Outcome(
        JobState.CANCELLED, NONE, "the job was cancelled from outside Rankline" + detail);
  }

  private static Outcome failed(int status, String detail) {
    return new Outcome(
        JobState.FAILED,
        status,
        "the job failed"
            + (status > 0 ? " with exit status " + status : "")
            + (detail.isEmpty() ? "" : ": " + detail));
  }
}
