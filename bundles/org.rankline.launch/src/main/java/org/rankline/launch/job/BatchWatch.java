package org.rankline.launch.job;

import java.io.IOException;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Output;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.command.SchedulerDialect;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.SchedulerClient.Answer;
import org.rankline.launch.job.SchedulerClient.Kind;

/** Decides from a scheduler's answers when a job has left it, and cancels the job if asked to. */
final class BatchWatch {
  /** Grid Engine writes a job's accounts up to 15 seconds after it has dropped the job. */
  private static final long LATE_ACCOUNTS_MILLIS = 20_000;

  private final Job job;
  private final SchedulerClient scheduler;
  private final boolean accountsComeLate;
  private Answer last = Answer.of(Kind.UNKNOWN);
  private int timesAbsent;
  private long absentSince;
  private boolean cancelWanted;
  private boolean cancelTaken;
  private String complaint = "";

  BatchWatch(Job job, LaunchCommands control) {
    this.job = job;
    scheduler = new SchedulerClient(job, control);
    accountsComeLate =
        SchedulerDialect.of(job.site().target().definition()) == SchedulerDialect.GRID_ENGINE;
  }

  /** The job is cancelled at the next answer that shows it to be ours. */
  void cancel() {
    cancelWanted = true;
  }

  boolean tookCancellation() {
    return cancelTaken;
  }

  Answer lastAnswer() {
    return last;
  }

  /** Whether the last answer was the first that did not have the job. */
  boolean hasJustVanished() {
    return timesAbsent == 1;
  }

  /** Why the job could not be cancelled, in the scheduler's words. */
  String complaint() {
    return last.kind() == Kind.UNKNOWN ? last.reason() : complaint;
  }

  /**
   * Asks the scheduler, and says whether the job is over.
   *
   * @param explained whether the job's output has told why it ended
   */
  boolean hasEnded(JobStatusFiles evidence, boolean explained, Progress progress)
      throws IOException {
    boolean allEnded =
        evidence.ranksEnded()
            && (evidence.ranks().size() >= job.site().target().placement().ranks()
                || !evidence.ranksSucceeded());
    if (!scheduler.canAsk()) {
      if (!allEnded && !evidence.missing()) {
        cancelIfWanted(scheduler.wasSeenLately());
      }
      return allEnded || evidence.missing() || evidence.cancelled();
    }
    last = scheduler.ask(progress);
    if (last.kind() == Kind.NOTHING || last.kind() == Kind.ANOTHER) {
      if (timesAbsent++ == 0) {
        absentSince = Backoff.now();
      }
      boolean unexplained =
          accountsComeLate
              && evidence.ranks().contains("running")
              && !explained
              && !evidence.cancelled();
      // A job that was just submitted may not be listed yet.
      return allEnded
          || timesAbsent > 1
              && (!unexplained || Backoff.now() - absentSince > LATE_ACCOUNTS_MILLIS);
    }
    timesAbsent = 0;
    // A job whose ranks were stopped may be in the queue again, so only their own ends count.
    boolean done = allEnded && (evidence.ranksSucceeded() || evidence.ownFailure().isPresent());
    if (last.state().isOver()
        || done && (last.kind() != Kind.OURS || last.state() == JobState.UNKNOWN)) {
      return true;
    }
    if (last.kind() != Kind.UNKNOWN) {
      cancelIfWanted(last.kind() == Kind.OURS);
    }
    return false;
  }

  private void cancelIfWanted(boolean ours) throws IOException {
    if (!cancelWanted || cancelTaken && complaint.isEmpty()) {
      return;
    }
    if (!ours) {
      throw new IOException(
          "job "
              + job.id()
              + " was not cancelled: ids are used again, and the scheduler does not show that this one is still Rankline's job. If it is, run: "
              + scheduler.cancelCommand());
    }
    // A scheduler also complains of a job that has just ended, so its next answer decides.
    Output said = scheduler.cancel();
    cancelTaken |= said.status() == 0;
    complaint = said.status() == 0 ? said.err().strip() : said.text();
  }
}
