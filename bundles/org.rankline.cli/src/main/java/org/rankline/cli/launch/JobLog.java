package org.rankline.cli.launch;

import java.util.Locale;
import org.rankline.cli.terminal.Terminal;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.job.Job;

/** Tells on standard error where a job stands. */
public abstract class JobLog implements Job.Listener {
  private final Terminal terminal;
  private String id = "";

  public JobLog(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Learns the job's id. */
  public void submitted(Job job) {
    id = job.id();
  }

  @Override
  public void state(JobState state, String reason) {
    String word = state.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    tell(word + (reason.isEmpty() ? "" : " (" + reason + ")"));
    if (!state.isOver()) {
      terminal.begin(state == JobState.RUNNING ? "Running" : "Waiting for the job");
    }
  }

  @Override
  public void notice(String line) {
    terminal.say(line);
  }

  @Override
  public void connection(boolean up) {
    tell(up ? "connected again" : "connection lost; the job goes on, trying again");
  }

  /** Says how to come back to a job that was left. */
  public void tellThatItGoesOn(String outcome) {
    tell("goes on; for its " + outcome + ": rankline jobs --attach " + id);
  }

  private void tell(String news) {
    terminal.say("job " + id + ": " + news);
  }
}
