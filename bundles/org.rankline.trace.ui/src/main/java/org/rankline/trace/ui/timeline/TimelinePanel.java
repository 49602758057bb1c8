package org.rankline.trace.ui.timeline;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.action.ToolBarManager;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbenchPartSite;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.PartCommands;
import org.rankline.trace.ui.TimelineMenu;
import org.rankline.trace.ui.TimelineMenu.Group;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.measure.MeasureCommands;
import org.rankline.trace.ui.navigation.Navigation;
import org.rankline.trace.ui.rows.ArrowCommands;
import org.rankline.trace.ui.rows.RowCommands;
import org.rankline.trace.ui.search.SearchBar;
import org.rankline.trace.ui.source.SourceOpener;

/** The timeline with its tool bar, menu and commands. */
public final class TimelinePanel {
  private static final double ZOOM_STEP = 1.6;
  private static final double PAN_STEP = 0.15;

  private final TraceSession session;
  private final TimelineCanvas canvas;
  private final Caption caption;
  private final Analyst analyst;

  /** Adds the controls to a parent with a grid layout of one column. */
  public TimelinePanel(Composite parent, TraceSession session, IWorkbenchPartSite site) {
    this.session = session;
    Composite head = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(2).extendedMargins(8, 2, 0, 0).applyTo(head);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(head);
    caption = new Caption(head);
    analyst = new Analyst(session, head);
    analyst.listen(this::describe);
    canvas =
        new TimelineCanvas(
            parent,
            session,
            analyst.spotlight(),
            this::describe,
            details -> openSource(site, details));
    GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas.control());
    session.listen(head, change -> describe());

    PartCommands commands = new PartCommands(site);
    commands.bindKeys(canvas.control(), "timeline");
    ToolBarManager tools = new ToolBarManager(SWT.FLAT);
    TimelineMenu menu = new TimelineMenu(canvas.control());
    List<IAction> zooms = addMoves(commands);
    zooms.forEach(tools::add);
    zooms.forEach(action -> menu.add(Group.ZOOM, action));

    IAction source = commands.add("openSelectedSource", () -> openSource(site, session.selected()));
    source.setEnabled(false);
    session.listen(
        head,
        change ->
            source.setEnabled(session.selected() != null && !session.selected().stack().isEmpty()));
    menu.add(Group.SOURCE, source);
    new RowCommands(session, canvas.control(), commands, menu.submenu(Group.ROWS));
    KeyboardSelection.add(session, site, menu);
    new ArrowCommands(session, canvas.control(), commands, menu.submenu(Group.ARROWS));
    new Navigation(session, canvas.control(), canvas::focusX, site, menu)
        .buttons()
        .forEach(tools::add);

    IAction legend = commands.add("showLegend", "legend", () -> commands.showView("legend"));
    tools.add(legend);
    tools.add(AnalysisCommands.add(analyst, site, menu));
    menu.add(Group.VIEWS, legend);
    new SearchBar(parent, session, site, canvas.control(), menu);
    MeasureCommands.add(session, site, menu);
    ExportCommands.add(session, site, menu);

    canvas.control().addPaintListener(event -> canvas.paintHoverCard(event.gc));
    tools.createControl(head);
    head.addDisposeListener(event -> tools.dispose());
  }

  private static void openSource(IWorkbenchPartSite site, Details details) {
    if (details != null && !details.stack().isEmpty()) {
      SourceOpener.open(site.getPage(), details.stack().get(0));
    }
  }

  /** Returns the actions that are worth a button. */
  private List<IAction> addMoves(PartCommands commands) {
    commands.add("panLeft", () -> pan(-PAN_STEP));
    commands.add("panRight", () -> pan(PAN_STEP));
    commands.add("scrollUp", () -> scroll(-PAN_STEP));
    commands.add("scrollDown", () -> scroll(PAN_STEP));
    commands.add("pageUp", () -> scroll(PAN_STEP - 1));
    commands.add("pageDown", () -> scroll(1 - PAN_STEP));
    commands.add("clearSelection", session::clearSelection);
    return List.of(
        commands.add("zoomIn", "zoomIn", () -> zoom(ZOOM_STEP)),
        commands.add("zoomOut", "zoomOut", () -> zoom(1 / ZOOM_STEP)),
        commands.add(
            "zoomToFit",
            "zoomToFit",
            () -> session.changeView(view -> view.withRange(session.bounds()))));
  }

  private void zoom(double factor) {
    session.changeView(view -> view.zoom(factor, canvas.focusX(), session.bounds()));
  }

  private void pan(double widths) {
    session.changeView(view -> view.pan(widths * view.width(), session.bounds()));
  }

  private void scroll(double heights) {
    session.changeView(view -> view.scrollTo(view.scroll() + heights * view.height()));
  }

  private void describe() {
    List<String> facts = new ArrayList<>();
    if (session.isOpen()) {
      long whole = session.overview().extent().length();
      long shown = Math.min(session.view().range().length(), whole);
      facts.add(Phrases.counted(session.overview().processes(), "rank", "ranks"));
      facts.add(
          session.hasOnlyTotals()
              ? "totals only"
              : Times.duration(shown) + " of " + Times.duration(whole) + " in view");
      if (!session.overview().facts().complete()) {
        facts.add("the job still runs; F5 reads on");
      }
      if (canvas.isBundled()) {
        facts.add("messages are bundled");
      }
      facts.addAll(AnalysisCommands.describe(analyst));
    }
    caption.show(facts);
  }

  public void setFocus() {
    canvas.control().setFocus();
  }
}
