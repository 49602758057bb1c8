package org.rankline.trace.ui.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.IMenuManager;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.part.PageBook;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.service.AnalysedTrace;
import org.rankline.trace.service.AnalysisRequest;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.FileCommand;
import org.rankline.trace.ui.InsightToggles;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;

/** Says why the active editor's program was slow, and leads to the places that show it. */
public final class AnalysisView extends ViewPart {
  private static final int NARROW = 720;

  private final List<Page> pages = new ArrayList<>();

  /** What each page was last given. */
  private final Map<Page, Subject> given = new HashMap<>();

  private PageBook book;
  private StatusPane status;
  private SashForm results;
  private CTabFolder tabs;
  private Page hangPage;
  private NotesPane notes;
  private InsightToggles toggles;
  private IAction export;
  private IAction nameRoot;
  private Runnable stopListening = () -> {};

  /** That of the active editor, or null if that shows no trace. */
  private Analyst analyst;

  private AnalysedTrace shown;

  @Override
  public void createPartControl(Composite parent) {
    book = new PageBook(parent, SWT.NONE);
    status = new StatusPane(book);
    results = turningSash(book, NARROW);
    tabs = new CTabFolder(results, SWT.TOP | SWT.FLAT);
    add("Findings", new FindingsPage(tabs));
    add("Causes", new CausesPage(tabs));
    add("Wait States", new WaitsPage(tabs));
    add("Critical Path", new PathPage(tabs));
    add("Efficiency", new EfficiencyPage(tabs));
    hangPage = new HangPage(tabs);
    hangPage.control().setVisible(false);
    tabs.setSelection(0);
    tabs.addListener(SWT.Selection, event -> catchUp());
    notes = new NotesPane(results, this::askForRoot);
    results.setWeights(73, 27);
    addCommands();
    // A view behind another asks nothing, and catches up when it is shown.
    for (Control control : List.of(status.control(), tabs)) {
      control.addListener(SWT.Paint, event -> book.getDisplay().asyncExec(this::catchUp));
    }
    book.addDisposeListener(event -> stopListening.run());
    SessionTracker.follow(getSite().getPage(), book, this::changed);
  }

  /** A sash whose parts lie side by side, or below this width one above the other. */
  static SashForm turningSash(Composite parent, int narrow) {
    SashForm sash = new SashForm(parent, SWT.HORIZONTAL);
    sash.addListener(
        SWT.Resize,
        event -> sash.setOrientation(sash.getSize().x < narrow ? SWT.VERTICAL : SWT.HORIZONTAL));
    return sash;
  }

  private void add(String title, Page page) {
    CTabItem item = new CTabItem(tabs, SWT.NONE);
    item.setText(title);
    item.setControl(page.control());
    pages.add(page);
  }

  /** Only a run that is stuck has that page, after the findings. */
  private void offerHangPage(boolean wanted) {
    int at = pages.indexOf(hangPage);
    if (wanted && at < 0) {
      CTabItem item = new CTabItem(tabs, SWT.NONE, 1);
      item.setText(HangPage.TITLE);
      item.setControl(hangPage.control());
      pages.add(1, hangPage);
    } else if (!wanted && at >= 0) {
      if (tabs.getSelectionIndex() == at) {
        tabs.setSelection(0);
      }
      pages.remove(at);
      tabs.getItem(at).dispose();
    }
  }

  private void addCommands() {
    PartCommands commands = new PartCommands(getSite());
    toggles = new InsightToggles(commands, () -> analyst);
    export = commands.add("exportAnalysis", "exportAnalysis", this::export);
    nameRoot = commands.add("nameRoot", this::askForRoot);
    IToolBarManager tools = getViewSite().getActionBars().getToolBarManager();
    toggles.actions().forEach(tools::add);
    tools.add(export);
    IMenuManager menu = getViewSite().getActionBars().getMenuManager();
    menu.add(nameRoot);
    menu.add(export);
  }

  private void export() {
    BackgroundRunner.Task<ResultTable> table = page().export(subject());
    new FileCommand(getSite(), analyst.session(), "Export Analysis as CSV")
        .save(".csv", (file, progress) -> table.run(progress).save(file));
  }

  private void changed(TraceSession session, TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      stopListening.run();
      analyst = session != null && session.isOpen() ? session.analyst() : null;
      stopListening = analyst == null ? () -> {} : analyst.listen(this::update);
      update();
    } else if (change == TraceSession.Change.SELECTION) {
      catchUp();
    }
  }

  private void update() {
    AnalysedTrace analysis = analyst == null ? null : analyst.analysis();
    boolean arrived = analysis != null && analysis != shown;
    if (analysis != shown) {
      shown = analysis;
      given.clear();
      pages.forEach(Page::clear);
      notes.clear();
      offerHangPage(analysis != null && analysis.report().stuck().isPresent());
    }
    if (analysis == null) {
      status.show(analyst);
    }
    book.showPage(analysis == null ? status.control() : results);
    toggles.update();
    export.setEnabled(analysis != null);
    nameRoot.setEnabled(analyst != null);
    if (arrived) {
      notes.show(analyst);
    }
    catchUp();
    if (arrived
        && getSite().getPage().getActivePart() == this
        && book.getDisplay().getActiveShell() == book.getShell()) {
      setFocus();
    }
  }

  /** Does the work that only a view in sight is worth. */
  private void catchUp() {
    if (book.isDisposed() || analyst == null || !book.isVisible()) {
      return;
    }
    if (shown == null) {
      analyst.want();
    } else if (!subject().equals(given.put(page(), subject()))) {
      page().show(subject());
    }
  }

  private Page page() {
    return pages.get(tabs.getSelectionIndex());
  }

  private Subject subject() {
    return new Subject(
        getSite().getPage(),
        analyst,
        shown,
        page().followsRange() ? analyst.session().selectedRange() : null);
  }

  private void askForRoot() {
    Analyst asked = analyst;
    Set<String> ranks =
        asked.session().overview().timelines().stream()
            .map(timeline -> Integer.toString(timeline.process()))
            .collect(Collectors.toSet());
    InputDialog dialog =
        new InputDialog(
            getSite().getShell(),
            "Name the Root",
            "The world rank that is the root of every broadcast, scatter, reduce and gather for which the trace names none. Leave it empty for upper bounds.",
            asked.root() == AnalysisRequest.NO_ROOT ? "" : Integer.toString(asked.root()),
            text ->
                text.isBlank() || ranks.contains(text.strip())
                    ? null
                    : "The trace has no such rank.");
    if (dialog.open() == Window.OK) {
      String text = dialog.getValue().strip();
      asked.assumeRoot(text.isEmpty() ? AnalysisRequest.NO_ROOT : Integer.parseInt(text));
    }
  }

  @Override
  public void setFocus() {
    catchUp();
    if (shown == null) {
      status.control().setFocus();
    } else {
      page().setFocus();
    }
  }
}
