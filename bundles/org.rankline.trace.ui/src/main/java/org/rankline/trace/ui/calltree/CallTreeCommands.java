package org.rankline.trace.ui.calltree;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IActionBars;
import org.eclipse.ui.actions.ActionFactory;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.calltree.CallTreePanel.Mode;

/** The commands of the Call Tree view, with its tool bar and menus. */
final class CallTreeCommands {
  private final CallTreeView view;
  private final IAction source;
  private final IAction timeline;
  private final IAction lines;
  private final IAction hotPath;
  private final List<IAction> exports;

  /** Gives each of the controls the context menu and the keys. */
  CallTreeCommands(CallTreeView view, List<Control> controls) {
    this.view = view;
    PartCommands commands = new PartCommands(view.getSite());
    source = commands.add("openFunctionSource", view::openSource);
    timeline = commands.add("findFunction", view::showOnTimeline);
    lines = commands.add("unfoldLines", view::toggleLines);
    hotPath = commands.add("showHotPath", "hotPath", view::showHotPath);
    exports =
        List.of(
            commands.add("exportCallTree", "exportAnalysis", view::exportCsv),
            commands.add("exportFlamesSvg", () -> view.exportPicture(PictureFormat.SVG)),
            commands.add("exportFlamesPng", () -> view.exportPicture(PictureFormat.PNG)));
    IActionBars bars = view.getViewSite().getActionBars();
    bars.setGlobalActionHandler(
        ActionFactory.FIND.getId(),
        new Action() {
          @Override
          public void run() {
            view.focusFilter();
          }
        });
    bars.getToolBarManager().add(hotPath);
    bars.getToolBarManager().add(exports.get(0));
    exports.forEach(bars.getMenuManager()::add);
    for (Control control : controls) {
      MenuManager menu = new MenuManager();
      menu.setRemoveAllWhenShown(true);
      menu.addMenuListener(this::fill);
      control.setMenu(menu.createContextMenu(control));
      commands.bindKeys(control, "callTreeKeys");
    }
  }

  /** Enables what suits the mode that is shown; nothing for null. */
  void enable(Mode mode) {
    Stream.concat(exports.stream(), Stream.of(source, timeline, lines))
        .forEach(action -> action.setEnabled(mode != null));
    hotPath.setEnabled(mode == Mode.TOP_DOWN || mode == Mode.BOTTOM_UP);
  }

  private void fill(IMenuManager menu) {
    CallNode node = view.selected();
    Procedure procedure = node == null ? Procedure.ALL : node.step().procedure();
    if (procedure.kind() != Procedure.Kind.REST) {
      menu.add(source);
    }
    if (node != null && node.isInStacks()) {
      menu.add(timeline);
    }
    if (procedure.hasLines()) {
      lines.setText(view.isUnfolded(procedure) ? "Fold Lines" : "Unfold into Lines");
      menu.add(lines);
    }
    if (hotPath.isEnabled()) {
      menu.add(hotPath);
    }
    menu.add(new Separator());
    exports.forEach(menu::add);
  }
}
