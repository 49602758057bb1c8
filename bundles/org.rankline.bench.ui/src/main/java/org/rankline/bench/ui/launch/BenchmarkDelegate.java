package org.rankline.bench.ui.launch;

import java.io.IOException;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.ILaunchConfigurationDelegate2;
import org.rankline.bench.run.Launcher;
import org.rankline.bench.run.LocalLauncher;
import org.rankline.bench.run.Settings;
import org.rankline.core.Failures;

/** Starts a benchmark. It runs none of the workspace's code, so nothing is saved or built first. */
public final class BenchmarkDelegate implements ILaunchConfigurationDelegate2 {
  @Override
  public void launch(
      ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
      throws CoreException {
    try {
      Settings settings = Attribute.settings(configuration);
      Launcher launcher =
          LocalLauncher.find(
              System.getenv(),
              Attribute.JAVA.read(configuration),
              Attribute.MPI_JAR.read(configuration));
      if (monitor == null || !monitor.isCanceled()) {
        new BenchmarkJob(launch, settings, launcher, ResultStore.of(configuration)).start();
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new CoreException(Status.error(Failures.describe(e)));
    }
  }

  @Override
  public ILaunch getLaunch(ILaunchConfiguration configuration, String mode) {
    return null;
  }

  @Override
  public boolean preLaunchCheck(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return true;
  }

  @Override
  public boolean buildForLaunch(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return false;
  }

  @Override
  public boolean finalLaunchCheck(
      ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
    return true;
  }
}
