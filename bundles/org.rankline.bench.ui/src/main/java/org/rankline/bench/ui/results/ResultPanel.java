package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StackLayout;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Font;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Spinner;
import org.rankline.bench.Report;
import org.rankline.bench.ReportText;
import org.rankline.bench.Result;
import org.rankline.bench.Series;
import org.rankline.bench.SeriesFile;
import org.rankline.bench.chart.Picture;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.ScanText;
import org.rankline.bench.ui.results.Runs.State;
import org.rankline.launch.ui.RunDialog;
import org.rankline.launch.ui.widgets.TabControls;
import org.rankline.launch.ui.widgets.UiThread;

/** The chosen run as table and chart, or all its reports as text. */
final class ResultPanel {
  private static final int CHOOSER_WIDTH = 220;
  private static final int LOWEST_PAGE = 112;
  private static final int LINES_PER_CAPTION_LINE = 8;

  private final ScrolledComposite scroller;
  private final Composite root;
  private final Caption heading;
  private final Combo chooser;
  private final Button perPe;
  private final Spinner pe;
  private final Combo quantity;
  private final Caption outcome;
  private final Caption notes;
  private final Composite pages;
  private final StackLayout stack = new StackLayout();
  private final SashForm figures;
  private final FiguresTable table;
  private final ChartCanvas chart;
  private final HeatMap heatMap;
  private final StyledText text;
  private final Composite offer;
  private final Caption footer;
  private Scene scene = Scene.EMPTY;
  private Result printed;
  private Control page;
  private boolean scanned;
  private boolean asText;

  ResultPanel(Composite parent, IntConsumer choosePart, Runnable changed, Runnable openFile) {
    scroller = new ScrolledComposite(parent, SWT.V_SCROLL);
    root = new Composite(scroller, SWT.NONE);
    scroller.setContent(root);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> UiThread.later(root, this::arrange));
    GridLayoutFactory.fillDefaults().margins(4, 2).spacing(0, 2).applyTo(root);
    Composite bar = new Composite(root, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(5).applyTo(bar);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(bar);
    heading = new Caption(bar, null);
    chooser = new Combo(bar, SWT.READ_ONLY);
    chooser.setLayoutData(new GridData(CHOOSER_WIDTH, SWT.DEFAULT));
    chooser.setToolTipText("The report or table to show");
    chooser.addListener(SWT.Selection, event -> choosePart.accept(chooser.getSelectionIndex()));
    perPe = new Button(bar, SWT.CHECK);
    perPe.setText("&One PE");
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
    TabControls.name(chooser, chooser.getToolTipText());
    TabControls.name(pe, pe.getToolTipText());
    TabControls.name(quantity, quantity.getToolTipText());
    Font bold = JFaceResources.getFontRegistry().getBold(JFaceResources.DIALOG_FONT);
    outcome = new Caption(root, bold);
    notes = new Caption(root, bold);
    pages = new Composite(root, SWT.NONE);
    pages.setLayout(stack);
    GridDataFactory.fillDefaults().grab(true, true).hint(CHOOSER_WIDTH, LOWEST_PAGE).applyTo(pages);
    figures = new SashForm(pages, SWT.HORIZONTAL);
    table = new FiguresTable(figures);
    chart = new ChartCanvas(figures, table.control());
    figures.setWeights(3, 2);
    Sashes.followShape(figures);
    heatMap = new HeatMap(pages, this::showReading);
    offer = offer(pages, openFile);
    page = offer;
    text = new StyledText(pages, SWT.READ_ONLY | SWT.H_SCROLL | SWT.V_SCROLL);
    text.setFont(JFaceResources.getTextFont());
    TabControls.name(text, "Report text");
    footer = new Caption(root, null);
    showText(false);
  }

  private static Composite offer(Composite parent, Runnable openFile) {
    Composite page = TabControls.page(parent, 1);
    Link link = new Link(page, SWT.WRAP);
    link.setText(
        "<a href=\"run\">Run an MPI benchmark</a>, or <a href=\"open\">open a result file</a> or the text of OSU or IMB.");
    TabControls.stretch(link, CHOOSER_WIDTH);
    link.addListener(
        SWT.Selection,
        event -> {
          if ("run".equals(event.text)) {
            RunDialog.open(link.getShell(), "org.rankline.bench.ui.benchmark");
          } else {
            openFile.run();
          }
        });
    return page;
  }

