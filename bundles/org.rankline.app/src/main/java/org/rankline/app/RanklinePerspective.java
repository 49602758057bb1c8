package org.rankline.app;

import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** The first layout of the standalone application. */
public class RanklinePerspective implements IPerspectiveFactory {
  @Override
  public void createInitialLayout(IPageLayout layout) {
    String editors = layout.getEditorArea();
    layout.addView(IPageLayout.ID_PROJECT_EXPLORER, IPageLayout.LEFT, 0.22f, editors);
    layout.addView("org.eclipse.ui.console.ConsoleView", IPageLayout.BOTTOM, 0.72f, editors);
    layout.addView("org.rankline.trace.ui.legend", IPageLayout.RIGHT, 0.75f, editors);
    layout.addActionSet("org.eclipse.debug.ui.launchActionSet");
  }
}
