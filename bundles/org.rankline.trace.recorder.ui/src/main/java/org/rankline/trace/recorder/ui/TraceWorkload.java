package org.rankline.trace.recorder.ui;

import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Finding;
import org.rankline.launch.toolchain.ToolOverrides;
import org.rankline.launch.toolchain.Toolchain;
import org.rankline.launch.ui.config.Workload;
import org.rankline.ui.Preferences;

/** The user's program, as the Target and Resources tabs see it. */
final class TraceWorkload implements Workload {
  @Override
  public int ranks(ILaunchConfiguration configuration) throws CoreException {
    return TraceField.ranks(configuration);
  }

  @Override
  public Program program(ILaunchConfiguration configuration, Target target) throws CoreException {
    // A program that is not named yet is a fault of the Program tab, not of the one that asks.
    String program = TraceField.PROGRAM.read(configuration).strip();
    List<String> words =
        TraceField.words(
            program.isEmpty() ? "PROGRAM" : program, TraceField.ARGUMENTS.read(configuration));
    MpiKind mpi = Toolchain.demandedBy(target);
    return new Program(words, Map.of(), mpi == MpiKind.UNKNOWN ? MpiKind.OPEN_MPI : mpi, "");
  }

  @Override
  public List<Finding> check(
      ILaunchConfiguration configuration, Target target, Prompter prompter, Progress progress)
      throws CoreException {
    return Toolchain.check(
        target,
        new ToolOverrides("", "", TraceField.expand(TraceField.MPICC, configuration)),
        tools -> List.of(tools.mpiFinding(), tools.compilerFinding()),
        Preferences.environment(),
        prompter,
        progress);
  }
}
