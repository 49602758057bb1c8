package org.rankline.launch.ui.ptp;

import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.ILaunch;

/** A job that PTP has submitted. Its classes are reached by reflection, since PTP is optional. */
final class PtpJob {
  private final Object control;
  private final Object id;

  private PtpJob(Object control, Object id) {
    this.control = control;
    this.id = id;
  }

  /** Empty if the launch ended before it submitted anything. */
  static Optional<PtpJob> of(ILaunch launch) throws CoreException {
    Object control = get(launch, "getJobControl");
    Object id = get(launch, "getJobId");
    return control == null || id == null ? Optional.empty() : Optional.of(new PtpJob(control, id));
  }

  /** Cancels the job, queued or running. PTP leaves one alone that it knows to have ended. */
  void terminate() throws CoreException {
    Class<?>[] types = {String.class, String.class, IProgressMonitor.class};
    call(control, "control", types, id, "TERMINATE", null);
  }

  /** Whether it has ended, in whatever way. PTP limits how often this asks the scheduler. */
  boolean hasEnded() throws CoreException {
    Class<?>[] types = {String.class, IProgressMonitor.class};
    Object status = call(control, "getJobStatus", types, id, null);
    return status != null && "COMPLETED".equals(get(status, "getState"));
  }

  private static Object get(Object target, String method) throws CoreException {
    return call(target, method, new Class<?>[0]);
  }

  private static Object call(Object target, String method, Class<?>[] types, Object... arguments)
      throws CoreException {
    try {
      return target.getClass().getMethod(method, types).invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof CoreException failure
          ? failure
          : new CoreException(Status.error(method + " failed: " + e.getCause(), e.getCause()));
    } catch (ReflectiveOperationException e) {
      throw new CoreException(Status.error("This version of PTP lacks " + method + ".", e));
    }
  }
}
