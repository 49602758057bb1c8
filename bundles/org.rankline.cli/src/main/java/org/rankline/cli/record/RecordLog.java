package org.rankline.cli.record;

import java.util.function.Consumer;
import org.rankline.cli.launch.JobLog;
import org.rankline.cli.terminal.Terminal;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Outcome;
import org.rankline.trace.recorder.Recording;

/** Shows a recorded job on the terminal: its output as data, and all else beside it. */
public final class RecordLog extends JobLog implements Recording.Listener {
  /** How long Ctrl+C waits for a trace to be fetched and saved. */
  public static final long PATIENCE_SECONDS = 3600;

  private final Terminal terminal;
  private final Consumer<Job> onSubmission;

  public RecordLog(Terminal terminal, Consumer<Job> onSubmission) {
    super(terminal);
    this.terminal = terminal;
    this.onSubmission = onSubmission;
  }

  @Override
  public void submitted(Job job) {
    super.submitted(job);
    onSubmission.accept(job);
  }

  @Override
  public void output(String line) {
    terminal.out().println(line);
    terminal.out().flush();
  }

  /** Says how the run ended, and returns the exit status. */
  public int conclude(Recording.Result result) {
    Outcome outcome = result.outcome();
    if (!outcome.isFinal()) {
      tellThatItGoesOn("trace");
      return 0;
    }
    if (!outcome.message().isEmpty()) {
      terminal.say(outcome.message());
    }
    result.warnings().forEach(terminal::warn);
    result.trace().ifPresent(trace -> terminal.say("Wrote " + trace));
    return outcome.state() == JobState.COMPLETED && result.trace().isPresent()
        ? 0
        : Math.max(1, outcome.exitStatus());
  }
}
