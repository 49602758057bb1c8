package org.rankline.trace.service;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.Tally;
import org.rankline.trace.render.chart.ActivityChart;
import org.rankline.trace.service.legend.FunctionTimes;
import org.rankline.trace.service.view.Details;
import org.rankline.trace.service.view.FrameImage;
import org.rankline.trace.service.view.LookSettings;
import org.rankline.trace.service.view.Scope;
import org.rankline.trace.service.view.ViewSettings;

/** Requests for pictures of the timeline, and for what they show. */
public sealed interface TimelineRequest<A> extends Request<A> {
  /** All that a zoom needs, with {@code scale} pixels each way for one of the view's. */
  record DrawFrame(ViewSettings view, LookSettings look, int scale)
      implements TimelineRequest<FrameImage> {}

  /**
   * A PNG or SVG file of this overall size, with ruler, row names and key.
   *
   * @param fitRows whether all rows are squeezed in, whatever the view's row height
   */
  record DrawPicture(
      PictureFormat format,
      int width,
      int height,
      ViewSettings view,
      boolean fitRows,
      LookSettings look)
      implements TimelineRequest<byte[]> {}

  /** The kinds of picture file. */
  enum PictureFormat {
    PNG,
    SVG
  }

  /** The figures of the overview strip. */
  record SumActivity() implements TimelineRequest<ActivityChart> {}

  /**
   * The legend's figures.
   *
   * @param filter the legend's, which chooses among the functions before they are cut to the
   *     costliest
   * @param kept functions that pass whatever their name, such as those that the user has renamed
   */
  record SumLegend(Scope scope, String filter, Set<String> kept)
      implements TimelineRequest<LegendSums> {}

  /** A tally for every category, in their order, and the costliest functions. */
  record LegendSums(List<Tally> tallies, FunctionTimes functions) {}

  /** The topmost drawable, the samples or the counter at a pixel of the frame. */
  record DetailsAt(ViewSettings view, LookSettings look, int x, int y)
      implements TimelineRequest<Optional<Details>> {}

  /** A drawable in words, with its wait if the look has an analysis. */
  record DetailsOf(Drawable drawable, LookSettings look) implements TimelineRequest<Details> {}
}
