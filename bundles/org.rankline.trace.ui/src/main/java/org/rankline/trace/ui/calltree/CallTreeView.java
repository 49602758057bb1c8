package org.rankline.trace.ui.calltree;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IEditorPart;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.CodePlace;
import org.rankline.trace.analysis.calltree.CallNode;
import org.rankline.trace.analysis.calltree.CallTree;
import org.rankline.trace.analysis.calltree.Procedure;
import org.rankline.trace.analysis.calltree.Step;
import org.rankline.trace.analysis.calltree.TreeShape;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.filter.CodeFilter;
import org.rankline.trace.service.CallTreeRequest.Selection;
import org.rankline.trace.service.CallTreeRequest.Subtree;
import org.rankline.trace.service.TimelineRequest.PictureFormat;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.ui.Analyst;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.calltree.CallTreePanel.Mode;
import org.rankline.trace.ui.source.SourceOpener;

/**
 * Where the time of the selected range and ranks goes. It shows the times first, and adds the
 * waiting when the analysis is done.
 */
public final class CallTreeView extends ViewPart {
  private final Set<Procedure> unfolded = new HashSet<>();
  private CallTreePanel panel;
  private TreePane table;
  private FlamePane flames;
  private CallTreeCommands commands;
  private BackgroundRunner summing;
  private BackgroundRunner paging;
  private TraceSession session;
  private Runnable stopListening = () -> {};
  private List<Step> zoom = List.of();
  private Question asked;
  private Question shown;
  private CallTree tree;
  private String failure = "";

  /** What to do when the next tree is shown. */
  private Runnable afterwards = () -> {};

  private record Question(Mode mode, Subtree request) {}

  @Override
  public void createPartControl(Composite parent) {
    panel = new CallTreePanel(parent, this::update, this::retry);
    table = new TreePane(panel.panes, this::fetch, this::openSource);
    flames =
        new FlamePane(
            panel.panes,
            () -> session == null ? null : session.look(),
            this::zoom,
            this::openSource);
    BackgroundRunner.Observer observer =
        new BackgroundRunner.Observer() {
          @Override
          public void failed(String why) {
            giveUp("The call tree could not be made: " + why + ".");
          }

          @Override
          public void cancelled() {
            giveUp("Summing up was cancelled.");
          }
        };
    summing = BackgroundRunner.visible("Summing up the call tree", parent, observer);
    paging = BackgroundRunner.visible("Unfolding the call tree", parent, observer);
    commands = new CallTreeCommands(this, List.of(table.control(), flames.canvas()));
    parent.addListener(SWT.Dispose, event -> stopListening.run());
    SessionTracker.follow(getSite().getPage(), parent, this::changed);
  }

  private void changed(TraceSession active, TraceSession.Change change) {
    if (change == TraceSession.Change.TRACE) {
      stopListening.run();
      session = active != null && active.isOpen() ? active : null;
      stopListening = session == null ? () -> {} : session.analyst().listen(this::update);
      zoom = List.of();
      forget();
    }
    if (change == TraceSession.Change.LOOK) {
      flames.canvas().redraw();
    }
    if (change != TraceSession.Change.VIEW) {
      update();
    }
  }

  private void forget() {
    summing.cancel();
    paging.cancel();
    asked = null;
    shown = null;
    tree = null;
    failure = "";
    afterwards = () -> {};
  }

  private void giveUp(String why) {
    Question last = asked;
    forget();
    asked = last;
    failure = why;
    present();
  }

  private void retry() {
    forget();
    update();
  }

  /** Asks for what should be shown and has not been asked for. */
  private void update() {
    if (panel.panes.isDisposed()) {
      return;
    }
    if (session != null && panel.isVisible()) {
      Question wanted = wanted();
      if (!wanted.equals(asked)) {
        asked = wanted;
        failure = "";
        summing.ask(session, wanted.request(), answer -> take(wanted, answer));
      } else if (tree != null && shown.equals(asked)) {
        session.analyst().want();
      }
    }
    present();
  }

  private Question wanted() {
    TimeRange range = session.selectedRange() == null ? TimeRange.ALL : session.selectedRange();
    Scope scope = new Scope(range, session.selectedTimelines());
    Analyst analyst = session.analyst();
    Selection selection =
        new Selection(scope, analyst.state() == Analyst.State.DONE, analyst.root());
    Mode mode = panel.mode();
    if (mode == Mode.FLAME_GRAPH) {
      TreeShape shape = new TreeShape(false, "", Set.copyOf(unfolded));
      return new Question(mode, new Subtree(selection, shape, zoom, 0, Subtree.PICTURE));
    }
    TreeShape shape = new TreeShape(mode == Mode.BOTTOM_UP, panel.filter(), Set.copyOf(unfolded));
    return new Question(mode, new Subtree(selection, shape));
  }

