package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test during which an error reached the platform log. Every test gets it unasked. */
public final class ErrorLogCheck implements AfterEachCallback, AfterAllCallback {
  private static final BlockingQueue<IStatus> ERRORS = new LinkedBlockingQueue<>();

  static {
    Platform.addLogListener(
        (status, plugin) -> {
          if (status.matches(IStatus.ERROR)) {
            ERRORS.add(status);
          }
        });
  }

  /** Removes and returns the errors logged so far; for a test that provokes one. */
  static List<IStatus> takeErrors() {
    List<IStatus> errors = new ArrayList<>();
    ERRORS.drainTo(errors);
    return errors;
  }

  @Override
  public void afterEach(ExtensionContext context) {
    check();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    check();
  }

  private static void check() {
    Ui.dispatchPending();
    List<IStatus> errors = takeErrors();
    if (!errors.isEmpty()) {
      fail("The platform log has errors: " + errors, errors.get(0).getException());
    }
  }
}
