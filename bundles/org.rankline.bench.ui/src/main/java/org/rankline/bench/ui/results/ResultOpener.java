package org.rankline.bench.ui.results;

import org.eclipse.core.runtime.IPath;
import org.eclipse.ui.IEditorLauncher;
import org.rankline.launch.ui.widgets.UiThread;

/** Opens a result file, or the text of a benchmark, in the Results view. */
public final class ResultOpener implements IEditorLauncher {
  @Override
  public void open(IPath file) {
    UiThread.later(() -> ResultsView.reveal().ifPresent(view -> view.open(file.toFile().toPath())));
  }
}
