package org.rankline.launch.job;

import java.io.IOException;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.command.DryRun;
import org.rankline.launch.definition.step.Step;

/** Tries all of a launch that can be tried without submitting it. */
public final class LaunchCheck {
  private LaunchCheck() {}

  /** Why the scheduler would refuse the program or could not start it, if it would. */
  public static Optional<String> objection(Site site, Program program, Progress progress)
      throws IOException {
    JobFolder folder = new JobFolder("/tmp/rankline-check");
    DryRun run =
        new DryRun(
            site.control(progress),
            folder.request(
                site.target(), program, site.connection().user(), site.connection().home()));
    Optional<String> launcher = run.launcher();
    if (launcher.isPresent()
        && site.run("command -v " + Shell.quote(launcher.get()), progress).status() != 0) {
      return Optional.of(
          "The ranks would be started by "
              + launcher.get()
              + ", which is not on the PATH. Load it in a set-up line, or name another launcher in the attribute rankline.launcher.");
    }
    Optional<Step> trial = run.trial();
    if (trial.isEmpty()) {
      return run.unknownQueue();
    }
    Output said = site.run(trial.get(), progress);
    return Optional.of(trial.get().read(said.status(), said.out(), said.err()).failure())
        .filter(failure -> !failure.isEmpty());
  }
}
