package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.ui.IViewSite;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.handlers.IHandlerService;
import org.rankline.bench.ui.results.History.Entry;
import org.rankline.launch.ui.SavedFiles;
import org.rankline.ui.Icons;

/** The commands of the Results view, with its tool bar and menus. */
final class ResultCommands {
  private static final String PREFIX = "org.rankline.bench.ui.";

  private final IViewSite site;
  private final Runs runs;
  private final HistoryTable history;
  private final ResultPanel panel;
  private final Map<Export, IAction> exports = new EnumMap<>(Export.class);
  private IAction terminate;
  private IAction copyReport;
  private IAction baseline;
  private IAction remove;
  private String folder = SavedFiles.workspace().toString();

  /** {@code stop} terminates the run that the view follows. */
  ResultCommands(
      IViewSite site, Runs runs, HistoryTable history, ResultPanel panel, Runnable stop) {
    this.site = site;
    this.runs = runs;
    this.history = history;
    this.panel = panel;
    createRunCommands(stop);
    createHistoryCommands();
    createMenus();
    site.getService(IContextService.class).activateContext(PREFIX + "resultsContext");
    setRunning(false);
  }

  void setRunning(boolean running) {
    terminate.setEnabled(running);
  }

  /** Enables what can be done with the chosen run. */
  void update() {
    Optional<Entry> chosen = History.find(runs.chosen());
    baseline.setEnabled(chosen.isPresent());
    baseline.setChecked(chosen.filter(Entry::baseline).isPresent());
    remove.setEnabled(chosen.isPresent());
    copyReport.setEnabled(!panel.reportText().isEmpty());
    exports.forEach((format, action) -> action.setEnabled(format.isPossible(panel)));
  }

  private void createRunCommands(Runnable stop) {
    terminate =
        command(
            "terminate",
            "Terminate Benchmark",
            "terminate",
            IAction.AS_PUSH_BUTTON,
            action -> stop.run());
    command(
        "openResult",
        "Open Benchmark Result...",
        "open",
        IAction.AS_PUSH_BUTTON,
        action -> chooseFile());
    command(
        "showReportText",
        "Show Report Text",
        "text",
        IAction.AS_CHECK_BOX,
        action -> {
          panel.showText(action.isChecked());
          panel.setFocus();
        });
    copyReport =
        command(
            "copyReportText",
            "C&opy Report Text",
            "copy",
            IAction.AS_PUSH_BUTTON,
            action -> copy(panel.reportText()));
    site.getActionBars()
        .setGlobalActionHandler(
            ActionFactory.COPY.getId(),
            action("Copy", IAction.AS_PUSH_BUTTON, action -> copy(panel.selectedText())));
  }

  private void createHistoryCommands() {
    baseline =
        command(
            "toggleBaseline",
            "Use as &Baseline",
            "baseline",
            IAction.AS_CHECK_BOX,
            action -> {
              History.toggleBaseline(runs.chosen());
              runs.choose(runs.chosen());
            });
    remove =
        action(
            "&Remove from History",
            IAction.AS_PUSH_BUTTON,
            action -> {
              History.remove(runs.chosen());
              runs.choose(null);
            });
    remove.setActionDefinitionId(PREFIX + "removeRun");
    handlers().activateHandler(PREFIX + "removeRun", new ActionHandler(remove));
    history
        .control()
        .addListener(
            SWT.KeyDown,
            event -> {
              if (event.character == SWT.DEL && remove.isEnabled()) {
                remove.run();
              }
            });
  }

  private void createMenus() {
    MenuManager context = new MenuManager();
    MenuManager formats = new MenuManager();
    IMenuManager viewMenu = site.getActionBars().getMenuManager();
    for (IMenuManager menu : List.of(context, viewMenu)) {
      List.of(baseline, remove, copyReport).forEach(menu::add);
      menu.add(new Separator());
    }
    for (Export format : Export.values()) {
      IAction action = exportCommand(format);
      exports.put(format, action);
      List.of(context, formats, viewMenu).forEach(menu -> menu.add(action));
    }
    Menu menu = context.createContextMenu(history.control());
    history.control().setMenu(menu);
    for (Control control : panel.surfaces()) {
      control.setMenu(menu);
      control.addListener(
          SWT.MenuDetect,
          event -> {
            if (event.detail == SWT.MENU_KEYBOARD) {
              Point corner = control.toDisplay(0, 0);
              event.x = corner.x;
              event.y = corner.y;
            }
          });
    }
    Menu choice = formats.createContextMenu(history.control());
    IAction export = action("Export", IAction.AS_PUSH_BUTTON, action -> choice.setVisible(true));
    export.setImageDescriptor(Icons.named(ResultsView.class, "export"));
    site.getActionBars().getToolBarManager().add(export);
    history
        .control()
        .addDisposeListener(
            event -> {
              context.dispose();
              formats.dispose();
            });
  }

  private IAction exportCommand(Export format) {
    IAction action =
        action(format.label + "...", IAction.AS_PUSH_BUTTON, a -> export(format, null));
    action.setActionDefinitionId(PREFIX + format.command);
    handlers()
        .activateHandler(
            PREFIX + format.command,
            new AbstractHandler() {
              @Override
              public Object execute(ExecutionEvent event) {
                export(format, event.getParameter("file"));
                return null;
              }

              @Override
              public boolean isEnabled() {
                return action.isEnabled();
              }
            });
    return action;
  }

  private IHandlerService handlers() {
    return site.getService(IHandlerService.class);
  }

  private IAction command(String id, String label, String icon, int style, Consumer<IAction> run) {
    IAction action = action(label, style, run);
    action.setImageDescriptor(Icons.named(ResultsView.class, icon));
    action.setToolTipText(LegacyActionTools.removeMnemonics(label));
    action.setActionDefinitionId(PREFIX + id);
    handlers().activateHandler(PREFIX + id, new ActionHandler(action));
    site.getActionBars().getToolBarManager().add(action);
    return action;
  }

  private static IAction action(String label, int style, Consumer<IAction> run) {
    return new Action(label, style) {
      @Override
      public void run() {
        run.accept(this);
      }
    };
  }

  void chooseFile() {
    FileDialog dialog = new FileDialog(site.getShell(), SWT.OPEN | SWT.MULTI);
    dialog.setText("Open a Result File, or the Text of a Report, OSU or IMB");
    dialog.setFilterPath(folder);
    if (dialog.open() != null) {
      folder = dialog.getFilterPath();
      for (String name : dialog.getFileNames()) {
        runs.open(Path.of(folder).resolve(name));
      }
    }
  }

  /** Asks for the file unless it is named. */
  private void export(Export format, String named) {
    String file = named;
    if (file == null) {
      FileDialog dialog = new FileDialog(site.getShell(), SWT.SAVE);
      dialog.setText(format.title);
      dialog.setFilterExtensions(new String[] {"*." + format.extension});
      dialog.setFilterPath(folder);
      dialog.setFileName(runs.name() + "." + format.extension);
      dialog.setOverwrite(true);
      file = dialog.open();
      folder = file == null ? folder : dialog.getFilterPath();
    }
    if (file != null && format.isPossible(panel)) {
      Path path = Path.of(file);
      format.write(panel, path, () -> say("Saved " + path));
    }
  }

  private void copy(String text) {
    if (!text.isEmpty()) {
      Clipboard clipboard = new Clipboard(site.getShell().getDisplay());
      clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }

  private void say(String message) {
    if (!history.control().isDisposed()) {
      site.getActionBars()
          .getStatusLineManager()
          .setMessage(LegacyActionTools.escapeMnemonics(message));
    }
  }
}
