package org.rankline.ui.preferences;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.rankline.core.Failures;
import org.rankline.core.IndexCache;
import org.rankline.ui.MonitorProgress;

/**
 * The row that tells the size of the indexes in the folder that a field names, and deletes them.
 */
final class CacheUsage {
  private static final String EMPTYING = "Emptying Rankline's cache";

  private final Field folder;
  private final Label size;
  private final Button empty;
  private final Lookup lookup;

  CacheUsage(Composite grid, Field folder) {
    this.folder = folder;
    new Label(grid, SWT.NONE).setText("In use:");
    size = new Label(grid, SWT.NONE);
    GridDataFactory.fillDefaults().align(SWT.FILL, SWT.CENTER).applyTo(size);
    empty = new Button(grid, SWT.PUSH);
    empty.setText("&Empty");
    empty.setToolTipText("Delete the indexes now. Traces and other files stay.");
    empty.addListener(SWT.Selection, event -> empty());
    GridDataFactory.fillDefaults().applyTo(empty);
    lookup = new Lookup(size);
    folder.text.addListener(SWT.Modify, event -> measure());
  }

  private IndexCache cache() {
    return new IndexCache(Path.of(folder.value()));
  }

  private void measure() {
    busy("");
    if (folder.isValid()) {
      IndexCache cache = cache();
      lookup.ask(
          () -> bytes(cache),
          bytes -> {
            size.setText(bytes < 0 ? "The folder cannot be read" : describe(bytes));
            empty.setEnabled(bytes > 0);
          });
    }
  }

  private void busy(String text) {
    lookup.cancel();
    size.setText(text);
    empty.setEnabled(false);
  }

  private static long bytes(IndexCache cache) {
    try {
      return cache.bytes();
    } catch (IOException e) {
      return -1;
    }
  }

  private static String describe(long bytes) {
    if (bytes == 0) {
      return "Nothing";
    }
    return bytes < 1L << 30
        ? "%.1f MB".formatted(Math.max(0.1, bytes / 0x1p20))
        : "%.1f GB".formatted(bytes / 0x1p30);
  }

  private void empty() {
    IndexCache cache = cache();
    Display display = size.getDisplay();
    busy("Emptying...");
    Job.create(
            EMPTYING,
            monitor -> {
              IStatus status = delete(cache, monitor);
              display.asyncExec(
                  () -> {
                    if (!size.isDisposed()) {
                      measure();
                    }
                  });
              return status;
            })
        .schedule();
  }

  private static IStatus delete(IndexCache cache, IProgressMonitor monitor) {
    try {
      cache.empty(new MonitorProgress(monitor, EMPTYING));
      return Status.OK_STATUS;
    } catch (CancellationException e) {
      return Status.CANCEL_STATUS;
    } catch (IOException e) {
      return Status.error("Cannot delete " + Failures.describe(e), e);
    }
  }
}
