package org.rankline.trace.ui.analysis;

import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.ProgressBar;
import org.rankline.trace.ui.Analyst;

/** Stands in for the pages while there is no analysis, and says why. */
final class StatusPane {
  private static final int STEPS = 100;

  private final Composite box;
  private final Label message;
  private final ProgressBar bar;
  private final Link link;
  private Runnable action = () -> {};

  StatusPane(Composite parent) {
    box = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(10, 8).applyTo(box);
    message = new Label(box, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(message);
    bar = new ProgressBar(box, SWT.NONE);
    bar.setMaximum(STEPS);
    GridDataFactory.swtDefaults().hint(240, SWT.DEFAULT).applyTo(bar);
    link = new Link(box, SWT.NONE);
    link.addListener(SWT.Selection, event -> action.run());
  }

  Control control() {
    return box;
  }

  /** Shows how far the analyst is; null if no trace is open. */
  void show(Analyst analyst) {
    if (analyst == null) {
      say("Open a trace to see why its program was slow (File > Open Trace).", "", null);
    } else if (analyst.state() == Analyst.State.RUNNING) {
      bar.setSelection((int) (analyst.fraction() * STEPS));
      say(
          (analyst.message().isEmpty() ? "Analysing" : analyst.message()) + "…",
          "Cancel",
          analyst::cancel);
    } else if (analyst.state() == Analyst.State.CANCELLED) {
      say("The analysis was cancelled.", "Try again", analyst::retry);
    } else if (analyst.state() == Analyst.State.FAILED) {
      say("The analysis failed: " + analyst.message(), "Try again", analyst::retry);
    } else {
      say("The analysis begins when the trace is indexed.", "", null);
    }
    boolean running = analyst != null && analyst.state() == Analyst.State.RUNNING;
    bar.setVisible(running);
    ((GridData) bar.getLayoutData()).exclude = !running;
    box.layout();
  }

  /** Sets only what differs, since a repaint makes the view look again. */
  private void say(String text, String offer, Runnable offered) {
    String escaped = LegacyActionTools.escapeMnemonics(text);
    if (!escaped.equals(message.getText())) {
      message.setText(escaped);
      link.setText("<a>" + offer + "</a>");
      link.setVisible(offered != null);
    }
    action = offered;
  }
}
