package org.rankline.trace.ui.analysis;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.findings.Finding;
import org.rankline.trace.analysis.pattern.WaitPattern;
import org.rankline.trace.analysis.report.AnalysisReport;
import org.rankline.trace.analysis.report.FindingTables;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.analysis.Prose.Anchor;

/**
 * The findings as a tree: each cause with the waits that follow from it folded beneath, and all
 * linked to their worst instances and their source. It is made of labels, since a tree widget
 * cannot wrap a sentence.
 */
final class FindingsPage extends RangePage {
  private static final int INDENT = 18;

  private final Label heading;
  private final Prose prose;
  private final BackgroundRunner finding;
  private final BackgroundRunner going;
  private final List<Link> links = new ArrayList<>();

  FindingsPage(Composite parent) {
    super(parent);
    heading = Prose.label(head, SWT.NONE);
    prose = new Prose(box, 2);
    prose.control().setLayoutData(new GridData(SWT.FILL, SWT.FILL, true, true));
    finding = BackgroundRunner.quick("Looking for causes", box);
    going = BackgroundRunner.quick("Going to a finding", box);
  }

  @Override
  public void clear() {
    finding.cancel();
    going.cancel();
    links.clear();
    prose.clear();
  }

  @Override
  public void show(Subject subject) {
    clear();
    say(heading, "Looking for causes…");
    subject.withReport(finding, report -> list(subject, report));
  }

  private void list(Subject subject, AnalysisReport report) {
    say(heading, subject.describe(report.span()));
    List<Finding> findings = report.findings();
    if (findings.isEmpty()) {
      sayNone(subject, report);
    }
    findings.forEach(one -> add(subject, one, one == findings.get(0)));
    prose.reflow();
  }

  private void sayNone(Subject subject, AnalysisReport report) {
    Optional<String> unsearched = report.whyNotSearched(subject.analysed().overview());
    boolean partly = Stream.of(WaitPattern.values()).anyMatch(report::isMissing);
    Label title = Prose.bold(prose.text(unsearched.isEmpty() ? "Nothing found" : "No findings"));
    Label detail =
        prose.text(
            unsearched.orElse(
                partly
                    ? "Some kinds of wait could not be measured in this trace; the notes say which."
                    : "No wait, imbalance or overhead takes a notable part of this time."));
    Stream.of(title, detail)
        .forEach(label -> ((GridData) label.getLayoutData()).horizontalSpan = 2);
  }

  private void add(Subject subject, Finding one, boolean first) {
    boolean costs = one.cost() > 0;
    Label cost = Prose.bold(prose.figure(costs ? time(one.cost(), one) : ""));
    cost.setToolTipText("The time lost, summed over all ranks");
    Control text =
        one.place() == null && one.chain().steps().isEmpty()
            ? prose.text(one.text())
            : link(one.text(), () -> subject.goTo(going, one.chain(), one.atMost(), one.place()));
    text.setToolTipText(text instanceof Link ? "Show the worst instance in the timeline" : null);
    prose.figure(costs ? Phrases.percent(one.share()) + " of all time" : "");
    prose.text(one.advice());
    text.addListener(SWT.MouseDoubleClick, event -> subject.opening(one.code()).run());
    if (one.code() != null) {
      prose.figure("");
      link(List.of(source(subject, one.code()))).setToolTipText(one.code().source().toString());
    }
    if (!first) {
      Prose.apart(cost, text);
    }
    if (!one.waits().isEmpty()) {
      Fold fold = new Fold(subject, one);
      fold.set(first);
      text.addListener(SWT.KeyDown, fold::press);
    }
  }

  private static String time(long nanos, Finding of) {
    return (of.atMost() ? "at most " : "") + Times.duration(nanos);
  }

  private static Anchor source(Subject subject, CodePlace code) {
    String place = code.source().brief();
    return new Anchor(
        place.isEmpty() ? "Why is there no line?" : "Open " + place, subject.opening(code));
  }

  private Link link(String text, Runnable action) {
    return link(List.of(new Anchor(text, action)));
  }

  private Link link(List<Anchor> anchors) {
    Link link = prose.link(anchors);
    links.add(link);
    link.addListener(
        SWT.KeyDown,
        event -> {
          if (event.keyCode == SWT.ARROW_DOWN || event.keyCode == SWT.ARROW_UP) {
            event.doit = false;
            List<Link> shown = links.stream().filter(Link::getVisible).toList();
            int step = event.keyCode == SWT.ARROW_DOWN ? 1 : -1;
            shown.get(Math.floorMod(shown.indexOf(link) + step, shown.size())).setFocus();
          }
        });
    return link;
  }

  /** A finding's waits, and the link that shows or hides them. */
  private final class Fold {
    private final List<Control> beneath = new ArrayList<>();
    private final Link handle;
    private final String title;
    private boolean open;

    Fold(Subject subject, Finding of) {
      title = Phrases.counted(of.waits().size(), "kind of wait follows", "kinds of wait follow");
      prose.figure("");
      handle = link(title, () -> set(!open));
      handle.addListener(SWT.KeyDown, this::press);
      for (Finding.Consequence wait : of.waits()) {
        beneath.add(prose.figure(time(wait.nanos(), of)));
        Anchor instance =
            new Anchor(
                wait.text(), () -> subject.goTo(going, wait.chain(), of.atMost(), wait.place()));
        CodePlace site = wait.site();
        boolean hasFile = site != null && !site.source().file().isEmpty();
        Link link = link(hasFile ? List.of(instance, source(subject, site)) : List.of(instance));
        link.addListener(SWT.MouseDoubleClick, event -> subject.opening(site).run());
        link.setToolTipText("Show the longest of these waits in the timeline");
        link.addListener(SWT.KeyDown, this::press);
        ((GridData) link.getLayoutData()).horizontalIndent = INDENT;
        beneath.add(link);
      }
    }

    void press(Event event) {
      if (event.keyCode == SWT.ARROW_LEFT || event.keyCode == SWT.ARROW_RIGHT) {
        event.doit = false;
        if (event.keyCode == SWT.ARROW_LEFT && beneath.contains(event.widget)) {
          handle.setFocus();
        }
        set(event.keyCode == SWT.ARROW_RIGHT);
      }
    }

    void set(boolean unfolded) {
      if (handle.isDisposed()) {
        return;
      }
      open = unfolded;
      handle.setText("<a>" + (open ? "▾ " : "▸ ") + title + "</a>");
      for (Control control : beneath) {
        control.setVisible(open);
        ((GridData) control.getLayoutData()).exclude = !open;
      }
      prose.reflow();
    }
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject subject) {
    return progress ->
        FindingTables.findings(subject.analysed().overview(), subject.report(progress).findings());
  }

  @Override
  public void setFocus() {
    (links.isEmpty() ? prose.control() : links.get(0)).setFocus();
  }
}
