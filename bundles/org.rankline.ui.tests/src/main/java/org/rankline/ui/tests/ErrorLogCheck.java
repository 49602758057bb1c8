package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Pattern;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test during which anything reached the platform log. Every test gets it unasked. */
public final class ErrorLogCheck implements BeforeAllCallback, AfterEachCallback, AfterAllCallback {
  /** Tycho notes there when it would dump the threads. */
  private static final String HARNESS = "org.eclipse.tycho.";

  private static final Pattern ENTRY = Pattern.compile("(?m)^!ENTRY (?!" + HARNESS + ")");
  private static final BlockingQueue<IStatus> ENTRIES = new LinkedBlockingQueue<>();
  private static boolean listening;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (listening) {
      return;
    }
    listening = true;
    Platform.addLogListener(
        (status, plugin) -> {
          if (!status.getPlugin().startsWith(HARNESS)) {
            ENTRIES.add(status);
          }
        });
    Path file = Platform.getLogFileLocation().toFile().toPath();
    String earlier = Files.exists(file) ? Files.readString(file) : "";
    assertFalse(ENTRY.matcher(earlier).find(), "The start was logged: " + earlier);
  }

  /** For a test that provokes entries: returns them, and takes them out of the log again. */
  static List<IStatus> takeErrors() {
    Platform.getLogFileLocation().toFile().delete();
    return drain();
  }

  private static List<IStatus> drain() {
    List<IStatus> entries = new ArrayList<>();
    ENTRIES.drainTo(entries);
    return entries;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    check();
  }

  @Override
  public void afterAll(ExtensionContext context) throws CoreException {
    // The harness ends the workbench without saving, which the workspace would log.
    ResourcesPlugin.getWorkspace().save(true, null);
    check();
  }

  private static void check() {
    Ui.dispatchPending();
    List<IStatus> entries = drain();
    if (!entries.isEmpty()) {
      fail("The platform log has entries: " + entries, entries.get(0).getException());
    }
  }
}