  private void showReading() {
    footer.set(heatMap.matrix().reading());
    arrange();
  }

  /** The figures come first: in a low view the captions are cut, and then the whole scrolls. */
  private void arrange() {
    Rectangle room = scroller.getClientArea();
    int lines = Math.max(1, room.height / heading.lineHeight() / LINES_PER_CAPTION_LINE);
    root.layout(true, true);
    heading.limit(scene.runs().isEmpty() ? Short.MAX_VALUE : lines);
    outcome.limit(lines + 1);
    notes.limit(page == offer ? Short.MAX_VALUE : lines + 1);
    footer.limit(lines + 1);
    scroller.setMinHeight(page == offer ? 0 : root.computeSize(room.width, SWT.DEFAULT).y);
    root.layout(true, true);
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
    if (!shown.chosen().map(Shown::label).equals(scene.chosen().map(Shown::label))) {
      shown.chosen().ifPresent(run -> chooseQuantity(run.series()));
    }
    scene = shown;
    Optional<Shown> run = scene.chosen();
    Optional<Report> report = run.flatMap(Shown::report);
    List<String> said = new ArrayList<>(List.of(state.problem()));
    state.content().ifPresent(content -> said.addAll(content.notes()));
    said.addAll(problems);
    said.removeIf(String::isEmpty);
    Optional<Scan> scan = state.content().flatMap(SeriesFile::result).flatMap(Result::scan);
    scan.ifPresent(heatMap::show);
    scanned = scan.isPresent();
    page =
        scanned
            ? heatMap.control()
            : state.place().isEmpty() && scene.runs().isEmpty() ? offer : figures;
    showText(asText);
    heading.set(
        run.map(r -> Captions.heading(r, state.place())).orElseGet(() -> Captions.heading(state)));
    outcome.set(scene.judgement().map(Captions::outcome).orElse(""));
    notes.set(String.join("\n", said));
    footer.set(
        run.map(r -> Captions.footer(r.series(), scene.judgement()))
            .orElse(scanned ? heatMap.matrix().reading() : ""));
    String[] titles =
        run.stream()
            .flatMap(r -> r.content().series().stream())
            .map(Series::title)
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
    arrange();
    table.show(run.map(r -> r.series().points()).orElse(List.of()), scene.changes());
    chart.show(scene.chart(quantity.getSelectionIndex() == 1));
  }

  /** A table with only times, or only rates, is drawn as what it has. */
  private void chooseQuantity(Series series) {
    boolean times = series.points().stream().anyMatch(p -> p.time().typical(false) > 0);
    boolean rates = series.points().stream().anyMatch(p -> p.rate().typical(false) > 0);
    if (times != rates) {
      quantity.select(times ? 1 : 0);
    }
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

  private static void include(Control control, boolean included) {
    control.setVisible(included);
    ((GridData) control.getLayoutData()).exclude = !included;
  }

  void showText(boolean wanted) {
    asText = wanted;
    stack.topControl = asText && page != offer ? text : page;
    pages.layout();
  }

  Control control() {
    return scroller;
  }

  Optional<Export.Table> figures() {
    if (scanned) {
      return Optional.of(heatMap.links());
    }
    return scene.runs().isEmpty() ? Optional.empty() : Optional.of(new FiguresCsv(scene.runs()));
  }

  Optional<Picture> picture() {
    if (scanned) {
      return Optional.of(heatMap.matrix().map());
    }
    return chart.chart().isEmpty() ? Optional.empty() : Optional.of(chart.chart());
  }

  /** The controls that offer the view's context menu. */
  List<Control> surfaces() {
    return List.of(table.control(), chart.canvas, heatMap.matrix().canvas, text);
  }

  String reportText() {
    return text.getText();
  }

  /** What is selected on the page in front, or else the whole report. */
  String selectedText() {
    String selected =
        stack.topControl == text
            ? text.getSelectionText()
            : scanned ? heatMap.selectedText() : table.selectedText();
    return selected.isEmpty() ? reportText() : selected;
  }

  void setFocus() {
    (stack.topControl == figures ? table.control() : stack.topControl).setFocus();
  }
}
