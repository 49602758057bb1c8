package org.rankline.probe;

import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.IDE;

/** What the user does and sees in the workbench. The steps are taken off the UI thread. */
final class Screen {
  private static final int POLL_MILLIS = 100;
  private static final int POLLS = 1200;
  private static final int PAINT_MILLIS = 1500;

  private Screen() {}

  static Display display() {
    return PlatformUI.getWorkbench().getDisplay();
  }

  static IWorkbenchWindow window() {
    return PlatformUI.getWorkbench().getWorkbenchWindows()[0];
  }

  static IWorkbenchPage page() {
    return window().getActivePage();
  }

  static void open(Path file) throws CoreException {
    display().syncCall(() -> IDE.openEditorOnFileStore(page(), EFS.getStore(file.toUri())));
  }

  static void showView(String id) throws CoreException {
    display().syncExec(() -> window().getShell().setBounds(display().getBounds()));
    display().syncCall(() -> page().showView(id));
  }

  /** Closes every editor, and the views that the perspective does not have by itself. */
  static void tidy() {
    display().syncExec(() -> page().closeAllEditors(false));
    display().syncExec(() -> page().resetPerspective());
  }

  static void closeDialogs() {
    display().syncExec(() -> Stream.of(window().getShell().getShells()).forEach(Screen::close));
  }

  private static void close(Shell shell) {
    if (!shell.isDisposed() && shell.isVisible()) {
      shell.close();
    }
  }

  /** Waits until a table, a link or a field shows the text. */
  static void await(String text) throws InterruptedException {
    until(
        text,
        () ->
            display()
                .syncCall(
                    () ->
                        Stream.of(display().getShells())
                            .flatMap(Screen::texts)
                            .anyMatch(shown -> shown.contains(text))));
  }

  static void until(String what, BooleanSupplier condition) throws InterruptedException {
    for (int poll = 0; !condition.getAsBoolean(); poll++) {
      if (poll == POLLS) {
        throw new IllegalStateException("waited in vain for " + what);
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static Stream<String> texts(Control control) {
    if (!control.isVisible()) {
      return Stream.empty();
    } else if (control instanceof Table table) {
      return Stream.of(table.getItems())
          .flatMap(item -> IntStream.range(0, table.getColumnCount()).mapToObj(item::getText));
    } else if (control instanceof Link link) {
      return Stream.of(link.getText());
    } else if (control instanceof Text field) {
      return Stream.of(field.getText());
    } else if (control instanceof Composite composite) {
      return Stream.of(composite.getChildren()).flatMap(Screen::texts);
    }
    return Stream.empty();
  }

  static void shoot(Path png) throws InterruptedException {
    Thread.sleep(PAINT_MILLIS);
    ImageLoader loader = new ImageLoader();
    loader.data = new ImageData[] {display().syncCall(Screen::pixels)};
    loader.save(png.toString(), SWT.IMAGE_PNG);
  }

  private static ImageData pixels() {
    Rectangle bounds = display().getBounds();
    Image image = new Image(display(), bounds.width, bounds.height);
    GC gc = new GC(display());
    try {
      gc.copyArea(image, 0, 0);
      return image.getImageData();
    } finally {
      gc.dispose();
      image.dispose();
    }
  }
}
