package org.rankline.trace.ui.timeline;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.ui.IWorkbenchPartSite;
import org.eclipse.ui.menus.CommandContributionItem;
import org.eclipse.ui.menus.CommandContributionItemParameter;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.InsightToggles;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;

/** The timeline's commands that draw its analysis and open the views of it. */
final class AnalysisCommands {
  private AnalysisCommands() {}

  /** Handles the commands and adds them to the menu; returns the action that is worth a button. */
  static IAction add(Analyst analyst, IWorkbenchPartSite site, TimelineMenu menu) {
    PartCommands commands = new PartCommands(site);
    InsightToggles toggles = new InsightToggles(commands, () -> analyst);
    analyst.listen(toggles::update);
    IAction analysis =
        commands.add("showAnalysis", "analysis", () -> commands.showView("analysis"));
    menu.add(
        TimelineMenu.Group.ANALYSIS,
        analysis,
        commands.add("showCallTree", "callTree", () -> commands.showView("callTree")),
        commands.add("showMessages", "messages", () -> commands.showView("messages")),
        commands.add("showComparison", "comparison", () -> commands.showView("comparison")));
    MenuManager submenu = menu.submenu(TimelineMenu.Group.ANALYSIS);
    submenu.add(new Separator());
    toggles.actions().forEach(submenu::add);
    submenu.add(
        new CommandContributionItem(
            new CommandContributionItemParameter(
                site,
                null,
                "org.rankline.trace.ui.repairClocks",
                CommandContributionItem.STYLE_PUSH)));
    return analysis;
  }

  /** What the timeline's caption says of the drawings that are switched on. */
  static List<String> describe(Analyst analyst) {
    if (!analyst.showsWaits() && !analyst.showsPath()) {
      return List.of();
    }
    return switch (analyst.state()) {
      case IDLE -> List.of("analysis waits for the index");
      case RUNNING -> List.of("analysing…");
      case CANCELLED -> List.of("analysis cancelled");
      case FAILED -> List.of("analysis failed; the Analysis view says why");
      case DONE -> {
        List<String> drawn = new ArrayList<>();
        if (analyst.showsWaits()) {
          drawn.add("waits are hatched");
        }
        if (analyst.showsPath()) {
          drawn.add(
              "critical path" + (analyst.analysis().report().pathEstimated() ? " (estimate)" : ""));
        }
        yield drawn;
      }
    };
  }
}
