package org.rankline.launch.ui.ptp;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IProcess;
import org.osgi.service.prefs.Preferences;

/** The launch of an unsaved copy of a PTP configuration, in which only the program differs. */
final class PtpLaunch implements AutoCloseable {
  private static final String KEY = "org.eclipse.ptp.launch.";
  private static final String COPY = "org.rankline.launch.ui.ptp.copy";

  private final ILaunchConfiguration copy;
  private final Job submission;
  private volatile CoreException failure;

  private PtpLaunch(ILaunchConfiguration copy) {
    this.copy = copy;
    // A job of its own: with Open MPI, PTP returns only when the program has ended.
    submission =
        Job.createSystem(
            "Handing over to PTP",
            monitor -> {
              try {
                copy.launch(ILaunchManager.RUN_MODE, monitor);
              } catch (CoreException e) {
                failure = e;
              }
            });
  }

  static PtpLaunch start(ILaunchConfiguration original, String folder, String executable)
      throws CoreException {
    String id = original.getAttribute(KEY + "RESOURCE_MANAGER_NAME", "");
    String connection = connections().get(original.getName(), "");
    if (id.isEmpty() || connection.isEmpty()) {
      throw new CoreException(
          Status.error("It lacks a target system or a connection. Set both on its Resources tab."));
    }
    String tag = UUID.randomUUID().toString().substring(0, 8);
    ILaunchConfigurationWorkingCopy copy =
        original.copy(original.getName() + " (Rankline " + tag + ")");
    copy.setContainer(null);
    copy.setAttribute(COPY, true);
    copy.setAttribute(ILaunchManager.ATTR_PRIVATE, true);
    copy.setAttribute(KEY + "ATTR_REMOTE_EXECUTABLE_PATH", executable);
    copy.setAttribute(KEY + "ARGUMENT_ATTR", "");
    copy.setAttribute(KEY + "ATTR_COPY_EXECUTABLE_FROM_LOCAL", false);
    // With this key, PTP would ask to start its system monitor.
    copy.removeAttribute(KEY + "SYSTEM_TYPE");
    // PTP's engine reads these three, and only its dialog derives them from the keys above.
    copy.setAttribute(id + ".executablePath", executable);
    copy.setAttribute(id + ".executableDirectory", folder);
    copy.setAttribute(id + ".progArgs", "");
    connections().put(copy.getName(), connection);
    PtpLaunch launch = new PtpLaunch(copy);
    launch.submission.schedule();
    return launch;
  }

  static boolean isCopy(ILaunchConfiguration configuration) {
    try {
      return configuration.hasAttribute(COPY);
    } catch (CoreException unreadable) {
      return false;
    }
  }

  /** Whether PTP says that the job has ended. It may say so late, with no event, or never. */
  boolean isOver() throws CoreException {
    IStatus submitted = submission.getResult();
    if (submitted == null) {
      return false;
    }
    if (failure != null || !submitted.isOK()) {
      throw failure != null ? failure : new CoreException(submitted);
    }
    List<IProcess> processes = processes();
    return !processes.isEmpty() && processes.stream().allMatch(IProcess::isTerminated);
  }

  /** Cancels the job, and says whether PTP could be asked to: a queued job has no process. */
  boolean terminate() throws CoreException {
    submission.cancel();
    List<IProcess> processes = processes();
    for (IProcess process : processes) {
      if (!process.isTerminated()) {
        process.terminate();
      }
    }
    return !processes.isEmpty();
  }

  private List<IProcess> processes() {
    return Stream.of(PtpHandOver.manager().getLaunches())
        .filter(this::isOurs)
        .flatMap(launch -> Stream.of(launch.getProcesses()))
        .toList();
  }

  private boolean isOurs(ILaunch launch) {
    ILaunchConfiguration launched = launch.getLaunchConfiguration();
    return launched != null && launched.getName().equals(copy.getName());
  }

  @Override
  public void close() {
    connections().remove(copy.getName());
  }

  /** PTP keeps a configuration's connection here, under the configuration's name. */
  private static Preferences connections() {
    return InstanceScope.INSTANCE.getNode("org.eclipse.remote.core").node("remoteLaunchConfig");
  }
}
