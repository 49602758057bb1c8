package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;

/**
 * Chooses the arrows of a picture: those with an end on a row in view. Too many to tell apart are
 * bundled by sender, receiver and time, and a real message stands for each bundle.
 */
final class Arrows {
  private static final int MOST_SINGLE = 1500;

  /** Messages read in search of the few that pass a filter, before sampling takes over. */
  private static final int MOST_FILTERED = 4_000_000;

  private static final int MOST_BUNDLED_SENDERS = 256;
  private static final int BUNDLE_SLOTS = 160;
  private static final int LEAST_BUNDLE_WIDTH = 120;

  /** Rows nearer to each other than this many pixels share their bundles. */
  private static final int BUNDLE_HEIGHT = 12;

  /** Consecutive messages looked at for a bundle; a stride would fall into step with a loop. */
  private static final int SAMPLE = 16;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final ArrowMatcher matcher;
  private final BitSet inView = new BitSet();
  private final List<Stroke> strokes = new ArrayList<>();
  private boolean bundled;

  private record Route(long period, int from, int to) {}

  Arrows(Query query, Viewport view, Look look, List<Band> bands) {
    this.query = query;
    this.view = view;
    this.look = look;
    matcher = new ArrowMatcher(view.rows().arrows(), query);
    List<Category> categories = query.overview().categories();
    if (IntStream.range(0, categories.size())
        .allMatch(i -> categories.get(i).shape() != Shape.ARROW || look.isHidden(i))) {
      return;
    }
    bands.forEach(band -> inView.set(band.timeline()));
    int[] senders =
        matcher.narrow(query.withSenders(inView)).stream()
            .filter(i -> view.rows().rowOf(i) >= 0)
            .toArray();
    if (!addEach(senders)) {
      strokes.clear();
      bundled = true;
      addBundles(senders);
    }
  }

  List<Stroke> strokes() {
    return strokes;
  }

  boolean areBundled() {
    return bundled;
  }

  /** Adds every arrow; false if they are too many. */
  private boolean addEach(int[] senders) {
    int looked = 0;
    int mostLooked = view.rows().arrows().isOn() ? MOST_FILTERED : 64 * MOST_SINGLE;
    for (int sender : senders) {
      Cursor cursor = query.cursor(sender, DrawableKind.ARROWS, view.range());
      while (cursor.next()) {
        if (isShown(sender, cursor)) {
          strokes.add(stroke(sender, cursor, 1));
        }
        if (strokes.size() > MOST_SINGLE || ++looked > mostLooked) {
          return false;
        }
      }
    }
    return true;
  }

  private void addBundles(int[] senders) {
    // An odd stride does not keep to one column of a grid of ranks.
    int stride = senders.length / MOST_BUNDLED_SENDERS | 1;
    int lanes = Math.max(1, Math.min(senders.length, view.height() / BUNDLE_HEIGHT));
    int periods = Math.max(2, Math.min(view.width() / LEAST_BUNDLE_WIDTH, BUNDLE_SLOTS / lanes));
    // Periods divide the whole run evenly, so that bundles stay put while the view is panned.
    TimeRange extent = query.overview().extent();
    long parts =
        Long.highestOneBit(Math.max(1, extent.length() / (view.range().length() / periods + 1)));
    long period = extent.length() / parts + 1;
    long origin = extent.from();
    Map<Route, Stroke> bundles = new LinkedHashMap<>();
    for (int i = 0; i < senders.length; i += stride) {
      int sender = senders[i];
      Cursor cursor = query.cursor(sender, DrawableKind.ARROWS, view.range());
      long number = Math.max(0, (view.range().from() - origin) / period);
      long first = cursor.startsBefore(origin + number * period);
      for (; number < parts && origin + number * period < view.range().to(); number++) {
        long next = cursor.startsBefore(origin + (number + 1) * period);
        long count = Math.min(SAMPLE, next - first);
        // Each sender is sampled at another point of the period, which spreads the bundles out.
        long at = first + (long) ((next - first - count) * (sender * 0.618 % 1));
        for (long end = at + count; at < end; at++) {
          cursor.moveTo(at);
          bundle(bundles, number, sender, cursor, (double) stride * (next - first) / count);
        }
        first = next;
      }
      Cursor lasting = query.cursor(sender, DrawableKind.ARROWS, view.range(), period);
      for (int n = 0; n < SAMPLE && lasting.next(); n++) {
        bundle(bundles, (lasting.start() - origin) / period, sender, lasting, stride);
      }
    }
    strokes.addAll(bundles.values());
  }

  private void bundle(
      Map<Route, Stroke> bundles, long period, int sender, Cursor at, double count) {
    if (isShown(sender, at)) {
      Stroke stroke = stroke(sender, at, count);
      bundles.merge(new Route(period, lane(stroke.y0()), lane(stroke.y1())), stroke, Stroke::plus);
    }
  }

  private int lane(double y) {
    return (int) ((y + view.scroll()) / BUNDLE_HEIGHT);
  }

  private boolean isShown(int sender, Cursor arrow) {
    return !look.isHidden(arrow.category())
        && (inView.get(sender) || inView.get(arrow.peer()))
        && view.rows().rowOf(arrow.peer()) >= 0
        && matcher.passes(sender, arrow);
  }

  private Stroke stroke(int sender, Cursor arrow, double messages) {
    return new Stroke(
        sender,
        arrow.position(),
        arrow.category(),
        arrow.isBackward(),
        view.x(arrow.sent()),
        view.band(sender).middle(),
        view.x(arrow.received()),
        view.band(arrow.peer()).middle(),
        messages);
  }
}
