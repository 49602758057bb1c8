package org.rankline.trace.ui.messages;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.rankline.trace.analysis.messages.CommunicatorTraffic;
import org.rankline.trace.analysis.messages.MessageScope;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.NamedCommunicator;
import org.rankline.trace.service.MessageRequest.CountCommunicators;
import org.rankline.trace.service.MessageRequest.FindCommunicator;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.TraceSession;

/** A box with a trace's busiest communicators, and a last entry that asks for any other. */
public final class CommunicatorChoice {
  private static final int MOST_OFFERED = 20;

  private final Combo combo;
  private final Runnable changed;
  private final BackgroundRunner runner;
  private final List<NamedCommunicator> offered = new ArrayList<>();
  private TraceSession session;
  private NamedCommunicator chosen = NamedCommunicator.ALL;
  private int count;

  /** A box that runs {@code changed} when the user has chosen. */
  public CommunicatorChoice(Composite parent, Runnable changed) {
    this.changed = changed;
    combo = new Combo(parent, SWT.READ_ONLY);
    Access.name(combo, () -> "Communicator");
    combo.addListener(SWT.Selection, event -> selected());
    runner = BackgroundRunner.quick("Listing communicators", combo);
    clear();
  }

  public Combo control() {
    return combo;
  }

  public NamedCommunicator chosen() {
    return chosen;
  }

  /** Forgets the trace, and the choice. */
  void clear() {
    runner.cancel();
    session = null;
    chosen = NamedCommunicator.ALL;
    offer(List.of(), 0);
  }

  /** Offers this trace's communicators once they are counted, unless it does so already. */
  public void load(TraceSession shown, NamedCommunicator first) {
    if (session == null) {
      session = shown;
      chosen = first;
      offer(List.of(), 0);
      runner.ask(
          session,
          new CountCommunicators(MessageScope.WHOLE),
          used -> offer(used.busiest(), used.count()));
    }
  }

  private void offer(List<CommunicatorTraffic.Use> busiest, int all) {
    offered.clear();
    offered.add(NamedCommunicator.ALL);
    busiest.stream().limit(MOST_OFFERED).forEach(use -> offered.add(use.communicator()));
    count = all;
    fill();
  }

  private void fill() {
    if (!offered.contains(chosen)) {
      offered.add(chosen);
    }
    combo.setItems(offered.stream().map(NamedCommunicator::name).toArray(String[]::new));
    if (count > MOST_OFFERED) {
      combo.add("Another of " + Phrases.counted(count, "communicator", "communicators") + "...");
    }
    combo.select(offered.indexOf(chosen));
    combo.setEnabled(offered.size() > 1);
    combo.setToolTipText(
        session == null || CommunicatorTraffic.isTold(session.overview())
            ? chosen.name()
            : "The file does not say which communicator a message used");
  }

  private void selected() {
    int index = combo.getSelectionIndex();
    if (index >= offered.size()) {
      combo.select(offered.indexOf(chosen));
      ask("", "");
    } else if (index >= 0) {
      choose(offered.get(index));
    }
  }

  private void ask(String problem, String typed) {
    String question = problem.replace("&", "&&") + "Name or number of the communicator:";
    InputDialog dialog =
        new InputDialog(combo.getShell(), "Choose Communicator", question, typed, null);
    if (dialog.open() == Window.OK && session != null) {
      String text = dialog.getValue();
      runner.ask(
          session,
          new FindCommunicator(text),
          search ->
              search
                  .found()
                  .ifPresentOrElse(
                      this::choose,
                      () -> ask(Phrases.capitalized(search.problem()) + ".\n\n", text)));
    }
  }

  private void choose(NamedCommunicator other) {
    chosen = other;
    if (offered.contains(other)) {
      combo.select(offered.indexOf(other));
      combo.setToolTipText(other.name());
    } else {
      fill();
    }
    changed.run();
  }
}
