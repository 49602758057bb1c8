package org.rankline.launch.job;

import java.io.IOException;
import java.util.List;
import java.util.TreeMap;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.step.Submission;

/**
 * What a launch would run, with stand-ins for the names that only the target knows.
 *
 * @param script the batch script, or empty
 */
public record Preview(String command, String script, String wrapper, List<Repair> repairs) {
  /** Does no I/O. */
  public static Preview of(Target target, Program program) throws IOException {
    JobFolder folder = new JobFolder("/HOME/.local/state/rankline/runs/JOB");
    LaunchCommands control = new LaunchCommands(target.definition(), target.attributes());
    Submission submission = control.submission(folder.request(target, program, "USER", "/HOME"));
    return new Preview(
        Shell.join(submission.step().words()),
        String.join("\n", new TreeMap<>(submission.files()).values()),
        folder.wrapper(target.directory(), target, program),
        submission.repairs());
  }
}
