package org.rankline.probe;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.PlatformUI;

/**
 * Stands in for the user in the checks of installing: takes the steps that follow {@code -probe} on
 * the command line, prints {@code probe: done} if all succeeded, and exits. It requires no bundle
 * of Rankline, so it meets only what was installed.
 */
public final class Probe implements IStartup {
  private static final int GIVE_UP_MINUTES = 8;
  private static final String STARTUP_JOBS = "earlyStartup";

  @Override
  public void earlyStartup() {
    // A modal dialog would keep the workbench from closing, and the check from ending.
    CompletableFuture.delayedExecutor(GIVE_UP_MINUTES, TimeUnit.MINUTES)
        .execute(() -> Runtime.getRuntime().halt(1));
    new Thread(Probe::run, "Probe").start();
  }

  private static void run() {
    List<String> args = List.of(Platform.getApplicationArgs());
    Iterator<String> words = args.listIterator(args.indexOf("-probe") + 1);
    try {
      Job.getJobManager().join(STARTUP_JOBS, null);
      while (words.hasNext()) {
        take(words.next(), words);
      }
      System.out.println("probe: done");
    } catch (CoreException | IOException | InterruptedException | RuntimeException e) {
      Platform.getLog(Probe.class).error("The probe failed", e);
    }
    IWorkbench workbench = PlatformUI.getWorkbench();
    Screen.closeDialogs();
    workbench.getDisplay().asyncExec(workbench::close);
  }

  private static void take(String step, Iterator<String> words)
      throws CoreException, IOException, InterruptedException {
    switch (step) {
      case "describe" -> Description.write(Path.of(words.next()));
      case "types" -> FileTypes.write(Path.of(words.next()), Path.of(words.next()));
      case "open" -> Screen.open(Path.of(words.next()));
      case "view" -> Screen.showView(words.next());
      case "see" -> Screen.await(words.next());
      case "shoot" -> Screen.shoot(Path.of(words.next()));
      case "tidy" -> Screen.tidy();
      case "delegate" -> Launches.loadDelegate(words.next());
      case "configure" -> Launches.configure(words.next());
      case "edit" -> Launches.edit();
      case "dismiss" -> Screen.closeDialogs();
      case "run" -> Launches.run();
      default -> throw new IllegalArgumentException("no such step: " + step);
    }
  }
}
