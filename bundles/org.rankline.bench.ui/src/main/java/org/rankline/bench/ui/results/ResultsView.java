package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.function.Consumer;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.commands.ActionHandler;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.dnd.Transfer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.contexts.IContextService;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.ViewPart;
import org.rankline.bench.Result;
import org.rankline.bench.ui.Icons;

/** Shows the latest benchmark as it runs, or a result file. */
public final class ResultsView extends ViewPart {
  static final String ID = "org.rankline.bench.ui.results";
  private static final String PREFIX = "org.rankline.bench.ui.";

  private ResultPanel panel;
  private IAction terminate;
  private IAction copyReport;
  private ResultFeed feed;

  @Override
  public void createPartControl(Composite parent) {
    panel = new ResultPanel(parent);
    panel.clear("Run an MPI Benchmark from Run > Run Configurations, or open a result file.", "");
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
    getSite().getService(IContextService.class).activateContext(PREFIX + "resultsContext");
    enable(false);
  }

  private IAction command(String id, String label, String icon, int style, Consumer<IAction> run) {
    IAction action = action(label, style, run);
    action.setImageDescriptor(Icons.named(icon));
    action.setActionDefinitionId(PREFIX + id);
    getSite()
        .getService(IHandlerService.class)
        .activateHandler(PREFIX + id, new ActionHandler(action));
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
    panel.clear(message, "");
    enable(true);
  }

  /** A view that was closed and opened again takes up the first feed that it hears from. */
  boolean accepts(ResultFeed source) {
    if (feed == null) {
      feed = source;
    }
    return feed == source;
  }

  void show(Result result, String place, boolean running) {
    panel.show(result, place);
    enable(running);
  }

  void fail(String message) {
    panel.clear("", message);
    enable(false);
  }

  private void enable(boolean running) {
    terminate.setEnabled(running);
    copyReport.setEnabled(!panel.reportText().isEmpty());
  }

  private void chooseFile() {
    FileDialog dialog = new FileDialog(getSite().getShell(), SWT.OPEN);
    dialog.setText("Open Benchmark Result");
    dialog.setFilterExtensions(new String[] {"*.json", "*"});
    dialog.setFilterPath(ResourcesPlugin.getWorkspace().getRoot().getLocation().toOSString());
    String chosen = dialog.open();
    if (chosen != null) {
      ResultOpener.open(Path.of(chosen));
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
