package org.rankline.trace.ui.editor;

import org.eclipse.swt.widgets.Widget;
import org.eclipse.ui.ISharedImages;
import org.rankline.trace.analysis.clock.Repair;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.TraceSnapshot;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceSession;

/**
 * Swaps a session's trace between the recorded clocks and the repaired, and says so in a banner.
 */
final class ClockSwitch implements TraceSession.Clocks, BackgroundRunner.Observer {
  private final TraceSession session;
  private final Banner banner;
  private final WarningBanner warnings;
  private final BackgroundRunner runner;

  /** The file's trace, which makes the way back instant; null while it is loaded. */
  private TraceSnapshot recorded;

  /** It outlasts a reload. */
  private Clock choice = Clock.AUTO;

  ClockSwitch(
      String name, TraceSession session, Widget owner, Banner banner, WarningBanner warnings) {
    this.session = session;
    this.banner = banner;
    this.warnings = warnings;
    runner = BackgroundRunner.visible("Repairing the clocks of " + name, owner, this);
  }

  /** Shows the whole file's trace, and repairs it if the user has chosen that. */
  void adopt(TraceSnapshot trace) {
    recorded = trace;
    session.replace(trace);
    apply();
  }

  /** The file is being loaded again, or could not be. */
  void release() {
    runner.cancel();
    recorded = null;
    banner.hide();
  }

  void toggle() {
    want(choice != Clock.REPAIRED);
  }

  @Override
  public Clock choice() {
    return choice;
  }

  @Override
  public void want(boolean repaired) {
    Clock wanted = repaired ? Clock.REPAIRED : Clock.RECORDED;
    if (choice != wanted) {
      choice = wanted;
      apply();
    }
  }

  @Override
  public void follow(TraceSnapshot repaired) {
    runner.cancel();
    choice = Clock.REPAIRED;
    TimeRange selected = session.selectedRange();
    showRepaired(repaired);
    session.selectRange(selected);
  }

  private void apply() {
    runner.cancel();
    banner.hide();
    if (recorded != null && choice == Clock.REPAIRED) {
      banner.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          "Repairing the clocks…",
          new Banner.Offer("Cancel", this::cancelled));
      runner.ask(
          session,
          (trace, progress) -> TraceSnapshot.of(trace.service(), Clock.REPAIRED, progress),
          this::repaired);
    } else if (recorded != null && session.repair() != null) {
      show(recorded);
    }
  }

  private void repaired(TraceSnapshot trace) {
    Repair repair = trace.repair().orElseThrow();
    if (repair.violationsBefore() == 0) {
      choice = Clock.AUTO;
      banner.show(
          ISharedImages.IMG_OBJS_INFO_TSK,
          repair.describe(),
          new Banner.Offer("Hide", banner::hide));
    } else {
      showRepaired(trace);
    }
  }

  private void showRepaired(TraceSnapshot trace) {
    show(trace);
    banner.show(
        ISharedImages.IMG_OBJS_INFO_TSK,
        trace.repair().orElseThrow().describe() + " The file is unchanged.",
        new Banner.Offer("Show recorded clocks", () -> want(false)));
  }

  private void show(TraceSnapshot trace) {
    session.replace(trace);
    warnings.show();
  }

  @Override
  public void advanced(String phase, double fraction) {
    banner.showProgress(fraction);
  }

  @Override
  public void failed(String message) {
    choice = Clock.AUTO;
    banner.show(
        ISharedImages.IMG_OBJS_ERROR_TSK,
        "The clocks cannot be repaired: " + message,
        new Banner.Offer("Try again", () -> want(true)),
        new Banner.Offer("Hide", banner::hide));
  }

  @Override
  public void cancelled() {
    choice = Clock.AUTO;
    apply();
  }
}
