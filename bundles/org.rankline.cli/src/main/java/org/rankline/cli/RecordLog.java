package org.rankline.cli;

import java.util.Locale;
import java.util.function.Consumer;
import org.rankline.launch.definition.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.trace.recorder.Recording;

/** Shows a recorded job on the terminal: its output as data, and all else beside it. */
final class RecordLog implements Recording.Listener {
  /** How long Ctrl+C waits for a trace to be fetched and merged. */
  static final long PATIENCE_SECONDS = 3600;

  private final Terminal terminal;
  private final Consumer<Job> onSubmission;
  private String id = "";

  RecordLog(Terminal terminal, Consumer<Job> onSubmission) {
    this.terminal = terminal;
    this.onSubmission = onSubmission;
  }

  @Override
  public void submitted(Job job) {
    id = job.id();
    onSubmission.accept(job);
  }

  @Override
  public void output(String line) {
    terminal.out().println(line);
    terminal.out().flush();
  }

  @Override
  public void state(JobState state, String reason) {
    say(
        "job "
            + id
            + ": "
            + state.name().toLowerCase(Locale.ROOT).replace('_', ' ')
            + (reason.isEmpty() ? "" : " (" + reason + ")"));
  }

  @Override
  public void connection(boolean up) {
    say(up ? "The connection is back." : "The connection is lost; the job goes on.");
  }

  /** Says how the run ended, and returns the exit status. */
  int conclude(Recording.Result result) {
    Outcome outcome = result.outcome();
    if (!outcome.isFinal()) {
      say("The job goes on; rankline jobs --attach " + id + " fetches its trace.");
      return 0;
    }
    if (!outcome.message().isEmpty()) {
      say(outcome.message());
    }
    result.warnings().forEach(terminal::warn);
    result.trace().ifPresent(trace -> say("Wrote " + trace));
    return outcome.state() == JobState.COMPLETED ? 0 : Math.max(1, outcome.exitStatus());
  }

  private void say(String line) {
    terminal.err().println(line);
    terminal.err().flush();
  }
}
