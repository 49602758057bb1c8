package org.rankline.trace.ui;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Widget;
import org.osgi.framework.FrameworkUtil;
import org.rankline.core.Failures;

/** Keeps files about traces in the plug-in's state folder. Its jobs run one at a time, in order. */
public final class TraceMemory {
  private static final BackgroundRunner.InTurn IN_TURN = new BackgroundRunner.InTurn();
  private static final String NAME = "Remembering a trace's settings";

  private TraceMemory() {}

  /** The same name for every spelling of a location. */
  public static String key(URI location) {
    String text = location.normalize().toString().replaceFirst("^file:///", "file:/");
    return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** The folder for files of one kind, which may not exist yet. */
  public static Path folder(String kind) {
    return Platform.getStateLocation(FrameworkUtil.getBundle(TraceMemory.class))
        .toFile()
        .toPath()
        .resolve(kind);
  }

  /** Logs that something cannot be restored, and saves its file from being written over. */
  public static void setAside(Path file, String what, IOException cause) {
    Path aside = Path.of(file + ".unreadable");
    String kept = file.toFile().renameTo(aside.toFile()) ? "; it is kept as " + aside : "";
    Platform.getLog(TraceMemory.class)
        .warn(what + " cannot be restored: " + Failures.describe(cause) + kept);
  }

  /** Runs the work in a job, after all that was given before. */
  public static void inTurn(Runnable work) {
    BackgroundRunner.detached(NAME, IN_TURN, work);
  }

  /** Reads in turn, and hands the result over on the UI thread while the owner lives. */
  public static <T> void recall(Widget owner, Supplier<T> reader, Consumer<T> taker) {

    owner.getDisplay().disposeExec(TraceMemory::finish);
    BackgroundRunner.quick(NAME, owner, IN_TURN).run(progress -> reader.get(), taker);
  }

  /** Waits for the work given so far, as the program must before it ends. */
  public static void finish() {
    try {
      Job.getJobManager().join(IN_TURN, null);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
