package org.rankline.trace.ui.measure;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.rankline.trace.Shape;
import org.rankline.trace.TimeRange;
import org.rankline.trace.Timeline;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Surface;
import org.rankline.trace.render.measure.RankAmounts;
import org.rankline.trace.render.measure.RankChart;
import org.rankline.trace.ui.Inquiry;
import org.rankline.trace.ui.TraceSession;
import org.rankline.trace.ui.timeline.GcSurface;

/** Shows one category by rank. A click on a bar selects its rank in the timeline. */
final class Histogram {
  private final Canvas canvas;
  private final Inquiry inquiry;
  private TraceSession session;
  private RankAmounts amounts;
  private int category;

  Histogram(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    inquiry = new Inquiry("Measuring each rank", canvas);
    canvas.addListener(SWT.Paint, event -> paint(event.gc));
    canvas.addListener(
        SWT.MouseMove,
        event -> canvas.setToolTipText(amounts == null ? null : chart().describe(event.x)));
    canvas.addListener(SWT.MouseDown, this::click);
  }

  void show(TraceSession shown, TimeRange range, int chosen) {
    inquiry.ask(
        shown,
        (query, progress) -> new RankAmounts(query, range, chosen, progress),
        found -> {
          session = shown;
          amounts = found;
          category = chosen;
          redraw();
        });
  }

  void clear() {
    inquiry.forget();
    session = null;
    amounts = null;
    redraw();
  }

  void redraw() {
    canvas.redraw();
  }

  private RankChart chart() {
    return new RankChart(amounts, canvas.getSize().x, canvas.getSize().y);
  }

  private void paint(GC gc) {
    if (amounts != null) {
      Look look = session.look();
      Surface surface = new GcSurface(gc);
      surface.fill(0, 0, canvas.getSize().x, canvas.getSize().y, look.theme().background());
      boolean event = look.categories().get(category).shape() == Shape.EVENT;
      String title = look.name(category) + (event ? ": count" : ": inclusive time") + " by rank";
      chart().draw(surface, title, look.color(category), look.theme());
    }
  }

  private void click(Event event) {
    if (amounts == null || event.button != 1) {
      return;
    }
    int rank = amounts.rank(chart().indexAt(event.x));
    List<Timeline> all = session.overview().timelines();
    BitSet timelines = new BitSet();
    IntStream.range(0, all.size())
        .filter(i -> all.get(i).process() == rank)
        .forEach(timelines::set);
    session.selectTimelines(timelines);
    session.changeView(
        view -> {
          Band band = view.band(timelines.nextSetBit(0));
          boolean inSight = band == null || band.top() >= 0 && band.bottom() <= view.height();
          return inSight
              ? view
              : view.scrollTo(view.scroll() + band.middle() - view.height() / 2.0);
        });
  }
}
