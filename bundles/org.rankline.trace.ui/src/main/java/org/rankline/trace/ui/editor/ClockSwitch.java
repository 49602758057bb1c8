package org.rankline.trace.ui.editor;

import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.ISharedImages;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.analysis.clock.RepairedTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.ui.TraceSession;

/**
 * Swaps a session's trace between the recorded clocks and the repaired, and says so in a banner.
 */
final class ClockSwitch implements RepairJob.Observer {
  private final String name;
  private final TraceSession session;
  private final Banner banner;
  private final WarningBanner warnings;
  private final Runnable rebuild;

  /** A share of the file's trace, which makes the way back instant; null while it is loaded. */
  private Trace recorded;

  /** Whether the user wants the repaired clocks. It outlasts a reload. */
  private boolean wanted;

  private RepairJob job;

  ClockSwitch(
      String name, TraceSession session, Banner banner, WarningBanner warnings, Runnable rebuild) {
    this.name = name;
    this.session = session;
    this.banner = banner;
    this.warnings = warnings;
    this.rebuild = rebuild;
  }

  /** The whole file has been loaded, and the session shows this trace of it. */
  void adopt(Trace trace) {
    recorded = trace.share();
    follow();
  }

  /** The file is being loaded again, or could not be. */
  void release() {
    close();
    banner.hide();
  }

  void close() {
    stop();
    TraceJob.close(recorded);
    recorded = null;
  }

  void toggle() {
    want(!wanted);
  }

  void want(boolean repaired) {
    if (wanted != repaired) {
      wanted = repaired;
      follow();
    }
  }

  private void follow() {
    stop();
    banner.hide();
    if (recorded != null && wanted) {
      job = new RepairJob(name, recorded, Display.getCurrent(), this);
      banner.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          "Repairing the clocks…",
          new Banner.Offer("Cancel", () -> want(false)));
      job.start();
    } else if (recorded != null && session.repair() != null) {
      show(recorded.share(), null);
    }
  }

  private void stop() {
    if (job != null) {
      job.abandon();
      job = null;
    }
  }

  private void show(Trace trace, Repair repair) {
    TraceJob.close(session.replace(trace, repair));
    warnings.show();
  }

  @Override
  public void advanced(String phase, double fraction) {
    banner.showProgress(fraction);
  }

  @Override
  public void repaired(RepairedTrace repaired) {
    Repair repair = repaired.repair();
    if (repair.violationsBefore() == 0) {
      wanted = false;
      TraceJob.close(repaired.trace());
      banner.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          repair.describe(),
          new Banner.Offer("Hide", banner::hide));
    } else {
      show(repaired.trace(), repair);
      banner.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          repair.describe() + " The file is unchanged.",
          new Banner.Offer("Show recorded clocks", () -> want(false)));
    }
  }

  @Override
  public void damaged() {
    rebuild.run();
  }

  @Override
  public void failed(String message) {
    wanted = false;
    banner.show(
        ISharedImages.IMG_OBJS_ERROR_TSK,
        "The clocks cannot be repaired: " + message,
        new Banner.Offer("Try again", () -> want(true)),
        new Banner.Offer("Hide", banner::hide));
  }

  @Override
  public void cancelled() {
    want(false);
  }
}
