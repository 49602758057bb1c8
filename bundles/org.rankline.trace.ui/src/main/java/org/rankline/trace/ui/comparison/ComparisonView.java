package org.rankline.trace.ui.comparison;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.part.ViewPart;
import org.rankline.core.Progress;
import org.rankline.trace.analysis.compare.Change;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Figure;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.service.AnalysisRequest.Summarize;
import org.rankline.trace.service.Clock;
import org.rankline.trace.service.StaleTraceException;
import org.rankline.trace.service.TraceService;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.Installed;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.source.SourceOpener;

/** Compares the active editor's trace with an earlier one. */
public final class ComparisonView extends ViewPart {
  private static final String CANCELLED = "The comparison did not finish.";

  private ComparisonPanel panel;
  private IAction choose;
  private IAction swap;
  private IAction export;
  private TraceSession session;
  private URI earlier;

  /** Kept, so that a file that is recorded again can be compared with what it was. */
  private Summary known;

  private int root = AnalysisRequest.NO_ROOT;
  private Runnable stopListening = () -> {};
  private BackgroundRunner runner;
  private Comparison shown;
  private boolean swapped;
  private boolean stale;

  @Override
  public void createPartControl(Composite parent) {
    panel = new ComparisonPanel(parent, this::openSource);
    PartCommands commands = new PartCommands(getSite());
    choose = commands.add("chooseBefore", "comparisonChoose", this::choose);
    swap = commands.add("swapComparison", "comparisonSwap", this::swap);
    export = commands.add("exportComparison", "comparisonExport", this::export);
    List.of(choose, swap, export).forEach(getViewSite().getActionBars().getToolBarManager()::add);
    Control heading = panel.heading();
    runner =
        BackgroundRunner.visible(
            "Comparing two traces",
            heading,
            new BackgroundRunner.Observer() {
              @Override
              public void failed(String why) {
                panel.say(why, choose.getText(), ComparisonView.this::choose);
              }

              @Override
              public void cancelled() {
                giveUp(CANCELLED);
              }
            });
    // A view behind another analyses nothing, and catches up when it is shown.
    heading.addListener(SWT.Paint, event -> heading.getDisplay().asyncExec(this::catchUp));
    heading.addListener(
        SWT.Dispose,
        event -> {
          abandon();
          stopListening.run();
        });
    SessionTracker.follow(
        getSite().getPage(),
        heading,
        (active, change) -> {
          if (change == TraceSession.Change.TRACE) {
            follow(active != null && active.isOpen() ? active : null);
          }
        });
  }

  private void follow(TraceSession other) {
    session = other;
    stopListening.run();
    stopListening = other == null ? () -> {} : other.analyst().listen(this::analystChanged);
    restart();
  }

  private void analystChanged() {
    if (session.analyst().root() != root) {
      restart();
    } else {
      catchUp();
    }
  }

  private void choose() {
    URI chosen = EarlierTraceDialog.ask(getSite(), session == null ? null : session.location());
    if (chosen != null) {
      earlier = chosen;
      known = null;
      swapped = false;
      retry();
    }
  }

  private void restart() {
    abandon();
    present(null);
    if (session != null && session.analyst().root() != root) {
      root = session.analyst().root();
      known = null;
    }
    stale = session != null && earlier != null;
    if (stale) {
      panel.say("Comparing with " + TraceFiles.name(earlier) + "…", "Cancel", this::cancel);
      catchUp();
    } else if (session == null) {
      String other = earlier == null ? "an earlier one" : TraceFiles.name(earlier);
      panel.say(
          "Open a trace to compare it with " + other + " here (File > Open Trace).", null, null);
    } else {
      String name = TraceFiles.name(session.location());
      panel.say("Choose a trace to compare " + name + " with.", choose.getText(), this::choose);
    }
  }

  private void catchUp() {
    if (!stale || panel.heading().isDisposed() || !panel.heading().isVisible()) {
      return;
    }
    // The editor's own analysis comes first: it waits until the trace is more than a preview.
    Analyst analyst = session.analyst();
    switch (analyst.state()) {
      case IDLE -> analyst.want();
      case RUNNING -> {}
      case DONE -> start();
      case CANCELLED -> giveUp(CANCELLED);
      case FAILED -> giveUp(analyst.message());
    }
  }

  private void start() {
    stale = false;
    URI file = earlier;
    Summary kept = known;
    Summarize later = new Summarize(root, TraceFiles.name(session.location()));
    runner.ask(
        session,
        (trace, progress) ->
            new Comparison(
                kept != null ? kept : read(file, later.root(), progress),
                trace.ask(later, progress)),
        found -> {
          known = found.before();
          present(swapped ? found.swapped() : found);
        });
  }

  private static Summary read(URI location, int root, Progress progress) throws IOException {
    try (TraceService service = Installed.traces().open(TraceFiles.ofRun(location), progress)) {
      return service
          .ask(new Summarize(root, TraceFiles.name(location)), Clock.AUTO, progress)
          .value();
    } catch (StaleTraceException e) {
      // It is not the editor's trace, so the editor has nothing to reload.
      throw new IOException(e.getMessage(), e);
    }
  }

  private void cancel() {
    giveUp(CANCELLED);
    session.analyst().cancel();
  }

  private void giveUp(String why) {
    abandon();
    panel.say(why, "Try Again", this::retry);
  }

  private void retry() {
    if (session != null) {
      session.analyst().retry();
    }
    restart();
  }

  private void abandon() {
    stale = false;
    runner.cancel();
  }

  private void present(Comparison comparison) {
    shown = comparison;
    swap.setEnabled(shown != null);
    export.setEnabled(shown != null);
    if (shown != null) {
      panel.show(shown);
    }
  }

  /** The active trace's line comes first, since the source is likelier to be as it was then. */
  private void openSource(Change change) {
    Figure active = swapped ? change.before() : change.after();
    Figure other = swapped ? change.after() : change.before();
    if (active != null && active.place() != null) {
      SourceOpener.open(getSite().getPage(), active.place());
    } else if (other != null && other.place() != null) {
      SourceOpener.openOfOtherTrace(getSite().getPage(), other.place());
    }
  }

  private void swap() {
    swapped = !swapped;
    present(shown.swapped());
  }

  private void export() {
    ResultTable table = shown.table();
    new FileCommand(getSite(), session, "Export Comparison")
        .sparing(earlier)
        .save("-comparison.csv", (file, progress) -> table.save(file));
  }

  @Override
  public void setFocus() {
    panel.setFocus();
  }
}
