package org.rankline.app;

import java.util.List;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;

/** The first layout of the standalone application. */
public class RanklinePerspective implements IPerspectiveFactory {
  private static final String LEGEND = "org.rankline.trace.ui.legend";
  private static final String COMPARISON = "org.rankline.trace.ui.comparison";
  private static final List<String> BOTTOM_VIEWS =
      List.of(
          "org.rankline.bench.ui.results",
          "org.rankline.trace.ui.analysis",
          "org.rankline.trace.ui.callTree",
          "org.rankline.trace.ui.messages",
          IPageLayout.ID_PROP_SHEET,
          "org.rankline.trace.ui.range",
          "org.rankline.trace.ui.drawables",
          "org.eclipse.ui.console.ConsoleView",
          IPageLayout.ID_PROGRESS_VIEW);

  @Override
  public void createInitialLayout(IPageLayout layout) {
    String editors = layout.getEditorArea();
    IFolderLayout bottom = layout.createFolder("bottom", IPageLayout.BOTTOM, 0.62f, editors);
    BOTTOM_VIEWS.forEach(bottom::addView);
    bottom.addPlaceholder(COMPARISON);
    layout.addView(IPageLayout.ID_PROJECT_EXPLORER, IPageLayout.LEFT, 0.15f, editors);
    layout.addView(LEGEND, IPageLayout.RIGHT, 0.68f, editors);

    layout.addShowViewShortcut(IPageLayout.ID_PROJECT_EXPLORER);
    layout.addShowViewShortcut(LEGEND);
    BOTTOM_VIEWS.forEach(layout::addShowViewShortcut);
    layout.addShowViewShortcut(COMPARISON);
    layout.addActionSet(IDebugUIConstants.LAUNCH_ACTION_SET);
    layout.addActionSet("org.eclipse.debug.ui.profileActionSet");
  }
}
