package org.rankline.ptp.tests;

import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.Launch;

/** PTP's {@code IPLaunch}. Both getters give null until the job is submitted. */
public final class StandInLaunch extends Launch {
  private volatile StandInControl control;
  private volatile String id;

  StandInLaunch(ILaunchConfiguration configuration, String mode) {
    super(configuration, mode, null);
  }

  void submitted(StandInControl jobControl, String jobId) {
    control = jobControl;
    id = jobId;
  }

  public StandInControl getJobControl() {
    return control;
  }

  public String getJobId() {
    return id;
  }
}
