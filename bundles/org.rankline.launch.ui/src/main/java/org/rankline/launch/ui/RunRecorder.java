package org.rankline.launch.ui;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.rankline.core.Progress;
import org.rankline.launch.job.Job;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.toolchain.Toolchain;

/** Records another launch type's run. The trace feature supplies it, and may be absent. */
public interface RunRecorder {
  /** Why a launch with a hand-over is refused: it has no job folder to record into. */
  String NOT_THROUGH_PTP =
      "A launch that is handed to PTP cannot be recorded. Choose a resource manager on the Target tab.";

  /** Whether there is one. Loads none of its code. */
  static boolean isInstalled() {
    return declared().length > 0;
  }

  /** The recorder; the exception tells the user what to install. */
  static RunRecorder installed() throws IOException {
    if (!isInstalled()) {
      throw new IOException("Recording a trace needs the feature Rankline Traces.");
    }
    try {
      return (RunRecorder) declared()[0].createExecutableExtension("class");
    } catch (CoreException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static IConfigurationElement[] declared() {
    return Platform.getExtensionRegistry()
        .getConfigurationElementsFor("org.rankline.launch.ui.recorder");
  }

  /** The same program, recording into its job's folder. */
  Program wrap(Site site, Toolchain tools, Program program, Progress progress) throws IOException;

  /** Writes the trace of a job that has ended, and opens it. After an exception, keep the job. */
  void collect(Job job, Path trace, Consumer<String> console, Progress progress) throws IOException;
}
