package org.rankline.trace.ui;

import java.util.List;
import java.util.function.Supplier;
import org.eclipse.jface.action.IAction;

/** A part's two switches for what the timeline draws of the analysis. */
public final class InsightToggles {
  private final Supplier<Analyst> analyst;
  private final IAction waits;
  private final IAction path;

  /** Switches of the analyst that the supplier has at the time; they are disabled for null. */
  public InsightToggles(PartCommands commands, Supplier<Analyst> analyst) {
    this.analyst = analyst;
    waits = commands.add("hatchWaits", "waits", () -> flip(true, false));
    path = commands.add("drawCriticalPath", "criticalPath", () -> flip(false, true));
    update();
  }

  public List<IAction> actions() {
    return List.of(waits, path);
  }

  private void flip(boolean flipWaits, boolean flipPath) {
    Analyst now = analyst.get();
    now.show(now.showsWaits() ^ flipWaits, now.showsPath() ^ flipPath);
  }

  /** Makes them show the analyst's state. */
  public void update() {
    Analyst now = analyst.get();
    actions().forEach(action -> action.setEnabled(now != null));
    waits.setChecked(now != null && now.showsWaits());
    path.setChecked(now != null && now.showsPath());
  }
}
