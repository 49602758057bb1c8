package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Spinner;
import org.rankline.bench.Report;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.chart.Chart;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanText;
import org.rankline.bench.ui.results.Runs.State;

/** The chosen run as table and chart, or all its reports as text. */
final class ResultPanel {
  private static final int CHOOSER_WIDTH = 220;

  private final Composite root;
  private final Label heading;
  private final Combo chooser;
  private final Button perPe;
  private final Spinner pe;
  private final Combo quantity;
  private final Label notes;
  private final Composite pages;
  private final StackLayout stack = new StackLayout();
  private final SashForm figures;
  private final FiguresTable table;
  private final ChartCanvas chart;
  private final HeatMap heatMap;
  private final StyledText text;
  private final Label footer;
  private Scene scene = Scene.EMPTY;
  private Result printed;
  private Control picture;

  ResultPanel(Composite parent, IntConsumer choosePart, Runnable changed) {
    root = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(4, 2).spacing(0, 2).applyTo(root);
    Composite bar = new Composite(root, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(5).applyTo(bar);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    heading = label(bar);
    chooser = new Combo(bar, SWT.READ_ONLY);
    chooser.setLayoutData(new GridData(CHOOSER_WIDTH, SWT.DEFAULT));
    chooser.setToolTipText("The report or table to show");
    chooser.addListener(SWT.Selection, event -> choosePart.accept(chooser.getSelectionIndex()));
    perPe = new Button(bar, SWT.CHECK);
    perPe.setText("One PE");
    perPe.setToolTipText("The figures of one rank, instead of the aggregate");
    pe = new Spinner(bar, SWT.BORDER);
    pe.setToolTipText("The rank");
    quantity = new Combo(bar, SWT.READ_ONLY);
    quantity.setItems("Rate", "Time");
    quantity.select(0);
    quantity.setToolTipText("What the chart shows");
    for (Control control : List.of(perPe, pe, quantity)) {
      control.setLayoutData(new GridData());
      control.addListener(SWT.Selection, event -> changed.run());
    }
    notes = label(root);
    notes.setFont(JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT));
    pages = new Composite(root, SWT.NONE);
    pages.setLayout(stack);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(pages);
    figures = new SashForm(pages, SWT.HORIZONTAL);
    table = new FiguresTable(figures);
    chart = new ChartCanvas(figures, table.control());
    figures.setWeights(3, 2);
    picture = figures;
    heatMap = new HeatMap(pages);
    text = new StyledText(pages, SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
    text.setFont(JFaceResources.getTextFont());
    footer = label(root);
    showText(false);
  }

  private static Label label(Composite parent) {
    Label label = new Label(parent, SWT.WRAP);
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .hint(CHOOSER_WIDTH, SWT.DEFAULT)
        .grab(true, false)
        .applyTo(label);
    return label;
  }

  /** The rank that the user asked for, within those of the run, or {@link Shown#AGGREGATE}. */
  int pe(State state) {
    state
        .measured()
        .flatMap(SeriesFile::result)
        .map(result -> result.reports().stream().mapToInt(Report::pes).max().orElse(1))
        .filter(ranks -> ranks - 1 != pe.getMaximum())
        .ifPresent(ranks -> pe.setValues(pe.getSelection(), 0, ranks - 1, 0, 1, 10));
    return perPe.getSelection() ? pe.getSelection() : Shown.AGGREGATE;
  }

  void show(State state, Scene shown, List<String> problems) {
    scene = shown;
    Optional<Shown> run = scene.chosen();
    Optional<Report> report = run.flatMap(Shown::report);
    List<String> said = new ArrayList<>(List.of(state.problem()));
    state.content().ifPresent(content -> said.addAll(content.notes()));
    said.addAll(problems);
    said.removeIf(String::isEmpty);
    Optional<Scan> scan = state.content().flatMap(SeriesFile::result).flatMap(Result::scan);
    scan.ifPresent(heatMap::show);
    picture = scan.isPresent() ? heatMap.control() : figures;
    showText(stack.topControl == text);
    String empty =
        state.place() + (state.content().isPresent() && scan.isEmpty() ? ": no measurements" : "");
    set(heading, run.map(r -> Captions.heading(r, state.place())).orElse(empty));
    set(notes, String.join("\n", said));
    set(footer, run.map(r -> Captions.footer(r.series(), scene.comparison())).orElse(""));
    String[] titles =
        run.stream()
            .flatMap(r -> r.content().series().stream())
            .map(series -> series.name().strip())
            .toArray(String[]::new);
    if (!Arrays.equals(titles, chooser.getItems())) {
      chooser.setItems(titles);
    }
    run.ifPresent(r -> chooser.select(r.part()));
    include(chooser, titles.length > 1);
    include(perPe, report.isPresent());
    include(pe, report.isPresent() && perPe.getSelection());
    include(quantity, scan.isEmpty() && !scene.runs().isEmpty());
    print(state.content().flatMap(SeriesFile::result).orElse(null));
    root.layout(true, true);
    table.show(run.map(r -> r.series().points()).orElse(List.of()), scene.changes());
    chart.show(scene.chart(quantity.getSelectionIndex() == 1));
  }

  private void print(Result result) {
    if (result != printed) {
      printed = result;
      int top = text.getTopIndex();
      text.setText(result == null ? "" : textOf(result));
      text.setTopIndex(top);
    }
  }

  private static String textOf(Result result) {
    return result
        .scan()
        .map(scan -> ScanText.of(scan, Outliers.of(scan, Outliers.DEFAULT_TOLERANCE)))
        .orElseGet(() -> ReportText.of(result.reports()));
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
    stack.topControl = asText ? text : picture;
    pages.layout();
  }

  Scene scene() {
    return scene;
  }

  Chart chart() {
    return chart.chart();
  }

  /** The controls that offer the view's context menu. */
  List<Control> surfaces() {
    return List.of(table.control(), chart.control());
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
    (stack.topControl == figures ? table.control() : stack.topControl).setFocus();
  }
}
