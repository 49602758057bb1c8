package org.rankline.trace.ui.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.report.ResultTables;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.ui.BackgroundRunner;

/** The findings, the dearest first, each a link to its worst instance. */
final class FindingsPage implements Page {
  private final Prose prose;
  private final BackgroundRunner going;
  private final List<Link> links = new ArrayList<>();

  FindingsPage(Composite parent) {
    prose = new Prose(parent, 2);
    going = BackgroundRunner.quick("Going to a finding", prose.control());
  }

  @Override
  public Control control() {
    return prose.control();
  }

  @Override
  public void clear() {
    going.cancel();
    links.clear();
    prose.clear();
  }

  @Override
  public void show(Subject subject) {
    clear();
    List<Finding> findings = subject.analysis().findings();
    Optional<String> unsearched = subject.analysis().whyNotSearched(subject.analysed().overview());
    if (findings.isEmpty()) {
      boolean partly = Stream.of(WaitPattern.values()).anyMatch(subject.analysis()::isMissing);
      Label title = Prose.bold(prose.text(unsearched.isEmpty() ? "Nothing found" : "No findings"));
      Label detail =
          prose.text(
              unsearched.orElse(
                  partly
                      ? "Some kinds of wait could not be measured in this trace; the notes say which."
                      : "No wait, imbalance or overhead takes a notable part of the run."));
      Stream.of(title, detail)
          .forEach(label -> ((GridData) label.getLayoutData()).horizontalSpan = 2);
    }
    findings.forEach(finding -> add(subject, finding, finding == findings.get(0)));
    prose.reflow();
  }

  private void add(Subject subject, Finding finding, boolean first) {
    boolean costs = finding.cost() > 0;
    Label cost =
        Prose.bold(
            prose.figure(
                costs
                    ? (finding.atMost() ? "at most " : "") + Times.duration(finding.cost())
                    : ""));
    cost.setToolTipText("The time lost, summed over all ranks");
    Control text = finding.place() == null ? prose.text(finding.text()) : link(subject, finding);
    prose.figure(costs ? Phrases.percent(finding.share()) + " of all time" : "");
    prose.text(finding.advice());
    if (!first) {
      Prose.apart(cost, text);
    }
  }

  private Link link(Subject subject, Finding finding) {
    Link link =
        prose.link(
            finding.text(),
            () -> subject.goTo(going, (trace, progress) -> Optional.of(finding.place())));
    link.setToolTipText("Show the worst instance in the timeline");
    int index = links.size();
    links.add(link);
    link.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_DOWN || event.keyCode == SWT.ARROW_UP) {
            event.doit = false;
            int step = event.keyCode == SWT.ARROW_DOWN ? 1 : -1;
            links.get(Math.floorMod(index + step, links.size())).setFocus();
          }
        });
    return link;
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject subject) {
    return progress -> ResultTables.findings(subject.analysed().overview(), subject.analysis());
  }

  @Override
  public void setFocus() {
    (links.isEmpty() ? prose.control() : links.get(0)).setFocus();
  }
}
