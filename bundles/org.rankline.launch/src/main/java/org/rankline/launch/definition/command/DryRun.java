package org.rankline.launch.definition.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.step.JobState;
import org.rankline.launch.definition.step.ParsedOutput;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.step.Submission;

/** Finds out whether a scheduler would take a job, without giving it one. */
public final class DryRun {
  private final LaunchCommands control;
  private final LaunchRequest request;
  private final Submission submission;

  /**
   * Takes a control whose start-up commands have run.
   *
   * @throws IllegalArgumentException if its values make no submission
   */
  public DryRun(LaunchCommands control, LaunchRequest request) {
    this.control = control;
    this.request = request;
    control.refuseIgnored(request.placement());
    submission = control.submission(request);
  }

  /** The launcher that a batch script calls, where the definition leaves it to Rankline. */
  public Optional<String> launcher() {
    Definition definition = control.definition();
    if (!definition.isBatch() || !definition.usesLauncher()) {
      return Optional.empty();
    }
    String named = control.values().getOrDefault(Definition.LAUNCHER, "");
    return Optional.of(named.isEmpty() ? PlacementWriter.launcher(request) : named);
  }

  /** The submit command in the form that only tests the request, if the scheduler has one. */
  public Optional<Step> trial() {
    Step step = submission.step();
    List<String> words = new ArrayList<>(step.words());
    String program = words.get(0).replaceFirst(".*/", "");
    boolean gridEngine =
        Scheduler.of(control.definition()).filter(Scheduler.GRID_ENGINE::equals).isPresent();
    String path = SubmissionBuilder.scriptPath(request);
    if (program.matches("sbatch|srun")) {
      words.add(1, "--test-only");
    } else if (program.equals("qsub") && gridEngine) {
      words.addAll(1, List.of("-w", "v"));
    } else {
      return Optional.empty();
    }
    String input = words.remove(path) ? Objects.requireNonNull(submission.files().get(path)) : "";
    return Optional.of(
        new Step(
            words,
            "",
            step.environment(),
            input,
            (status, out, err) ->
                new ParsedOutput(
                    "",
                    JobState.UNKNOWN,
                    "",
                    status == 0
                        ? ""
                        : program
                            + " would refuse the job: "
                            + (err + out).strip().replace("\n", "; "),
                    List.of())));
  }

  /** Names a queue that the user chose and the scheduler does not list. */
  public Optional<String> unknownQueue() {
    for (String name : List.of("queue", "destination")) {
      String chosen = control.values().getOrDefault(name, "").strip();
      List<String> listed = control.choices(name);
      // A queue may be another server's, and LSF takes several.
      if (chosen.matches("[\\w.-]+") && !listed.isEmpty() && !listed.contains(chosen)) {
        return Optional.of(
            "There is no queue " + chosen + ". There are: " + String.join(", ", listed) + ".");
      }
    }
    return Optional.empty();
  }
}
