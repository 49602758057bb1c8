package org.rankline.launch.ui.config;

import java.io.IOException;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Finding;

/**
 * What the shared tabs need to know of a launch type. A wrong setting is an {@link
 * IllegalArgumentException} with a message for the user.
 */
public interface Workload {
  /** How many ranks the configuration asks for. */
  int ranks(ILaunchConfiguration configuration) throws CoreException;

  /** What every rank would run, for the preview. No I/O. */
  Program program(ILaunchConfiguration configuration, Target target) throws CoreException;

  /** Whether the target has what this launch type needs. Called in a job. */
  List<Finding> check(
      ILaunchConfiguration configuration, Target target, Prompter prompter, Progress progress)
      throws CoreException, IOException;
}
