package org.rankline.bench.ui.results;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.part.ViewPart;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.ui.results.History.Entry;
import org.rankline.bench.ui.results.Runs.State;
import org.rankline.launch.ui.widgets.UiThread;

/** The history of runs, and the chosen one as it is measured or as its file holds it. */
public final class ResultsView extends ViewPart {
  static final String ID = "org.rankline.bench.ui.results";

  private final Runs runs = new Runs(this::refresh);
  private SashForm halves;
  private HistoryTable history;
  private ResultPanel panel;
  private ResultCommands commands;
  private ResultFeed feed;

  /** Brings the view to the front, without taking the focus. */
  static Optional<ResultsView> reveal() {
    IWorkbenchPage page = UiThread.page().orElse(null);
    try {
      if (page != null
          && page.showView(ID, null, IWorkbenchPage.VIEW_VISIBLE) instanceof ResultsView view) {
        page.bringToTop(view);
        return Optional.of(view);
      }
    } catch (PartInitException e) {
      Platform.getLog(ResultsView.class).log(e.getStatus());
    }
    return Optional.empty();
  }

  @Override
  public void createPartControl(Composite parent) {
    halves = new SashForm(parent, SWT.HORIZONTAL);
    history = new HistoryTable(halves, runs::choose, this::refresh);
    panel = new ResultPanel(halves, runs::choosePart, this::refresh, () -> commands.chooseFile());
    halves.setWeights(2, 7);
    Sashes.followShape(halves);
    commands = new ResultCommands(getViewSite(), runs, history, panel, () -> feed.terminate());
    refresh();
  }

  void follow(ResultFeed source, String message) {
    feed = source;
    show(source, State.saying(message, ""), true);
    runs.choose(null);
  }

  void show(ResultFeed source, State state, boolean running) {
    if (accepts(source)) {
      commands.setRunning(running);
      runs.measuring(state);
    }
  }

  void saved(ResultFeed source, Path file, SeriesFile content) {
    if (accepts(source)) {
      commands.setRunning(false);
      runs.saved(file, content);
    } else {
      refresh();
    }
  }

  void open(Path file) {
    runs.open(file);
  }

  /** A view that was closed and opened again takes up the first feed that it hears from. */
  private boolean accepts(ResultFeed source) {
    if (feed == null) {
      feed = source;
    }
    return feed == source;
  }

  private void refresh() {
    if (history.control().isDisposed()) {
      return;
    }
    List<Entry> entries = History.entries();
    List<String> problems = new ArrayList<>();
    State state = runs.state();
    panel.show(state, runs.scene(entries, panel.pe(state), problems), problems);
    history.show(entries, runs.hasUnsaved(), runs.chosen());
    Control alone = entries.isEmpty() ? panel.control() : null;
    if (halves.getMaximizedControl() != alone) {
      halves.setMaximizedControl(alone);
    }
    commands.update();
  }

  @Override
  public void setFocus() {
    panel.setFocus();
  }
}
