package org.rankline.trace.ui.measure;

import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.chart.RankAmounts;
import org.rankline.trace.render.chart.RankChart;
import org.rankline.trace.service.ProfileRequest.CategoryByRank;
import org.rankline.trace.ui.BackgroundRunner;
import org.rankline.trace.ui.BarCanvas;
import org.rankline.trace.ui.TraceSession;

/** Shows one category by rank. */
final class Histogram {
  private final BarCanvas canvas;
  private final BackgroundRunner runner;

  Histogram(Composite parent) {
    canvas = new BarCanvas(parent, "Category by rank");
    runner = BackgroundRunner.quick("Measuring each rank", canvas.control());
  }

  void show(TraceSession session, TimeRange range, int category) {
    boolean atLeast = session.isOpen() && session.overview().isUnderstated(range);
    runner.ask(
        session,
        new CategoryByRank(range, category),
        amounts ->
            canvas.show(session, size -> chart(amounts, session.look(), category, atLeast, size)));
  }

  private static RankChart chart(
      RankAmounts amounts, Look look, int category, boolean atLeast, Point size) {
    String title =
        look.name(category)
            + (amounts.counts() ? ": count" : ": inclusive time")
            + " by rank"
            + (atLeast ? ", at least" : "");
    return new RankChart(amounts, title, look.color(category), size.x, size.y);
  }

  void clear() {
    runner.cancel();
    canvas.clear();
  }

  void redraw() {
    canvas.control().redraw();
  }
}
