package org.rankline.app;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.dialogs.TrayDialog;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IStartup;
import org.eclipse.ui.ide.IDE;
import org.eclipse.ui.part.ISetSelectionTarget;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.Version;
import org.osgi.service.prefs.BackingStoreException;
import org.osgi.service.prefs.Preferences;

/**
 * Prepares a new workspace, and opens the file named after each {@code --open}, which stands in for
 * the native launcher. With nothing to open it shows the first screen. {@code
 * -Drankline.sample=false} leaves that out, and a new workspace empty.
 */
public class Startup implements IStartup {
  private static final String STARTED_BEFORE = "startedBefore";
  private static final int WIDTH = 1600;
  private static final int HEIGHT = 1000;

  @Override
  public void earlyStartup() {
    Version version = FrameworkUtil.getBundle(Startup.class).getVersion();
    System.setProperty("rankline.version", version.toString().replace(".qualifier", ""));
    // No dialog has a page of its own in the manual, so a question mark would do nothing.
    Windows.later(window -> TrayDialog.setDialogHelpAvailable(false));
    boolean guided = Boolean.parseBoolean(System.getProperty("rankline.sample", "true"));
    List<URI> files = namedFiles();
    if (guided && files.isEmpty()) {
      Windows.later(
          window -> {
            if (window.getActivePage().getEditorReferences().length == 0) {
              WelcomeEditor.open(window.getActivePage());
            }
          });
    }
    if (isFirstStart()) {
      Windows.later(window -> enlarge(window.getShell()));
      if (guided) {
        addSample();
      }
    }
    for (URI file : files) {
      Windows.later(
          window -> IDE.openEditorOnFileStore(window.getActivePage(), EFS.getStore(file)));
    }
  }

  private static List<URI> namedFiles() {
    List<URI> files = new ArrayList<>();
    String[] args = Platform.getApplicationArgs();
    for (int i = 1; i < args.length; i++) {
      if ("--open".equals(args[i - 1])) {
        files.add(new File(args[i]).toURI());
      }
    }
    return files;
  }

  private static boolean isFirstStart() {
    Preferences preferences = InstanceScope.INSTANCE.getNode("org.rankline.app");
    if (preferences.getBoolean(STARTED_BEFORE, false)) {
      return false;
    }
    preferences.putBoolean(STARTED_BEFORE, true);
    try {
      preferences.flush();
    } catch (BackingStoreException e) {
      Platform.getLog(Startup.class).error("Cannot save the workspace's preferences", e);
    }
    return true;
  }

  private static void addSample() {
    try {
      IFile trace = SampleProject.create();
      Windows.later(
          window -> {
            if (window.getActivePage().findView(IPageLayout.ID_PROJECT_EXPLORER)
                instanceof ISetSelectionTarget explorer) {
              explorer.selectReveal(new StructuredSelection(trace));
            }
          });
    } catch (CoreException e) {
      Windows.show(e);
    }
  }

  /** Eclipse's own 1024 by 768 leaves too little for a timeline between two views. */
  private static void enlarge(Shell shell) {
    Rectangle screen = shell.getMonitor().getClientArea();
    if (screen.width < WIDTH || screen.height < HEIGHT) {
      shell.setMaximized(true);
    } else {
      int x = screen.x + (screen.width - WIDTH) / 2;
      int y = screen.y + (screen.height - HEIGHT) / 2;
      shell.setBounds(x, y, WIDTH, HEIGHT);
    }
  }
}
