package org.rankline.trace.ui.analysis;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.analysis.hangs.Hang;
import org.rankline.trace.analysis.report.HangTable;
import org.rankline.trace.analysis.report.ResultTable;
import org.rankline.trace.analysis.waits.Place;
import org.rankline.trace.model.Timeline;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.Theme;
import org.rankline.trace.render.hang.WaitGraph;
import org.rankline.trace.service.TimelineRequest.DetailsOf;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.ChartArea;
import org.rankline.trace.ui.TraceSession;

/**
 * Who waits for whom in a run that is stuck, and where. A group leads to its ranks in the timeline,
 * and to its source.
 */
final class HangPage implements Page {
  static final String TITLE = "Who Waits for Whom";

  /** Below this, a chart's area shows a hint instead. */
  private static final int LEAST_HEIGHT = 90;

  private static final int ROW_MARGIN = 20;
  private static final int NARROW = 760;

  private final SashForm sash;
  private final StackTree stacks;
  private final ScrolledComposite scroller;
  private final Canvas canvas;
  private final BackgroundRunner going;
  private Subject subject;
  private List<Hang.Group> groups = List.of();
  private WaitGraph graph;
  private int chosen = -1;

  HangPage(Composite parent) {
    sash = AnalysisView.turningSash(parent, NARROW);
    scroller = new ScrolledComposite(sash, SWT.V_SCROLL);
    canvas =
        ChartArea.create(
            scroller,
            () -> chosen < 0 ? TITLE : TITLE + ". " + groups.get(chosen).describe(),
            () -> graph != null,
            this::draw);
    scroller.setContent(canvas);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    canvas.addListener(SWT.MouseMove, this::hover);
    canvas.addListener(SWT.MouseDown, event -> choose(event.button == 1 ? groupAt(event) : -1));
    canvas.addListener(SWT.KeyDown, this::press);
    canvas.addListener(
        SWT.MouseDoubleClick, event -> open(event.button == 1 ? groupAt(event) : -1));
    stacks = new StackTree(sash);
    sash.setWeights(11, 9);
    going = BackgroundRunner.quick("Going to stuck ranks", canvas);
  }

  @Override
  public Control control() {
    return sash;
  }

  @Override
  public void clear() {
    going.cancel();
    subject = null;
    groups = List.of();
    graph = null;
    chosen = -1;
    stacks.clear();
    canvas.redraw();
  }

  @Override
  public void show(Subject shown) {
    clear();
    Hang hang = shown.analysis().stuck().orElseThrow();
    subject = shown;
    groups = hang.groups();
    graph = new WaitGraph(hang);
    scroller.setMinHeight(Math.max(LEAST_HEIGHT, graph.height()));
    stacks.show(shown, hang.stacks());
    sash.setMaximizedControl(hang.stacks().isEmpty() ? scroller : null);
  }

  private void draw(Surface surface, Theme theme) {
    graph.draw(surface, theme, canvas.getSize().x, chosen);
  }

  private int groupAt(Event event) {
    return graph == null ? -1 : graph.groupAt(event.y);
  }

  private void hover(Event event) {
    int group = groupAt(event);
    canvas.setCursor(group < 0 ? null : canvas.getDisplay().getSystemCursor(SWT.CURSOR_HAND));
    canvas.setToolTipText(group < 0 ? null : groups.get(group).describe().replace("&", "&&"));
  }

  private void press(Event event) {
    switch (event.keyCode) {
      case SWT.ARROW_UP -> choose(Math.max(0, chosen - 1));
      case SWT.ARROW_DOWN -> choose(chosen + 1);
      case SWT.HOME -> choose(0);
      case SWT.END -> choose(groups.size() - 1);
      case SWT.CR, SWT.KEYPAD_CR, SWT.SPACE -> choose(Math.max(0, chosen));
      default -> {}
    }
  }

  private void open(int index) {
    if (index >= 0) {
      subject.opening(groups.get(index).code()).run();
    }
  }

  private void choose(int index) {
    if (index < 0 || index >= groups.size()) {
      return;
    }
    chosen = index;
    canvas.redraw();
    int middle = graph.middle(index);
    int least = middle + ROW_MARGIN - scroller.getClientArea().height;
    int top = Math.min(middle - ROW_MARGIN, Math.max(least, scroller.getOrigin().y));
    scroller.setOrigin(new Point(0, top));
    goTo(subject, groups.get(index));
  }

  private void goTo(Subject shown, Hang.Group group) {
    TraceSession session = shown.session();
    List<Timeline> all = session.overview().timelines();
    BitSet timelines = new BitSet();
    IntStream.range(0, all.size())
        .filter(timeline -> group.ranks().contains(all.get(timeline).process()))
        .forEach(timelines::set);
    Place place = group.place();
    LookSettings look = session.lookSettings();
    going.ask(
        session,
        (trace, progress) ->
            place == null ? null : trace.ask(new DetailsOf(place.victim(), look), progress),
        victim -> {
          if (victim == null) {
            session.revealTimeline(timelines.nextSetBit(0));
          } else {
            shown.analyst().spotlight().show(place, victim);
          }
          session.selectTimelines(timelines);
        });
  }

  @Override
  public BackgroundRunner.Task<ResultTable> export(Subject of) {
    Optional<Hang> stuck = of.analysis().stuck();
    return progress -> HangTable.of(stuck);
  }

  @Override
  public void setFocus() {
    canvas.setFocus();
  }
}
