package org.rankline.trace.ui.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.MultiStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.dialogs.ErrorDialog;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.ISharedImages;
import org.rankline.trace.service.SearchRequest.FindAnomaly;
import org.rankline.trace.service.search.Anomaly;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.Stepper;
import org.rankline.trace.ui.TraceSession;

/** Says what is missing from a trace, and steps through its anomalies. */
final class WarningBanner {
  private static final int MOST_WARNINGS = 2;

  private final Banner banner;
  private final TraceSession session;
  private final Stepper stepper;
  private Anomaly chosen;

  WarningBanner(Composite parent, TraceSession session, PartCommands commands) {
    this.session = session;
    banner = new Banner(parent);
    stepper = new Stepper(session, parent);
    commands.add("nextAnomaly", () -> step(true));
    commands.add("previousAnomaly", () -> step(false));
    commands.add("showWarnings", this::show);
  }

  /** Shows the warnings of the session's trace, if it has any. */
  void show() {
    hide();
    if (!session.isOpen() || session.overview().warnings().isEmpty()) {
      return;
    }
    List<Anomaly> anomalies = Anomaly.in(session.overview());
    List<String> damage = session.overview().damage();
    List<Banner.Offer> offers = new ArrayList<>();
    if (session.overview().backwardArrows() > 0 && session.repair() == null) {
      offers.add(new Banner.Offer("Repair clocks", () -> session.showRepaired(true)));
    }
    List<Banner.Offer> counts = new ArrayList<>();
    if (damage.size() > MOST_WARNINGS) {
      counts.add(new Banner.Offer("All " + damage.size() + " warnings", () -> list(damage)));
    }
    if (!anomalies.isEmpty()) {
      chosen = anomalies.get(0);
      offers.add(new Banner.Offer("Previous", () -> step(false)));
      offers.add(new Banner.Offer("Next", () -> step(true)));
    }
    offers.add(new Banner.Offer("Hide", banner::hide));
    String text = damage.stream().limit(MOST_WARNINGS).collect(Collectors.joining("\n"));
    banner.show(ISharedImages.IMG_OBJS_WARN_TSK, text, offers.toArray(Banner.Offer[]::new));
    for (Anomaly anomaly : anomalies) {
      counts.add(new Banner.Offer(anomaly.counted(), () -> choose(anomaly)));
    }
    banner.addLine(counts);
  }

  void hide() {
    chosen = null;
    banner.hide();
  }

  private void choose(Anomaly anomaly) {
    chosen = anomaly;
    step(true);
  }

  private void step(boolean forward) {
    if (chosen != null) {
      stepper.step(
          from -> new FindAnomaly(chosen, session.lookSettings(), from, forward),
          forward,
          found -> {});
    }
  }

  private static void list(List<String> damage) {
    MultiStatus all =
        new MultiStatus(WarningBanner.class, 0, "Parts of the trace could not be read.");
    damage.forEach(warning -> all.add(Status.warning(warning)));
    new ErrorDialog(
        Display.getCurrent().getActiveShell(), "Trace Warnings", null, all, all.getSeverity()) {
      @Override
      public void create() {
        super.create();
        showDetailsArea();
      }
    }.open();
  }
}
