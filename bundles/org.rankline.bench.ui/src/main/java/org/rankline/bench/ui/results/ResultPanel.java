package org.rankline.bench.ui.results;

import java.util.List;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.rankline.bench.Report;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;

/** The controls of the Results view: a report as table and chart, or all reports as text. */
final class ResultPanel {
  private final Composite root;
  private final Label heading;
  private final Combo chooser;
  private final Label notes;
  private final Composite pages;
  private final StackLayout stack = new StackLayout();
  private final SashForm figures;
  private final FiguresTable table;
  private final RateChart chart;
  private final StyledText text;
  private final Label footer;
  private Result result;
  private String place;

  ResultPanel(Composite parent) {
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(4, 3).spacing(0, 3).applyTo(root);
    heading = label();
    chooser = new Combo(root, SWT.READ_ONLY);
    chooser.setLayoutData(new GridData());
    chooser.addListener(SWT.Selection, event -> showChosen());
    notes = label();
    notes.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    pages = new Composite(root, SWT.NONE);
    pages.setLayout(stack);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(pages);
    figures = new SashForm(pages, SWT.HORIZONTAL);
    table = new FiguresTable(figures);
    chart = new RateChart(figures);
    figures.setWeights(11, 9);
    text = new StyledText(pages, SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
    text.setFont(JFaceResources.getTextFont());
    footer = label();
    showText(false);
  }

  private Label label() {
    Label label = new Label(root, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(label);
    return label;
  }

  /** Shows nothing but a heading, or a problem. */
  void clear(String message, String problem) {
    result = null;
    text.setText("");
    chooser.removeAll();
    fill(message, problem, List.of(), "");
  }

  void show(Result shown, String where) {
    if (shown.reports().isEmpty()) {
      clear(where + ": no measurements", String.join("\n", shown.notes()));
      return;
    }
    result = shown;
    place = where;
    int top = text.getTopIndex();
    text.setText(ReportText.of(shown.reports()));
    text.setTopIndex(top);
    chooser.setItems(shown.reports().stream().map(Report::title).toArray(String[]::new));
    chooser.select(0);
    showChosen();
  }

  private void showChosen() {
    Report report = result.reports().get(Math.max(0, chooser.getSelectionIndex()));
    List<Figures> rows = Figures.of(report);
    fill(
        Captions.heading(result, report, place),
        String.join("\n", result.notes()),
        rows,
        Captions.footer(rows));
  }

  private void fill(String top, String problem, List<Figures> rows, String bottom) {
    set(heading, top);
    set(notes, problem);
    set(footer, bottom);
    include(chooser, chooser.getItemCount() > 1);
    root.layout();
    table.show(rows);
    chart.show(rows);
  }

  private static void set(Label label, String content) {
    label.setText(LegacyActionTools.escapeMnemonics(content));
    include(label, !content.isEmpty());
  }

  private static void include(Control control, boolean included) {
    control.setVisible(included);
    ((GridData) control.getLayoutData()).exclude = !included;
  }

  void showText(boolean asText) {
    stack.topControl = asText ? text : figures;
    pages.layout();
  }

  String reportText() {
    return text.getText();
  }

  /** What is selected on the page in front, or else the whole report. */
  String selectedText() {
    String selected = stack.topControl == text ? text.getSelectionText() : table.selectedText();
    return selected.isEmpty() ? reportText() : selected;
  }

  void setFocus() {
    (stack.topControl == text ? text : table.control()).setFocus();
  }
}
