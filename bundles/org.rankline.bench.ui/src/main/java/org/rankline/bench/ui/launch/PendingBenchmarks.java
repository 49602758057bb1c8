package org.rankline.bench.ui.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.Launch;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.ui.IStartup;
import org.rankline.bench.run.Benchmark;
import org.rankline.core.Failures;
import org.rankline.launch.job.JobStore;
import org.rankline.launch.job.StoredJob;
import org.rankline.launch.ui.DialogPrompter;

/** Follows again the benchmarks that this workspace left. With none, it only lists a folder. */
public final class PendingBenchmarks implements IStartup {
  private static final String WORKSPACE = "org.rankline.bench.ui.workspace";
  private static final String FOLDER = "org.rankline.bench.ui.resultFolder";
  private static final String CONFIGURATION = "org.rankline.bench.ui.configuration";

  @Override
  public void earlyStartup() {
    try {
      for (StoredJob stored : new JobStore(System.getenv()).pending(PendingBenchmarks::warn)) {
        if (workspace().equals(stored.notes().get(WORKSPACE))) {
          Resumer.resume(stored);
        }
      }
    } catch (IOException e) {
      warn(Failures.describe(e));
    }
  }

  /** What is kept with a job, so that it can be taken up again. */
  static Map<String, String> notes(ILaunchConfiguration configuration, ResultStore store)
      throws CoreException {
    String memento = configuration.isWorkingCopy() ? "" : configuration.getMemento();
    return Map.of(
        WORKSPACE, workspace(), FOLDER, store.folder().toString(), CONFIGURATION, memento);
  }

  private static String workspace() {
    return Platform.getInstanceLocation().getURL().toString();
  }

  private static void warn(String problem) {
    Platform.getLog(PendingBenchmarks.class).warn(problem);
  }

  /** A class of its own, since loading it starts the debug plug-ins. */
  private static final class Resumer {
    static void resume(StoredJob stored) {
      try {
        // The Console hears only of launches that come after its plug-in has started.
        DebugUITools.getPreferenceStore();
        ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
        String memento = stored.notes().get(CONFIGURATION);
        ILaunchConfiguration original =
            memento.isEmpty() ? null : manager.getLaunchConfiguration(memento);
        ILaunch launch =
            new Launch(
                original != null && original.exists() ? original : null,
                ILaunchManager.RUN_MODE,
                null);
        new BenchmarkJob(
                launch,
                Benchmark.settings(stored),
                new ResultStore(Path.of(stored.notes().get(FOLDER))),
                (listener, progress) ->
                    Benchmark.resume(
                        stored, System.getenv(), new DialogPrompter(), listener, progress))
            .start("Finding " + stored.description() + " again...");
        manager.addLaunch(launch);
      } catch (IOException | CoreException e) {
        warn(stored.description() + ": " + Failures.describe(e));
      }
    }
  }
}
