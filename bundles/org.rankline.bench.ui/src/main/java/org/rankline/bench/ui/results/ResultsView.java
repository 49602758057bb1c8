package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.ViewPart;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.ui.results.History.Entry;
import org.rankline.bench.ui.results.Runs.State;
import org.rankline.ui.Icons;

/** The history of runs, and the chosen one as it is measured or as its file holds it. */
public final class ResultsView extends ViewPart {
  static final String ID = "org.rankline.bench.ui.results";
  private static final String PREFIX = "org.rankline.bench.ui.";

  private final Runs runs = new Runs(this::refresh);
  private final Map<Export, IAction> exports = new EnumMap<>(Export.class);
  private HistoryTable history;
  private ResultPanel panel;
  private IAction terminate;
  private IAction copyReport;
  private IAction baseline;
  private IAction remove;
  private ResultFeed feed;
  private String folder;

  /** Brings the view to the front, without taking the focus. */
  static Optional<ResultsView> reveal() {
    IWorkbenchWindow window = PlatformUI.getWorkbench().getActiveWorkbenchWindow();
    IWorkbenchPage page =
        (window == null ? PlatformUI.getWorkbench().getWorkbenchWindows()[0] : window)
            .getActivePage();
    try {
      if (page != null
          && page.showView(ID, null, IWorkbenchPage.VIEW_VISIBLE) instanceof ResultsView view) {
        page.bringToTop(view);
        return Optional.of(view);
      }
    } catch (PartInitException e) {
      Platform.getLog(ResultsView.class).log(e.getStatus());
    }
    return Optional.empty();
  }

  @Override
  public void createPartControl(Composite parent) {
    SashForm halves = new SashForm(parent, SWT.HORIZONTAL);
    history = new HistoryTable(halves, runs::choose, this::refresh);
    panel = new ResultPanel(halves, runs::choosePart, this::refresh);
    halves.setWeights(1, 5);
    folder = ResourcesPlugin.getWorkspace().getRoot().getLocation().toOSString();
    createRunCommands();
    createHistoryCommands();
    createMenus();
    getSite().getService(IContextService.class).activateContext(PREFIX + "resultsContext");
    terminate.setEnabled(false);
    refresh();
  }

  private void createRunCommands() {
    terminate =
        command(
            "terminate",
            "Terminate Benchmark",
            "terminate",
            IAction.AS_PUSH_BUTTON,
            action -> feed.terminate());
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
            "Copy Report Text",
            "copy",
            IAction.AS_PUSH_BUTTON,
            action -> copy(panel.reportText()));
    getViewSite()
        .getActionBars()
        .setGlobalActionHandler(
            ActionFactory.COPY.getId(),
            action("Copy", IAction.AS_PUSH_BUTTON, action -> copy(panel.selectedText())));
  }

  private void createHistoryCommands() {
    baseline =
        command(
            "toggleBaseline",
            "Use as Baseline",
            "baseline",
            IAction.AS_CHECK_BOX,
            action -> {
              History.toggleBaseline(runs.chosen());
              refresh();
            });
    remove =
        action(
            "Remove from History",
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
    context.add(baseline);
    context.add(remove);
    context.add(new Separator());
    for (Export format : Export.values()) {
      IAction action =
          action(format.title + "...", IAction.AS_PUSH_BUTTON, a -> export(format, null));
      action.setActionDefinitionId(PREFIX + format.command);
      exports.put(format, action);
      context.add(action);
      formats.add(action);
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
    }
    Menu menu = context.createContextMenu(history.control());
    history.control().setMenu(menu);
    panel.surfaces().forEach(control -> control.setMenu(menu));
    Menu choice = formats.createContextMenu(history.control());
    IAction export = action("Export", IAction.AS_PUSH_BUTTON, action -> choice.setVisible(true));
    export.setImageDescriptor(Icons.named(ResultsView.class, "export"));
    getViewSite().getActionBars().getToolBarManager().add(export);
    history
        .control()
        .addDisposeListener(
            event -> {
              context.dispose();
              formats.dispose();
            });
  }

  private IHandlerService handlers() {
    return getSite().getService(IHandlerService.class);
  }

  private IAction command(String id, String label, String icon, int style, Consumer<IAction> run) {
    IAction action = action(label, style, run);
    action.setImageDescriptor(Icons.named(ResultsView.class, icon));
    action.setActionDefinitionId(PREFIX + id);
    handlers().activateHandler(PREFIX + id, new ActionHandler(action));
    getViewSite().getActionBars().getToolBarManager().add(action);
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

  void follow(ResultFeed source, String message) {
    feed = source;
    show(source, State.saying(message, ""), true);
    runs.choose(null);
  }

  void show(ResultFeed source, State state, boolean running) {
    if (accepts(source)) {
      terminate.setEnabled(running);
      runs.measuring(state);
    }
  }

  void saved(ResultFeed source, Path file, SeriesFile content) {
    if (accepts(source)) {
      terminate.setEnabled(false);
      runs.saved(file, content);
    } else {
      refresh();
    }
  }

  void open(Path file) {
    runs.open(file.toAbsolutePath().normalize());
  }

  /** A view that was closed and opened again takes up the first feed that it hears from. */
  private boolean accepts(ResultFeed source) {
    if (feed == null) {
      feed = source;
    }
    return feed == source;
  }

  private void refresh() {
    if (history.control().isDisposed()) {
      return;
    }
    List<Entry> entries = History.entries();
    List<String> problems = new ArrayList<>();
    State state = runs.state();
    panel.show(state, runs.scene(entries, panel.pe(state), problems), problems);
    history.show(entries, runs.hasUnsaved(), runs.chosen());
    Optional<Entry> chosen = History.find(runs.chosen());
    baseline.setEnabled(chosen.isPresent());
    baseline.setChecked(chosen.filter(Entry::baseline).isPresent());
    remove.setEnabled(chosen.isPresent());
    copyReport.setEnabled(!panel.reportText().isEmpty());
    exports.forEach((format, action) -> action.setEnabled(format.isPossible(panel)));
  }

  private void chooseFile() {
    FileDialog dialog = new FileDialog(getSite().getShell(), SWT.OPEN | SWT.MULTI);
    dialog.setText("Open a Result File, or the Text of a Report, OSU or IMB");
    dialog.setFilterPath(folder);
    if (dialog.open() != null) {
      folder = dialog.getFilterPath();
      for (String name : dialog.getFileNames()) {
        open(Path.of(folder).resolve(name));
      }
    }
  }

  /** Asks for the file unless it is named. */
  private void export(Export format, String named) {
    String file = named;
    if (file == null) {
      FileDialog dialog = new FileDialog(getSite().getShell(), SWT.SAVE);
      dialog.setText(format.title);
      dialog.setFilterExtensions(new String[] {"*." + format.extension});
      dialog.setFilterPath(folder);
      dialog.setFileName(
          panel.scene().chosen().map(Shown::name).orElse("runs") + "." + format.extension);
      dialog.setOverwrite(true);
      file = dialog.open();
      folder = file == null ? folder : dialog.getFilterPath();
    }
    if (file != null) {
      format.write(panel, Path.of(file));
    }
  }

  private void copy(String text) {
    if (!text.isEmpty()) {
      Clipboard clipboard = new Clipboard(getSite().getShell().getDisplay());
      clipboard.setContents(new Object[] {text}, new Transfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }

  @Override
  public void setFocus() {
    panel.setFocus();
  }
}
