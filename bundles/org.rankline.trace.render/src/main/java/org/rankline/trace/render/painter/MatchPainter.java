package org.rankline.trace.render.painter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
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

  private final Query query;
  private final Viewport view;
  private final Painter painter;
  private final SearchMatcher search;
  private final BitSet pinned = new BitSet();
  private int arrowSpacing;

  private MatchPainter(Query query, Viewport view, Look look, Painter painter) {
    this.query = query;
    this.view = view;
    this.painter = painter;
    search = new SearchMatcher(look.sought(), query.overview(), look);
  }

  static void paint(Query query, Viewport view, Look look, List<Band> bands, Painter painter) {
    if (!look.sought().equals(SearchCriteria.NONE)) {
      painter.veil(view.width(), view.height(), EDGE, VEIL);
      new MatchPainter(query, view, look, painter).paint(bands, look.sought());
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
