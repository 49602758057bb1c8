package org.rankline.trace.ui;

import java.util.EnumMap;
import java.util.Map;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.MenuManager;
import org.eclipse.jface.action.Separator;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchActionConstants;

/**
 * The timeline's context menu. Each feature adds its actions to a group; empty ones stay unseen.
 */
public final class TimelineMenu {
  /** The groups, from the top. One with a title is a submenu. */
  public enum Group {
    SOURCE(null),
    ZOOM(null),
    HISTORY(null),
    SEARCH(null),
    MEASURE(null),
    ANALYSIS("&Analysis"),
    ROWS("&Rows"),
    ARROWS("&Messages"),
    BOOKMARKS("&Bookmarks"),
    VIEWS(null),
    EXPORT(null);

    private final String title;

    Group(String title) {
      this.title = title;
    }
  }

  private final MenuManager menu = new MenuManager();
  private final Map<Group, MenuManager> submenus = new EnumMap<>(Group.class);

  /** Gives the control its menu. */
  public TimelineMenu(Control control) {
    boolean afterSubmenu = false;
    for (Group group : Group.values()) {
      if (group.title == null || !afterSubmenu) {
        menu.add(new Separator(group.name()));
      }
      afterSubmenu = group.title != null;
      if (afterSubmenu) {
        submenus.put(group, new MenuManager(group.title));
        menu.add(submenus.get(group));
      }
    }
    menu.add(new Separator(IWorkbenchActionConstants.MB_ADDITIONS));
    control.setMenu(menu.createContextMenu(control));
    control.addDisposeListener(event -> menu.dispose());
  }

  /** Adds the actions at the end of the group. */
  public void add(Group group, IAction... actions) {
    for (IAction action : actions) {
      if (group.title == null) {
        menu.appendToGroup(group.name(), action);
      } else {
        submenu(group).add(action);
      }
    }
  }

  /** The submenu of a group with a title, for separators and entries that change. */
  public MenuManager submenu(Group group) {
    return submenus.get(group);
  }
}
