package org.rankline.ui.tests;

import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.rankline.launch.ui.Startup;

/** Gives each test a project to launch in, and ends whatever it has launched. */
final class Launches implements BeforeEachCallback, AfterEachCallback {
  static final String BENCH = "org.rankline.bench.ui.";

  final ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
  final IProject project;

  Launches(String projectName) {
    project = ResourcesPlugin.getWorkspace().getRoot().getProject(projectName);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws CoreException {
    Ui.page().closeAllEditors(false);
    project.create(null);
    project.open(null);
  }

  @Override
  public void afterEach(ExtensionContext context) throws CoreException {
    for (ILaunch launch : manager.getLaunches()) {
      launch.terminate();
      Ui.waitUntil("the launch to end", () -> launch.isTerminated() || !launch.hasChildren());
      manager.removeLaunch(launch);
    }
    Ui.dispatchPending();
    Ui.page().closeAllEditors(false);
    Ui.page().hideView(Ui.page().findView(BENCH + "results"));
    project.delete(true, null);
  }

  /** A benchmark with the defaults. */
  ILaunchConfigurationWorkingCopy benchmark() throws CoreException {
    return benchmark(project, "Ping-pong");
  }

  /** A benchmark with the defaults, kept in the project or, if that is null, in the workspace. */
  static ILaunchConfigurationWorkingCopy benchmark(IProject project, String name)
      throws CoreException {
    return DebugPlugin.getDefault()
        .getLaunchManager()
        .getLaunchConfigurationType(BENCH + "benchmark")
        .newInstance(project, name);
  }

  /** A benchmark of two cases of five iterations. */
  ILaunchConfigurationWorkingCopy tinyBenchmark(String sizes) throws CoreException {
    ILaunchConfigurationWorkingCopy configuration = benchmark();
    configuration.setAttribute(BENCH + "sizes", sizes);
    configuration.setAttribute(BENCH + "iterations", "5");
    configuration.setAttribute(BENCH + "cases", "2");
    return configuration;
  }

  /** Does what the workbench does when it starts. */
  static void startUp() {
    new Startup().earlyStartup();
  }

  /** Waits for a job; the failure has its output. */
  void await(BooleanSupplier condition) {
    try {
      Ui.waitUntil("the job", 90, condition);
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + ":\n" + console(), e);
    }
  }

  /** What all launches have printed. */
  String console() {
    return Stream.of(manager.getProcesses())
        .map(process -> process.getStreamsProxy().getOutputStreamMonitor().getContents())
        .collect(Collectors.joining());
  }
}