  private void take(Question question, CallTree answer) {
    paging.cancel();
    TreeShape shape = question.request().shape();
    boolean otherMode = shown == null || shown.mode() != question.mode();
    if (question.mode() == Mode.FLAME_GRAPH) {
      flames.show(answer);
    } else if (otherMode || !shown.request().shape().filter().equals(shape.filter())) {
      if (otherMode) {
        table.sortFor(shape);
      }
      panel.show(table.control());
      table.showAnew(answer, shape);
    } else {
      table.show(answer);
    }
    shown = question;
    tree = answer;
    afterwards.run();
    afterwards = () -> {};
    update();
  }

  private void fetch(Row parent) {
    Subtree whole = shown.request();
    Subtree page =
        new Subtree(
            whole.selection(),
            whole.shape(),
            parent.path,
            parent.children().size(),
            Subtree.SCREEN);
    paging.ask(session, page, answer -> table.append(parent, answer.top()));
  }

  private void zoom(List<Step> path) {
    zoom = path;
    update();
  }

  /** Brings the controls in line with the fields. */
  private void present() {
    String reason = reason();
    if (!reason.isEmpty()) {
      panel.showReason(reason, !failure.isEmpty());
    } else if (shown.mode() == Mode.FLAME_GRAPH) {
      flames.mark(panel.filter());
      panel.show(flames.control());
    } else {
      panel.show(table.control());
    }
    panel.setHeading(heading());
    panel.setNotes(reason.isEmpty() ? notes() : List.of());
    commands.enable(reason.isEmpty() ? shown.mode() : null);
  }

  /** Why there is nothing to show; empty if there is. */
  private String reason() {
    if (session == null) {
      return "Open a trace to see here in which functions its time goes (File > Open Trace).";
    } else if (!failure.isEmpty()) {
      return failure;
    } else if (tree == null) {
      return "Summing up…";
    } else if (tree.time() == 0) {
      return shown.request().selection().scope().equals(Scope.WHOLE)
          ? "This trace has no samples, and no calls or regions that took time."
          : "The selected ranks have no time in the selected range.";
    }
    String filter = shown.request().shape().filter();
    return !filter.isEmpty() && tree.top().children().isEmpty()
        ? "No function here has \"" + filter + "\" in its name."
        : "";
  }

  private String heading() {
    if (tree == null) {
      return "";
    }
    Scope scope = asked.request().selection().scope();
    String what = scope.describe(session.overview());
    return scope.equals(shown.request().selection().scope())
        ? what + ": " + Times.duration(tree.time()) + " in all"
        : what + ": summing up…";
  }

  private List<String> notes() {
    List<String> notes = new ArrayList<>(tree.notes());
    Analyst.State state = session.analyst().state();
    if (state == Analyst.State.RUNNING) {
      notes.add("Waiting is added when the analysis is done.");
    } else if (state == Analyst.State.CANCELLED || state == Analyst.State.FAILED) {
      notes.add("Waiting is not shown, since the analysis did not finish; see the Analysis view.");
    }
    return notes;
  }

  /** The selected node, or null. */
  CallNode selected() {
    if (!reason().isEmpty()) {
      return null;
    } else if (shown.mode() == Mode.FLAME_GRAPH) {
      return flames.selected();
    }
    return table.selected() == null ? null : table.selected().node;
  }

  void openSource() {
    CallNode node = selected();
    if (node != null && node.step().procedure().kind() != Procedure.Kind.REST) {
      SourceOpener.open(getSite().getPage(), node.place());
    }
  }

  /** Marks the calls and samples of the selected function or line, or of a call's line. */
  void showOnTimeline() {
    CallNode node = selected();
    IEditorPart editor = SessionTracker.editor(getSite().getPage());
    if (node == null || !node.isInStacks() || editor == null) {
      return;
    }
    Procedure procedure = node.step().procedure();
    CodePlace place = node.place();
    CodeFilter code =
        node.step().isLine() || procedure.kind() == Procedure.Kind.MPI
            ? new CodeFilter(place.function(), place.source().file(), place.source().line())
            : new CodeFilter(procedure.name(), procedure.file(), 0);
    getSite().getPage().activate(editor);
    session.findCode(code);
  }

  boolean isUnfolded(Procedure procedure) {
    return unfolded.contains(procedure);
  }

  void toggleLines() {
    CallNode node = selected();
    if (node != null) {
      Procedure procedure = node.step().procedure();
      if (!unfolded.remove(procedure) && node.step().procedure().hasLines()) {
        unfolded.add(procedure);
        afterwards = table::expandSelected;
      }
      update();
    }
  }

  void showHotPath() {
    table.showHotPath();
  }

  void focusFilter() {
    panel.focusFilter();
  }

  void exportCsv() {
    CallTreeExport.csv(getSite(), session, shown.request());
  }

  void exportPicture(PictureFormat format) {
    int width = panel.panes.getSize().x;
    CallTreeExport.picture(getSite(), session, shown.request(), panel.filter(), format, width);
  }

  @Override
  public void setFocus() {
    panel.setFocus();
  }
}
