package org.rankline.ui.tests;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;

/** Walks menus, which the workbench fills only when they are shown. */
final class Menus {
  private Menus() {}

  /** The item at the end of a path, whose labels each contain the given words. */
  static Optional<MenuItem> find(Menu menu, String... path) {
    menu.notifyListeners(SWT.Show, new Event());
    Optional<MenuItem> item =
        Stream.of(menu.getItems())
            .filter(found -> found.getText().replace("&", "").contains(path[0]))
            .findFirst();
    return path.length == 1
        ? item
        : item.flatMap(found -> find(found.getMenu(), Arrays.copyOfRange(path, 1, path.length)));
  }
}
