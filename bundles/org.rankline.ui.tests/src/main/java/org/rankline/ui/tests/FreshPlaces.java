package org.rankline.ui.tests;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.eclipse.core.runtime.jobs.Job;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceMemory;

/** Forgets the views and bookmarks that earlier tests left, so that each trace opens whole. */
public final class FreshPlaces implements BeforeEachCallback {
  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    Ui.waitUntil(
        "the saved places", () -> Job.getJobManager().find(BackgroundRunner.class).length == 0);
    File[] files = TraceMemory.folder("places").toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      Files.delete(file.toPath());
    }
  }
}
