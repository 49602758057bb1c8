package org.rankline.launch.definition.command;

import java.util.Arrays;
import java.util.Optional;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;

/**
 * A scheduler that is recognised by its directives, and whose answers our own definition reads
 * better than PTP's.
 */
enum Scheduler {
  SLURM(
      "slurm",
      Definition.SLURM_DIRECTIVE,
      "sbatch",
      "scontrol",
      "Every state of today's Slurm is read, with its reason and the output path. A completing job counts as running, and an error of scontrol does not count as the job's end."),
  GRID_ENGINE(
      "gridengine",
      "#$",
      "qsub",
      "showq",
      "The state comes from qstat and qacct, since showq is not part of Grid Engine."),
  PBS(
      "pbs",
      "#PBS",
      "qsub",
      "qstat",
      "The state and exit status come from qstat -f. An exiting job counts as running, since its output is not back yet."),
  LSF(
      "lsf",
      "#BSUB",
      "bsub",
      "bjobs",
      "EXIT counts as a failure, and a job that bjobs has forgotten no longer counts as running.");

  private final String id;
  private final String directive;
  private final String submitProgram;
  private final String staleStatusProgram;
  private final String explanation;

  Scheduler(
      String id,
      String directive,
      String submitProgram,
      String staleStatusProgram,
      String explanation) {
    this.id = id;
    this.directive = directive;
    this.submitProgram = submitProgram;
    this.staleStatusProgram = staleStatusProgram;
    this.explanation = explanation;
  }

  static Optional<Scheduler> of(Definition definition) {
    return Arrays.stream(values())
        .filter(scheduler -> definition.hasDirective(scheduler.directive))
        .findFirst();
  }

  /** Our submit command, if the given one runs the same program. */
  Optional<Command> submitLike(Command command) {
    return command.program().equals(submitProgram)
        ? Optional.of(new Command(Definitions.ours(id).submit(), command.scope(), command.words()))
        : Optional.empty();
  }

  /** Our status command in place of a stale one. */
  Optional<Command> replacement(Definition definition, Command status) {
    if (definition.isCurrent() || !status.program().equals(staleStatusProgram)) {
      return Optional.empty();
    }
    String path = status.words().get(0);
    AttributeScope scope = status.scope().copy();
    scope.set("bindir", MarkedText.literal(path.substring(0, path.lastIndexOf('/') + 1)));
    return Optional.of(
        new Command(Definitions.ours(id).control().all("get-job-status").get(0), scope));
  }

  Repair statusRepair() {
    return new Repair(id + "-status", explanation);
  }
}
