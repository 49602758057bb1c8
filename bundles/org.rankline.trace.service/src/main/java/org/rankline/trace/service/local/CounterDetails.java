package org.rankline.trace.service.local;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.rankline.trace.model.CounterPixels;
import org.rankline.trace.model.CounterTrack;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.model.Times;
import org.rankline.trace.render.CounterScale;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.painter.Scene;
import org.rankline.trace.service.view.Details;

/** Puts a column of a counter's chart into words. */
final class CounterDetails {
  private CounterDetails() {}

  /** Empty before the counter's first value and after its last. */
  static Optional<Details> at(Scene scene, Subrow subrow, int x) {
    long from = scene.view().time(x);
    TimeRange column = new TimeRange(from, Math.max(from + 1, scene.view().time(x + 1)));
    CounterPixels pixel = scene.query().counter(subrow.counter()).pixels(column, 1);
    if (Double.isNaN(pixel.mean()[0])) {
      return Optional.empty();
    }
    CounterTrack track = scene.query().overview().counters().get(subrow.counter());
    String unit = track.counter().unit();
    boolean varies = pixel.min()[0] < pixel.max()[0];
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put(varies ? "Mean" : "Value", CounterScale.text(pixel.mean()[0], unit));
    if (varies) {
      facts.put("In this pixel", between(pixel.min()[0], pixel.max()[0], unit));
    }
    facts.put("Time", Times.instant(from));
    facts.put("Rank", Integer.toString(track.process()));
    facts.put("Whole run", between(track.min(), track.max(), unit));
    return Optional.of(
        new Details(
            new Drawable.Span(subrow.timeline(), from, column.to(), Drawable.Span.IN_COUNTER),
            track.counter().name(),
            scene.look().theme().accent(),
            Collections.unmodifiableMap(facts),
            List.of()));
  }

  private static String between(double least, double most, String unit) {
    return CounterScale.text(least, unit) + " to " + CounterScale.text(most, unit);
  }
}
