package org.rankline.trace.ui.analysis;

import java.util.Set;
import org.eclipse.swt.widgets.Composite;
import org.rankline.trace.analysis.Note;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.TraceSession;

/** Says, beside every page, which clock the analysis used and what it could not compute. */
final class NotesPane {
  private final Prose prose;
  private final Runnable askForRoot;

  NotesPane(Composite parent, Runnable askForRoot) {
    prose = new Prose(parent, 1);
    prose.admit("Notes on the analysis");
    this.askForRoot = askForRoot;
  }

  void clear() {
    prose.clear();
  }

  void show(Analyst analyst) {
    prose.clear();
    AnalysisReport analysis = analyst.analysis().report();
    clock(analyst.session(), analysis.clockViolations());
    if (!analysis.notes().isEmpty()) {
      Prose.apart(Prose.bold(prose.text("Notes")));
    }
    Note lastOnRoots =
        analysis.notes().stream().filter(NotesPane::isOnRoots).reduce(null, (one, next) -> next);
    for (Note note : analysis.notes()) {
      prose.text(note.text());
      if (note == lastOnRoots) {
        prose.link(
            analyst.root() == AnalysisRequest.NO_ROOT ? "Name the root…" : "Change the root…",
            askForRoot);
      }
    }
    prose.reflow();
  }

  private static boolean isOnRoots(Note note) {
    return note.patterns().equals(Set.of(WaitPattern.LATE_BROADCAST, WaitPattern.EARLY_REDUCE));
  }

  private void clock(TraceSession session, long violations) {
    boolean repaired = session.repair() != null;
    String clocks = repaired ? "Analysed on repaired clocks" : "Analysed on recorded clocks";
    Prose.bold(
        prose.text(
            violations == 0
                ? clocks
                : "⚠ " + clocks + " that " + (repaired ? "still " : "") + "disagree"));
    if (violations > 0) {
      prose.text(
          Phrases.counted(
                  violations, "message or collective call ends", "messages or collective calls end")
              + " too early to be true, so waits and the critical path may be wrong.");
    }
    if (repaired) {
      prose.text(session.repair().describe());
      prose.link("Use the recorded clocks", () -> session.showRepaired(false));
    } else if (violations > 0) {
      prose.link("Repair the clocks", () -> session.showRepaired(true));
    }
  }
}
