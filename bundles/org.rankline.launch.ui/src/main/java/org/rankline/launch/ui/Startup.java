package org.rankline.launch.ui;

import org.eclipse.ui.IStartup;
import org.rankline.core.UserFolders;

/** Runs in every IDE at each start, so it only lists a folder unless a job is stored there. */
public final class Startup implements IStartup {
  @Override
  public void earlyStartup() {
    // JobStore's folder; asking that class would load the JSON library.
    String[] records = UserFolders.state(System.getenv()).resolve("jobs").toFile().list();
    if (records != null && records.length > 0) {
      PendingJobs.resumeAll();
    }
  }
}
