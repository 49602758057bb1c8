package org.rankline.trace.service.local;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.Drawable;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Subrow;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.painter.LoosePainter;
import org.rankline.trace.render.painter.Scene;
import org.rankline.trace.render.painter.Stroke;

/** Finds what a frame shows at a point. */
final class HitTester {
  private static final double ARROW_REACH = 2.5;
  private static final int MARK_REACH = 5;

  /** Zoomed out, a pixel holds more drawables than are worth reading to name one of them. */
  private static final int MOST_LOOKED_AT = 2000;

  private final Scene scene;
  private final Query query;
  private final Viewport view;
  private final Look look;
  private final double x;
  private final double y;

  /** What lies under the point. */
  sealed interface Hit {}

  /** A drawable, and about how many messages it stands for if it is a bundle. */
  record OnDrawable(Drawable drawable, long messages) implements Hit {}

  /** The sample at this position of a timeline's. */
  record OnSample(int timeline, int sample) implements Hit {}

  record OnSubrow(Subrow subrow) implements Hit {}

  private HitTester(Scene scene, double x, double y) {
    this.scene = scene;
    query = scene.query();
    view = scene.view();
    look = scene.look();
    this.x = x;
    this.y = y;
  }

  /**
   * What is topmost at this pixel of a scene with these arrows. In a subrow, which they only cross,
   * they do not count.
   */
  static Optional<Hit> at(Scene scene, List<Stroke> strokes, int x, int y) {
    HitTester tester = new HitTester(scene, x + 0.5, y + 0.5);
    return scene.view().subrows().stream()
        .filter(subrow -> subrow.top() <= y && y < subrow.bottom())
        .findFirst()
        .<Hit>map(OnSubrow::new)
        .or(() -> tester.arrow(strokes))
        .or(tester::inBand);
  }

  private Optional<Hit> arrow(List<Stroke> strokes) {
    return strokes.stream()
        .filter(stroke -> stroke.distance(x, y) <= ARROW_REACH)
        .min(Comparator.comparingDouble(stroke -> stroke.distance(x, y)))
        .map(
            stroke -> {
              Cursor cursor = query.cursor(stroke.timeline(), DrawableKind.ARROWS, view.range());
              cursor.moveTo(stroke.position());
              return new OnDrawable(cursor.drawable(), Math.round(stroke.messages()));
            });
  }

  private Optional<Hit> inBand() {
    return view.bands(y, Math.nextUp(y)).stream()
        .filter(band -> band.top() <= y && y < band.bottom())
        .findFirst()
        .flatMap(
            band ->
                on(mark(band))
                    .or(() -> sample(band))
                    .or(() -> on(state(band).or(() -> unfinished(band)))));
  }

  private static Optional<Hit> on(Optional<Drawable> found) {
    return found.map(drawable -> new OnDrawable(drawable, 1));
  }

  /** At the foot, a state narrower than a pixel comes first, or it could hardly be hit. */
  private Optional<Hit> sample(Band band) {
    OptionalInt sample = scene.sampleAt(band, (int) x, (int) y);
    return sample.isEmpty()
            || y >= band.last() - MARK_REACH && nearest(band, DrawableKind.STATES, 1.5).isPresent()
        ? Optional.empty()
        : Optional.of(new OnSample(band.timeline(), sample.getAsInt()));
  }

  private Optional<Drawable> mark(Band band) {
    if (y <= band.first() + MARK_REACH + 1) {
      return nearest(band, DrawableKind.EVENTS, MARK_REACH);
    }
    return y >= band.last() - MARK_REACH
        ? nearest(band, DrawableKind.LOOSE, MARK_REACH)
        : Optional.empty();
  }

  private Optional<Drawable> nearest(Band band, DrawableKind kind, double reach) {
    Cursor cursor = query.cursor(band.timeline(), kind, around(reach));
    long best = -1;
    double least = Double.MAX_VALUE;
    for (int n = 0; n < MOST_LOOKED_AT && cursor.next(); n++) {
      double distance = Math.max(view.x(cursor.start()) - x, x - view.x(cursor.end()));
      boolean narrow = view.x(cursor.end()) - view.x(cursor.start()) < 2;
      if (narrow && distance < least && !look.isHidden(cursor.category())) {
        least = distance;
        best = cursor.position();
      }
    }
    return drawable(cursor, best);
  }

  /** The innermost box under the point; or a state narrower than a pixel, at the foot or alone. */
  private Optional<Drawable> state(Band band) {
    int depths = query.depths(band.timeline());
    long time = view.time(x);
    long pixel = view.range().length() / view.width();
    Cursor cursor =
        query.cursor(band.timeline(), DrawableKind.STATES, new TimeRange(time, time + 1), pixel);
    long best = -1;
    while (cursor.next()) {
      if (!look.isHidden(cursor.category())
          && (best < 0 || band.roof(cursor.depth(), depths) <= y)) {
        best = cursor.position();
      }
    }
    Optional<Drawable> box = drawable(cursor, best);
    boolean atFoot = y >= band.last() - MARK_REACH;
    return box.isEmpty() || atFoot ? nearest(band, DrawableKind.STATES, 1.5).or(() -> box) : box;
  }

  private Optional<Drawable> unfinished(Band band) {
    List<Drawable.Loose> halves = new ArrayList<>();
    LoosePainter.sample(query, view, look, band.timeline(), halves);
    long time = view.time(x);
    return halves.stream()
        .filter(half -> half.kind() == Oddity.UNFINISHED_STATE && half.start() <= time)
        .filter(half -> time < query.overview().lastsUntil(band.timeline()))
        .map(Drawable.class::cast)
        .reduce((earlier, later) -> later);
  }

  private TimeRange around(double pixels) {
    return new TimeRange(view.time(x - pixels), view.time(x + pixels) + 1);
  }

  private static Optional<Drawable> drawable(Cursor cursor, long position) {
    if (position < 0) {
      return Optional.empty();
    }
    cursor.moveTo(position);
    return Optional.of(cursor.drawable());
  }
}
