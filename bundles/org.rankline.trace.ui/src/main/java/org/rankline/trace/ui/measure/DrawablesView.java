package org.rankline.trace.ui.measure;

import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.ui.part.ViewPart;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.service.SearchRequest.CountDrawables;
import org.rankline.trace.service.SearchRequest.ListDrawables;
import org.rankline.trace.service.SearchRequest.LocateDrawable;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.ui.Access;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.SessionTracker;
import org.rankline.trace.ui.TraceSession;

/** Lists the drawables of the selected range or the visible window, and shares the selection. */
public final class DrawablesView extends ViewPart {
  private static final int PAGE = 600;

  private Label heading;
  private LongTable table;
  private BackgroundRunner counting;
  private BackgroundRunner paging;
  private BackgroundRunner locating;
  private TraceSession session;
  private Subject subject;

  /** What the table lists; null while it is being counted. */
  private Scope listed;

  private List<Drawable> page = List.of();
  private long pageStart;
  private long askedStart = -1;

  /** The row that the user chose before its page had come, or -1. */
  private long awaited = -1;

  private Details marked;

  /** The window that a chosen row moved the timeline to. It does not replace the list. */
  private TimeRange ownWindow;

  private boolean revealing;

  private record Subject(Stretch stretch, BitSet timelines) {}

  @Override
  public void createPartControl(Composite parent) {
    GridLayoutFactory.fillDefaults().spacing(0, 4).extendedMargins(0, 0, 4, 0).applyTo(parent);
    heading = new Label(parent, SWT.WRAP);
    GridDataFactory.fillDefaults().grab(true, false).indent(8, 0).applyTo(heading);
    table = new LongTable(parent, this::cells, this::choose);
    Table control = table.control();
    Access.name(control, () -> "Drawables");
    Columns.add(control, "Name", SWT.LEFT, 22);
    Columns.add(control, "Timeline", SWT.LEFT, 15);
    Columns.add(control, "Start", SWT.RIGHT, 15);
    Columns.add(control, "End", SWT.RIGHT, 15);
    Columns.add(control, "Duration", SWT.RIGHT, 10);
    Columns.add(control, "Details", SWT.LEFT, 40);
    counting = BackgroundRunner.quick("Counting drawables", control);
    paging = BackgroundRunner.quick("Listing drawables", control);
    locating = BackgroundRunner.quick("Finding the selection", control);
    // A view behind another asks nothing, and catches up when it is shown.
    heading.addListener(SWT.Paint, event -> heading.getDisplay().asyncExec(this::update));
    SessionTracker.follow(getSite().getPage(), control, this::changed);
  }

  private void changed(TraceSession active, TraceSession.Change change) {
    session = active != null && active.isOpen() ? active : null;
    if (change == TraceSession.Change.TRACE) {
      counting.cancel();
      subject = null;
      ownWindow = null;
      adopt(null, 0);
      say(
          session == null
              ? "Open a trace to list its drawables here (File > Open Trace)."
              : "Counting…");
    } else if (change == TraceSession.Change.LOOK) {
      table.refresh();
    }
    update();
  }

  private void update() {
    if (session == null || revealing || heading.isDisposed() || !heading.isVisible()) {
      return;
    }
    Stretch stretch = Stretch.of(session);
    if (!stretch.selected() && stretch.range().equals(ownWindow) && !subject.stretch.selected()) {
      stretch = subject.stretch;
    } else {
      ownWindow = null;
    }
    Subject wanted = new Subject(stretch, session.selectedTimelines());
    if (!wanted.equals(subject)) {
      subject = wanted;
      Scope scope = new Scope(wanted.stretch.range(), wanted.timelines);
      counting.ask(
          session,
          new CountDrawables(scope),
          found -> {
            say(
                String.format(
                    Locale.ROOT,
                    "%s  ·  %,d %s%s",
                    wanted.stretch.describe(),
                    found,
                    found == 1 ? "drawable" : "drawables",
                    wanted.timelines.isEmpty() ? "" : " in the selected rows"));
            adopt(scope, found);
            mark();
          });
    } else if (marked != session.selected()) {
      mark();
    }
  }

  private void say(String text) {
    heading.setText(text);
    heading.requestLayout();
  }

  private void adopt(Scope scope, long count) {
    paging.cancel();
    locating.cancel();
    listed = scope;
    page = List.of();
    askedStart = -1;
    awaited = -1;
    table.reset(count);
  }

  /** Selects the row of the timeline's selection. */
  private void mark() {
    marked = session.selected();
    locating.cancel();
    if (marked == null || listed == null) {
      table.select(-1);
    } else {
      locating.ask(session, new LocateDrawable(listed, marked.drawable()), table::select);
    }
  }

  /** The drawable of a row; null if its page has yet to come. */
  private Drawable drawable(long row) {
    if (row >= pageStart && row < pageStart + page.size()) {
      return page.get((int) (row - pageStart));
    }
    if (askedStart < 0 || row < askedStart || row >= askedStart + PAGE) {

      long first = Math.max(0, row - PAGE / 2);
      askedStart = first;
      paging.ask(session, new ListDrawables(listed, first, PAGE), found -> arrive(first, found));
    }
    return null;
  }

  private void arrive(long first, List<Drawable> found) {
    page = found;
    pageStart = first;
    askedStart = askedStart == first ? -1 : askedStart;
    table.refresh();
    if (awaited >= first && awaited < first + found.size()) {
      choose(awaited);
    }
  }

  private void choose(long row) {
    Drawable drawable = drawable(row);
    awaited = drawable == null ? row : -1;
    if (drawable != null) {
      locating.cancel();
      marked =
          Details.of(drawable, session.overview(), session.look(), session.trace().isShifted());
      revealing = true;
      try {
        session.reveal(marked);
      } finally {
        revealing = false;
      }
      ownWindow = session.view().range();
    }
  }

  private String[] cells(long row) {
    Drawable drawable = drawable(row);
    if (drawable == null) {
      return null;
    }
    Details details =
        Details.of(drawable, session.overview(), session.look(), session.trace().isShifted());
    boolean instant = drawable instanceof Drawable.Event || drawable instanceof Drawable.Loose;
    return new String[] {
      details.title(),
      session.overview().label(drawable.timeline()),
      Times.instant(drawable.start()),
      instant ? "" : Times.instant(drawable.end()),
      details.facts().getOrDefault("Duration", ""),
      Stream.of("Problem", "To", "Tag", "Size", "Info", Details.SOURCE)
          .filter(details.facts()::containsKey)
          .map(fact -> fact + ": " + details.facts().get(fact).replaceAll("\\s+", " "))
          .collect(Collectors.joining("   "))
    };
  }

  @Override
  public void setFocus() {
    table.control().setFocus();
  }
}
