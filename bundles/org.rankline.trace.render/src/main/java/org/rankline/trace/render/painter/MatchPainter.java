package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.query.Query;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;
import org.rankline.trace.render.Band;
import org.rankline.trace.render.Look;
import org.rankline.trace.render.Viewport;
import org.rankline.trace.render.filter.SearchCriteria;

/**
 * Marks the matches of the look's search. A frame looks at a bounded number of records: where a
 * table has more in view than its share, at those wide enough to frame and at an even sample.
 */
final class MatchPainter {
  static final int MARK = 0xffe600;
  private static final int EDGE = 0x101010;

  /** Dims the picture, whose own colours may be as bright as a mark. Labels stay readable. */
  private static final int VEIL = 112;

  private static final int RECORDS = 60_000;

  /** Info text has to be decoded. */
  private static final int RECORDS_WITH_INFO = 12_000;

  private static final int ARROWS = 400;
  private static final int LEAST_FRAMED = 8;
  private static final int PIN = 5;
  private static final int DEEPEST_BAR = 10;

  private final Query query;
  private final Viewport view;
  private final Look look;
  private final Painter painter;
  private final SearchMatcher search;
  private final BitSet pinned = new BitSet();
  private int arrowSpacing;

  private MatchPainter(Scene scene, Painter painter) {
    query = scene.query();
    view = scene.view();
    look = scene.look();
    this.painter = painter;
    search = new SearchMatcher(look.sought(), query.overview(), look, scene.stacks());
  }

  static void paint(Scene scene, List<Band> bands, Painter painter) {
    Look look = scene.look();
    if (!look.sought().equals(SearchCriteria.NONE)) {
      painter.veil(scene.view().width(), scene.view().height(), EDGE, VEIL);
      new MatchPainter(scene, painter).paint(bands, look.sought());
    }
  }

  private void paint(List<Band> all, SearchCriteria criteria) {
    List<Band> bands = new ArrayList<>();
    for (Band band : all) {
      boolean ownLine = bands.isEmpty() || band.first() != bands.get(bands.size() - 1).first();
      if (ownLine && search.covers(band.timeline())) {
        bands.add(band);
      }
    }
    if (search.coversSamples()) {
      bands.forEach(band -> markSamples(band, bands.size()));
    }
    List<DrawableKind> kinds = Stream.of(DrawableKind.values()).filter(search::covers).toList();
    int records = criteria.info().isEmpty() ? RECORDS : RECORDS_WITH_INFO;
    int share = Math.max(1, records / Math.max(1, bands.size() * kinds.size()));
    arrowSpacing = Math.max(1, view.width() * bands.size() / ARROWS);
    for (DrawableKind kind : kinds) {
      for (Band band : bands) {
        pinned.clear();
        paint(band, kind, share, criteria.shortest());
      }
    }
  }

  /** A bar hangs from the top of the band, and is deeper the more of a column's time matches. */
  private void markSamples(Band band, int bands) {
    SampleWalk walk = new SampleWalk(query.samples(band.timeline()), view, bands);
    SampleCells cells = new SampleCells(view, 1);
    float[] shares = new float[view.width()];
    cells.fill(
        walk,
        context -> search.matchesSample(context) ? 0 : -1,
        () -> Arrays.fill(shares, cells.left(), cells.right(), cells.share(0)));
    if (IntStream.range(0, shares.length).noneMatch(x -> shares[x] > 0)) {
      return;
    }
    float[] cover = new Calls(query, view, look, band.timeline()).cover();
    int height = band.last() - band.first();
    int deepest = height < LEAST_FRAMED ? height : Math.min(DEEPEST_BAR, height / 3);
    IntUnaryOperator depth =
        x ->
            shares[x] == 0 || cover[x] >= 1
                ? 0
                : Math.max(Math.min(2, height), Math.round(shares[x] * deepest));
    for (int x = 0, end; x < shares.length; x = end) {
      end = x + 1;
      while (end < shares.length && depth.applyAsInt(end) == depth.applyAsInt(x)) {
        end++;
      }
      painter.fill(x, band.first(), end - x, depth.applyAsInt(x), MARK);
    }
  }

  private void paint(Band band, DrawableKind kind, int share, long shortest) {
    TimeRange range = view.range();
    Cursor sample = query.cursor(band.timeline(), kind, range);
    long first = sample.startsBefore(range.from());
    long count = sample.startsBefore(range.to()) - first;
    long wide = count <= share ? 0 : range.length() / view.width() * LEAST_FRAMED + 1;
    // The index finds long records without reading the others.
    Cursor cursor = query.cursor(band.timeline(), kind, range, shortest > 0 ? shortest : wide);
    int seen = 0;
    for (; seen <= 2 * share && cursor.next(); seen++) {
      mark(band, kind, cursor);
    }
    if (count > share && (shortest == 0 || seen > 2 * share)) {
      // Uneven steps, which cannot fall in with the period of a loop.
      Random steps = new Random(band.timeline());
      for (int i = 0; i < share; i++) {
        sample.moveTo(first + (long) ((i + steps.nextDouble()) * count / share));
        mark(band, kind, sample);
      }
    }
  }

  private void mark(Band band, DrawableKind kind, Cursor at) {
    if (!search.matches(at)) {
      return;
    }
    int left = view.column(at.start());
    int width = view.column(at.end()) - left;
    Band target = kind == DrawableKind.ARROWS ? view.band(at.peer()) : null;
    if (target != null) {
      if (claim(Math.max(0, left) / arrowSpacing)) {
        double from = view.x(at.sent());
        double to = view.x(at.received());
        boolean steep = Math.abs(target.middle() - band.middle()) > Math.abs(to - from);
        for (double aside : new double[] {-1.5, 1.5, -0.5, 0.5}) {
          double dx = steep ? aside : 0;
          double dy = steep ? 0 : aside;
          int color = Math.abs(aside) > 1 ? EDGE : MARK;
          painter.line(from + dx, band.middle() + dy, to + dx, target.middle() + dy, color, 256);
        }
      }
    } else if (band.last() - band.first() < LEAST_FRAMED) {
      painter.fill(left, band.first(), Math.max(2, width), band.last() - band.first(), MARK);
    } else if (kind == DrawableKind.STATES && width >= LEAST_FRAMED) {
      int top = band.roof(at.depth(), query.depths(band.timeline()));
      int height = band.last() - top;
      outline(left - 1, top - 1, width + 2, height + 2, 1, EDGE);
      outline(left, top, width, height, 2, MARK);
    } else if (claim(Math.max(0, left) / PIN)) {
      int x = left + width / 2 - PIN / 2;
      int height = Math.min(14, (band.last() - band.first()) / 2 + 2);
      painter.fill(x, band.last() - height, PIN, height, EDGE);
      painter.fill(x + 1, band.last() - height + 1, PIN - 2, height - 2, MARK);
    }
  }

  private boolean claim(int place) {
    boolean free = !pinned.get(place);
    pinned.set(place);
    return free;
  }

  private void outline(int x, int y, int width, int height, int thick, int color) {
    painter.fill(x, y, width, thick, color);
    painter.fill(x, y + height - thick, width, thick, color);
    painter.fill(x, y, thick, height, color);
    painter.fill(x + width - thick, y, thick, height, color);
  }
}
