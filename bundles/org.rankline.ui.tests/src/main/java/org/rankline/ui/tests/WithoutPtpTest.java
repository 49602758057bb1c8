package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.widgets.Combo;
import org.junit.jupiter.api.Test;
import org.rankline.launch.ui.config.TargetField;

/** This workbench has no PTP; the one of org.rankline.ptp.tests has a stand-in. */
class WithoutPtpTest {
  @Test
  void nothingOfPtpShows() throws CoreException {
    assertFalse(showsPtp(benchmark()));
  }

  @Test
  void choiceMadeWithPtpIsExplainedAndCanBeUndone() throws CoreException {
    ILaunchConfigurationWorkingCopy benchmark = benchmark();
    TargetField.PTP_CONFIGURATION.write(benchmark, "Solver");
    String said =
        assertThrows(CoreException.class, () -> benchmark.launch(ILaunchManager.RUN_MODE, null))
            .getMessage();
    assertTrue(said.contains("PTP, which is not installed"), said);
    assertTrue(showsPtp(benchmark));
  }

  private static ILaunchConfigurationWorkingCopy benchmark() throws CoreException {
    return Launches.benchmark(null, "Without PTP");
  }

  private static boolean showsPtp(ILaunchConfigurationWorkingCopy benchmark) throws CoreException {
    ILaunchConfiguration saved = benchmark.doSave();
    boolean[] shown = new boolean[1];
    try {
      LaunchDialog.on(
          saved,
          dialog -> {
            dialog.show("Target");
            shown[0] = dialog.field("Hand over to", Combo.class).isVisible();
          });
    } finally {
      saved.delete();
    }
    return shown[0];
  }
}
