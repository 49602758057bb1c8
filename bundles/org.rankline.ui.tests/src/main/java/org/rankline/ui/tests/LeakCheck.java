package org.rankline.ui.tests;

import static org.junit.jupiter.api.Assertions.fail;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.DeviceData;
import org.eclipse.swt.graphics.Resource;
import org.eclipse.swt.widgets.Display;
import org.eclipse.ui.IViewReference;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Closes Rankline's editors and views after a test class, and fails it if an image, font, cursor or
 * other resource that Rankline made is still there. Every test class gets it unasked.
 */
public final class LeakCheck
    implements BeforeAllCallback, BeforeTestExecutionCallback, AfterAllCallback {
  private static final Map<Resource, Error> MADE = new IdentityHashMap<>();

  @Override
  public void beforeAll(ExtensionContext context) {
    Display.getCurrent().setTracking(true);
  }

  @Override
  public void beforeTestExecution(ExtensionContext context) {
    collect();
  }

  @Override
  public void afterAll(ExtensionContext context) {
    Ui.page().closeAllEditors(false);
    for (IViewReference view : Ui.page().getViewReferences()) {
      if (view.getId().startsWith("org.rankline.")) {
        Ui.page().hideView(view);
      }
    }
    Ui.dispatchPending();
    List<Error> leaks = takeLeaks();
    Ui.page().resetPerspective();
    if (!leaks.isEmpty()) {
      fail(
          leaks.size() + " SWT resources were not disposed; the first was made here", leaks.get(0));
    }
  }

  /** Where each of Rankline's resources was made that is alive, and has not been told of yet. */
  static List<Error> takeLeaks() {
    collect();
    MADE.keySet().removeIf(Resource::isDisposed);
    List<Error> leaks = List.copyOf(MADE.values());
    MADE.clear();
    return leaks;
  }

  /** Takes over SWT's list and starts it anew, since SWT searches all of it for each resource. */
  private static void collect() {
    Display display = Display.getCurrent();
    DeviceData alive = display.getDeviceData();
    for (int i = 0; i < alive.objects.length; i++) {
      // A colour holds nothing of the system's.
      if (alive.objects[i] instanceof Resource resource
          && !(resource instanceof Color)
          && isOurs(alive.errors[i])) {
        MADE.put(resource, alive.errors[i]);
      }
    }
    display.setTracking(false);
    display.setTracking(true);
  }

  /** What a widget or one of the platform's registries makes is theirs to dispose of. */
  private static boolean isOurs(Error origin) {
    return Stream.of(origin.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> !isGoBetween(name))
        .findFirst()
        .orElse("")
        .startsWith("org.rankline.");
  }

  private static boolean isGoBetween(String name) {
    return name.startsWith("java.")
        || name.startsWith("org.eclipse.swt.graphics.")
        || name.startsWith("org.eclipse.jface.resource.") && !name.contains("Registry");
  }
}
