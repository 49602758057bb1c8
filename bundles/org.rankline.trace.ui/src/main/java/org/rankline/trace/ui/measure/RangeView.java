package org.rankline.trace.ui.measure;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Tally;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.ProfileRequest.Profile;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;

/** Measures the selected range or the visible window: its profile, and one category by rank. */
public final class RangeView extends ViewPart {
  private Label heading;
  private Table table;
  private Histogram histogram;
  private BackgroundRunner profiling;
  private TraceSession session;
  private Stretch stretch;
  private List<Tally> tallies = List.of();
  private int category = -1;

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 4).extendedMargins(0, 0, 4, 0).applyTo(parent);
    heading = new Label(parent, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).indent(8, 0).applyTo(heading);
    SashForm sash = new SashForm(parent, SWT.HORIZONTAL);
    GridDataFactory.fillDefaults().grab(true, true).applyTo(sash);
    table = new Table(sash, SWT.FULL_SELECTION | SWT.VIRTUAL);
    table.setHeaderVisible(true);
    Columns.add(table, "Name", SWT.LEFT, 14);
    Columns.add(table, "Count", SWT.RIGHT, 7);
    Columns.add(table, "Inclusive", SWT.RIGHT, 9);
    Columns.add(table, "Exclusive", SWT.RIGHT, 9);
    // GTK stretches the last column, which would push its figures away from the others.
    new TableColumn(table, SWT.NONE).setWidth(1);
    histogram = new Histogram(sash);
    sash.setWeights(1, 1);
    Access.name(table, () -> "Profile of the range");
    table.addListener(SWT.SetData, this::fill);
    table.addListener(SWT.Selection, event -> choose(table.getSelectionIndex()));
    profiling = BackgroundRunner.quick("Measuring the range", table);
    // A view behind another asks nothing, and catches up when it is shown.
    heading.addListener(SWT.Paint, event -> heading.getDisplay().asyncExec(this::update));
    SessionTracker.follow(getSite().getPage(), table, this::changed);
  }

  private void changed(TraceSession active, TraceSession.Change change) {
    session = active != null && active.isOpen() ? active : null;
    if (change == TraceSession.Change.TRACE) {
      profiling.cancel();
      stretch = null;
      category = -1;
      list(List.of());
      say(
          session == null
              ? "Open a trace to measure a range here (File > Open Trace)."
              : "Measuring…");
    } else if (change == TraceSession.Change.LOOK) {
      table.clearAll();
      histogram.redraw();
    }
    update();
  }

  private void update() {
    if (session == null
        || heading.isDisposed()
        || !heading.isVisible()
        || Stretch.of(session).equals(stretch)) {
      return;
    }
    stretch = Stretch.of(session);
    Scope scope = Scope.of(stretch.range());
    say(
        stretch.describe()
            + scope.caveat(session.overview()).map(caveat -> "\n" + caveat).orElse(""));
    profiling.ask(
        session,
        new Profile(scope),
        found ->
            list(
                found.stream()
                    .filter(tally -> tally.count() > 0)
                    .sorted(Comparator.comparingLong(Tally::exclusive).reversed())
                    .toList()));
  }

  private void say(String text) {
    heading.setText(text);
    heading.requestLayout();
  }

  private void list(List<Tally> found) {
    tallies = found;
    table.setItemCount(found.size());
    table.clearAll();
    if (found.isEmpty()) {
      histogram.clear();
      return;
    }
    int row =
        IntStream.range(0, found.size())
            .filter(i -> found.get(i).category() == category)
            .findFirst()
            .orElse(0);
    table.setSelection(row);
    histogram.show(session, stretch.range(), found.get(row).category());
  }

  private void choose(int row) {
    if (row >= 0 && row < tallies.size()) {
      category = tallies.get(row).category();
      histogram.show(session, stretch.range(), category);
    }
  }

  private void fill(Event event) {
    // GTK also asks for rows that are being removed, with the index -1.
    if (event.index < 0 || event.index >= tallies.size()) {
      return;
    }
    Tally tally = tallies.get(event.index);
    Shape shape = session.overview().categories().get(tally.category()).shape();
    String bound = session.overview().isUnderstated(stretch.range()) ? "≥ " : "";
    ((TableItem) event.item)
        .setText(
            new String[] {
              session.look().name(tally.category()),
              bound + String.format(Locale.ROOT, "%,d", tally.count()),
              shape == Shape.EVENT || shape == Shape.ARROW && session.trace().isShifted()
                  ? ""
                  : bound + Times.duration(tally.inclusive()),
              shape == Shape.STATE ? bound + Times.duration(tally.exclusive()) : ""
            });
  }

  @Override
  public void setFocus() {
    table.setFocus();
  }
}
