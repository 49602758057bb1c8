package org.rankline.probe;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

/** The state of a workbench that nobody has used, a fact a line, to compare two installations. */
final class Description {
  private static final String RANKLINE = "org.rankline.";
  private static final String WHILE_BUSY = "Cancel Current Operation";
  private static final int SETTLE_MILLIS = 2000;

  private final List<String> lines = new ArrayList<>();

  private Description() {}

  static void write(Path file) throws IOException, InterruptedException {
    Thread.sleep(SETTLE_MILLIS);
    Description description = new Description();
    Screen.display().syncExec(description::window);
    description.activity();
    description.files(Path.of(System.getProperty("user.home")));
    description.files(Platform.getLocation().toFile().toPath());
    Files.write(file, description.lines);
  }

  private void window() {
    lines.add("perspective " + Screen.page().getPerspective().getId());
    Stream.of(Screen.page().getViewReferences()).forEach(view -> lines.add("view " + view.getId()));
    lines.add("editors " + Screen.page().getEditorReferences().length);
    Stream.of(Screen.window().getShell().getShells())
        .filter(Control::isVisible)
        .forEach(shell -> lines.add("dialog " + shell.getText()));
    menu("menu", Screen.window().getShell().getMenuBar());
    tools(Screen.window().getShell());
  }

  private void menu(String path, Menu menu) {
    // Eclipse fills a menu when it is shown.
    menu.notifyListeners(SWT.Show, new Event());
    for (MenuItem item : menu.getItems()) {
      if ((item.getStyle() & SWT.SEPARATOR) == 0) {
        String line = path + " > " + item.getText().replace("&", "").replaceFirst("\t.*", "");
        lines.add(line);
        if (item.getMenu() != null) {
          menu(line, item.getMenu());
        }
      }
    }
    menu.notifyListeners(SWT.Hide, new Event());
  }

  private void tools(Control control) {
    if (control instanceof ToolBar bar && bar.isVisible()) {
      for (ToolItem item : bar.getItems()) {
        String tip = String.valueOf(item.getToolTipText()).replaceAll("&| \\(.*", "");
        if (!tip.equals(WHILE_BUSY)) {
          lines.add("tool " + tip);
        }
      }
    } else if (control instanceof Composite composite) {
      Stream.of(composite.getChildren()).forEach(this::tools);
    }
  }

  private void activity() {
    Bundle probe = FrameworkUtil.getBundle(Description.class);
    for (Bundle bundle : Platform.getBundle("org.eclipse.osgi").getBundleContext().getBundles()) {
      if (bundle != probe && bundle.getSymbolicName().startsWith(RANKLINE)) {
        if (bundle.getState() == Bundle.ACTIVE) {
          lines.add("active " + bundle.getSymbolicName());
        } else if (bundle.getState() == Bundle.INSTALLED) {
          lines.add("unresolved " + bundle.getSymbolicName());
        }
      }
    }
    for (Job job : Job.getJobManager().find(null)) {
      if (job.getClass().getName().startsWith(RANKLINE)) {
        lines.add("job " + job.getName());
      }
    }
  }

  private void files(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      files
          .map(file -> folder.relativize(file).toString())
          .filter(name -> name.contains("rankline") || name.matches("[^.].*"))
          .sorted()
          .forEach(name -> lines.add("file " + name));
    }
  }
}
