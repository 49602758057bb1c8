package org.rankline.launch.ui;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.Launch;
import org.eclipse.debug.ui.DebugUITools;
import org.rankline.core.Failures;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.StoredJob;
import org.rankline.ui.Preferences;

/**
 * The jobs of one launch type that this workspace left. The type's plug-in is loaded only if it has
 * one.
 *
 * @param prefix begins the keys of that type's notes; it is the plug-in's id and a dot
 */
public record PendingJobs(String prefix) {
  private static final String POINT = "org.rankline.launch.ui.resumptions";
  private static final String WORKSPACE = "workspace";
  private static final String CONFIGURATION = "configuration";

  /** Starts to follow a stored job. */
  public interface Resumption {
    void start(StoredJob stored, ILaunch launch) throws IOException;
  }

  /** The type's own notes, and those by which its job is found again. */
  public Map<String, String> notes(ILaunchConfiguration configuration, Map<String, String> own)
      throws CoreException {
    Map<String, String> notes = new HashMap<>(own);
    notes.put(prefix + WORKSPACE, workspace());
    notes.put(
        prefix + CONFIGURATION, configuration.isWorkingCopy() ? "" : configuration.getMemento());
    return notes;
  }

  /** Gives each job of this workspace a launch again. */
  static void resumeAll() {
    try {
      for (StoredJob stored : new JobStore(Preferences.environment()).pending(PendingJobs::warn)) {
        for (IConfigurationElement type :
            Platform.getExtensionRegistry().getConfigurationElementsFor(POINT)) {
          String prefix = type.getContributor().getName() + ".";
          if (workspace().equals(stored.notes().get(prefix + WORKSPACE))) {
            Launcher.launch(stored, stored.notes().getOrDefault(prefix + CONFIGURATION, ""), type);
          }
        }
      }
    } catch (IOException e) {
      warn(Failures.describe(e));
    }
  }

  private static String workspace() {
    return Platform.getInstanceLocation().getURL().toString();
  }

  private static void warn(String problem) {
    Platform.getLog(PendingJobs.class).warn(problem);
  }

  /** A class of its own, since loading it starts the debug plug-ins. */
  private static final class Launcher {
    static void launch(StoredJob stored, String memento, IConfigurationElement type) {
      try {
        // The Console hears only of launches that come after its plug-in has started.
        DebugUITools.getPreferenceStore();
        ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
        ILaunchConfiguration original =
            memento.isEmpty() ? null : manager.getLaunchConfiguration(memento);
        ILaunch launch =
            new Launch(
                original != null && original.exists() ? original : null,
                ILaunchManager.RUN_MODE,
                null);
        ((Resumption) type.createExecutableExtension("class")).start(stored, launch);
        manager.addLaunch(launch);
      } catch (IOException | CoreException e) {
        warn(stored.description() + ": " + Failures.describe(e));
      }
    }
  }
}
