package org.rankline.probe;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchDelegate;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;

/**
 * Stands in for the user in {@code releng/check-install}: given {@code -probe TRACE CATEGORY}, it
 * opens the trace, waits until the legend lists the category, prints what it has seen and exits. It
 * requires no bundle of Rankline, so it meets only what was installed.
 */
public final class Probe implements IStartup {
  private static final int POLL_MILLIS = 100;
  private static final int POLLS = 600;
  private static final int GIVE_UP_SECONDS = 120;

  private final IWorkbench workbench = PlatformUI.getWorkbench();
  private final List<String> args = List.of(Platform.getApplicationArgs());
  private final Path trace = Path.of(args.get(args.indexOf("-probe") + 1));
  private final String category = args.get(args.indexOf("-probe") + 2);
  private IWorkbenchPage page;

  @Override
  public void earlyStartup() {
    // A modal dialog would keep the workbench from closing, and the check from ending.
    CompletableFuture.delayedExecutor(GIVE_UP_SECONDS, TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(1));
    workbench.getDisplay().asyncExec(this::open);
  }

  private void open() {
    page = workbench.getWorkbenchWindows()[0].getActivePage();
    try {
      loadLaunchDelegates();
      print("view", page.showView("org.rankline.bench.ui.results").getSite().getId());
      print("view", page.showView("org.rankline.trace.ui.legend").getSite().getId());
      IDE.openEditorOnFileStore(page, EFS.getStore(trace.toUri()));
      print("editor", page.getActiveEditor().getSite().getId());
      awaitLegend(POLLS);
    } catch (CoreException | RuntimeException e) {
      Platform.getLog(Probe.class).error("The probe failed", e);
      workbench.close();
    }
  }

  private static void loadLaunchDelegates() throws CoreException {
    ILaunchManager launches = DebugPlugin.getDefault().getLaunchManager();
    for (ILaunchConfigurationType type : launches.getLaunchConfigurationTypes()) {
      for (ILaunchDelegate delegate : type.getDelegates(Set.of(ILaunchManager.RUN_MODE))) {
        delegate.getDelegate();
        print("launch", type.getIdentifier());
      }
    }
  }

  private void awaitLegend(int polls) {
    if (cells(page.getWorkbenchWindow().getShell()).contains(category)) {
      print("legend", category);
      workbench.close();
    } else if (polls == 0) {
      workbench.close();
    } else {
      workbench.getDisplay().timerExec(POLL_MILLIS, () -> awaitLegend(polls - 1));
    }
  }

  private static List<String> cells(Control control) {
    List<String> cells = new ArrayList<>();
    if (control instanceof Table table) {
      for (TableItem item : table.getItems()) {
        IntStream.range(0, table.getColumnCount()).mapToObj(item::getText).forEach(cells::add);
      }
    } else if (control instanceof Composite composite) {
      for (Control child : composite.getChildren()) {
        cells.addAll(cells(child));
      }
    }
    return cells;
  }

  private static void print(String kind, String name) {
    System.out.println("probe: " + kind + " " + name);
  }
}
