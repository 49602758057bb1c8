package org.rankline.trace.ui.comparison;

import java.net.URI;
import java.util.List;
import org.eclipse.core.runtime.jobs.IJobChangeListener;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.analysis.Analysis;
import org.rankline.trace.analysis.compare.Comparison;
import org.rankline.trace.analysis.compare.Summary;
import org.rankline.trace.analysis.table.Table;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceFiles;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.UiThread;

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

  private int root = Analysis.NO_ROOT;
  private Runnable stopListening = () -> {};
  private ComparisonJob job;
  private Comparison shown;
  private boolean swapped;
  private boolean stale;

  @Override
  public void createPartControl(Composite parent) {
    panel = new ComparisonPanel(parent);
    PartCommands commands = new PartCommands(getSite());
    choose = commands.add("chooseBefore", "comparisonChoose", this::choose);
    swap = commands.add("swapComparison", "comparisonSwap", this::swap);
    export = commands.add("exportComparison", "comparisonExport", this::export);
    List.of(choose, swap, export).forEach(getViewSite().getActionBars().getToolBarManager()::add);
    Control heading = panel.heading();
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
    UiThread ui = new UiThread(panel.heading());
    ComparisonJob started = new ComparisonJob(earlier, known, session, root);
    job = started;
    job.addJobChangeListener(IJobChangeListener.onDone(event -> ui.tell(() -> finished(started))));
    job.schedule();
  }

  private void finished(ComparisonJob done) {
    if (done != job) {
      return;
    }
    job = null;
    if (done.comparison() != null) {
      known = done.comparison().before();
      present(swapped ? done.comparison().swapped() : done.comparison());
    } else if (done.failure() != null) {
      panel.say(done.failure(), choose.getText(), this::choose);
    } else {
      giveUp(CANCELLED);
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
      session.analyst().insist();
    }
    restart();
  }

  private void abandon() {
    stale = false;
    if (job != null) {
      job.cancel();
      job = null;
    }
  }

  private void present(Comparison comparison) {
    shown = comparison;
    swap.setEnabled(shown != null);
    export.setEnabled(shown != null);
    if (shown != null) {
      panel.show(shown);
    }
  }

  private void swap() {
    swapped = !swapped;
    present(shown.swapped());
  }

  private void export() {
    Table table = shown.table();
    new FileCommand(getSite(), session, "Export Comparison")
        .sparing(earlier)
        .save("-comparison.csv", (file, progress) -> table.save(file));
  }

  @Override
  public void setFocus() {
    panel.setFocus();
  }
}
