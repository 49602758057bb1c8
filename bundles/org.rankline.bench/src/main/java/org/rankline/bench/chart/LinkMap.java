package org.rankline.bench.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.Scan.Link;
import org.rankline.bench.scan.ScanText;

/**
 * Hosts against hosts, darker where slower. A slow link has a ring and a slow node has arrowheads,
 * which keep their size when cells shrink to a pixel.
 */
public final class LinkMap implements Picture {
  private static final int GAP = 6;
  private static final int MARK = 7;
  private static final int OPAQUE = 255;
  private static final int SMALLEST_FRAMED_CELL = 8;
  private static final int LARGEST_CELL = 72;
  private static final int ABSENT = 0xB4B4B4;
  private static final String TYPICAL = "typical speed";

  /** From no speed to the typical one. Lightness rises all the way, so grey shows it too. */
  private static final int[] RAMP = {0x4A0C2B, 0xB3282D, 0xEE7B3A, 0xFBCB7B, 0xFFF6DA};

  /** The hosts of a row and a column. */
  public record Cell(int row, int column) {}

  /** Where the matrix of so many hosts lies. */
  public record Area(int x, int y, int side, int hosts) {
    int host(int pixel) {
      return pixel * hosts / side;
    }

    int edge(int host) {
      return (host * side + hosts - 1) / hosts;
    }

    int centre(int host) {
      return (2 * host + 1) * side / (2 * hosts);
    }
  }

  /** The room that a name takes along its axis. */
  private record Span(int from, int to) {}

  private final Scan scan;
  private final Outliers outliers;
  private final Link[][] links;
  private final float[][] shares;
  private volatile int[] pixels = {};

  /** The map of a scan, with these outliers marked. */
  public LinkMap(Scan scan, Outliers outliers) {
    this.scan = scan;
    this.outliers = outliers;
    links = new Link[hosts()][hosts()];
    shares = new float[hosts()][hosts()];
    for (Link link : scan.links()) {
      links[link.a()][link.b()] = link;
      links[link.b()][link.a()] = link;
      shares[link.a()][link.b()] = (float) (outliers.typical() / link.time());
      shares[link.b()][link.a()] = shares[link.a()][link.b()];
    }
  }

  /** The number of rows, and of columns. */
  public int hosts() {
    return scan.hosts().size();
  }

  /** Where {@link #draw} puts the matrix. */
  public Area area(Pen pen, int width, int height) {
    int widest = scan.hosts().stream().mapToInt(pen::width).max().orElse(0);
    int left = Math.min(widest, width / 4) + 2 * GAP + MARK;
    int top = pen.lineHeight() + MARK + 2;
    int legend = pen.width(TYPICAL) + 2 * MARK + 5 * GAP;
    int side = Math.min(width - left - legend, height - top - GAP);
    return new Area(left, top, Math.max(0, Math.min(side, LARGEST_CELL * hosts())), hosts());
  }

  /** The cell at a point. A ring answers for its link, whose cell may be too small to hit. */
  public Optional<Cell> cellAt(Area area, int pointX, int pointY) {
    int x = pointX - area.x();
    int y = pointY - area.y();
    if (x < 0 || y < 0 || x >= area.side() || y >= area.side()) {
      return Optional.empty();
    }
    return ringed()
        .filter(
            cell -> Math.hypot(area.centre(cell.column()) - x, area.centre(cell.row()) - y) <= MARK)
        .findFirst()
        .or(() -> Optional.of(new Cell(area.host(y), area.host(x))));
  }

  /** A cell's hosts and, on a second line, its figures. */
  public String describe(Cell cell) {
    Link link = links[cell.row()][cell.column()];
    if (link != null) {
      return scan.name(link)
          + (outliers.isSlow(link) ? ": slow\n" : outliers.isDoubtful(link) ? ": doubtful\n" : "\n")
          + ScanText.figures(scan, outliers, link.time());
    }
    String row = scan.hosts().get(cell.row());
    return cell.row() == cell.column()
        ? row
        : row + " <-> " + scan.hosts().get(cell.column()) + "\nnot measured";
  }

  @Override
  public void draw(Pen pen, Palette colours, int width, int height) {
    pen.fill(colours.background(), OPAQUE, Pen.box(0, 0, width, height));
    Area area = area(pen, width, height);
    if (area.side() == 0) {
      return;
    }
    cells(pen, area);
    pen.line(
        colours.text(), 1, Pen.box(area.x() - 1, area.y() - 1, area.side() + 1, area.side() + 1));
    names(pen, colours.text(), area);
    legend(pen, colours.text(), area, height);
    for (Outliers.Node node : outliers.nodes()) {
      int x = area.x() + area.centre(node.host());
      int y = area.y() - 1;
      arrowhead(pen, colours.text(), area.x() - 1, area.y() + area.centre(node.host()));
      pen.fill(colours.text(), OPAQUE, x, y, x - 5, y - MARK, x + 5, y - MARK);
    }
    ringed()
        .forEach(
            cell ->
                ring(
                    pen,
                    area.x() + area.centre(cell.column()),
                    area.y() + area.centre(cell.row())));
  }

  /** Frames a cell of a map that has been drawn. */
  public void drawCursor(Pen pen, Area area, Cell cell) {
    int size = Math.max(area.side() / hosts(), MARK);
    int[] box =
        Pen.box(
            area.x() + area.centre(cell.column()) - size / 2,
            area.y() + area.centre(cell.row()) - size / 2,
            size,
            size);
    pen.line(0xFFFFFF, 4, box);
    pen.line(0, 2, box);
  }

  /** More rings would be a blot that hides the pattern of the colours. */
  private Stream<Cell> ringed() {
    if (outliers.links().size() > ScanText.LISTED_LINKS) {
      return Stream.empty();
    }
    return outliers.links().stream()
        .flatMap(link -> Stream.of(new Cell(link.a(), link.b()), new Cell(link.b(), link.a())));
  }

  private void cells(Pen pen, Area area) {
    if (area.side() < SMALLEST_FRAMED_CELL * hosts()) {
      pen.raster(area.x(), area.y(), area.side(), raster(area));
      return;
    }
    pen.fill(ABSENT, OPAQUE, Pen.box(area.x(), area.y(), area.side(), area.side()));
    for (int row = 0; row < hosts(); row++) {
      for (int column = 0; column < hosts(); column++) {
        if (links[row][column] != null) {
          int x = area.edge(column) + 1;
          int y = area.edge(row) + 1;
          pen.fill(
              shade(shares[row][column]),
              OPAQUE,
              Pen.box(
                  area.x() + x, area.y() + y, area.edge(column + 1) - x, area.edge(row + 1) - y));
        }
      }
    }
  }

  /** Where links share a pixel, it shows the slowest. */
  private int[] raster(Area area) {
    int side = area.side();
    int[] known = pixels;
    if (known.length != side * side) {
      known = new int[side * side];
      Arrays.setAll(known, at -> pixel(area, at % side, at / side));
      pixels = known;
    }
    return known;
  }

  private int pixel(Area area, int x, int y) {
    double least = Double.POSITIVE_INFINITY;
    for (int row = area.host(y); row < Math.max(area.host(y) + 1, area.host(y + 1)); row++) {
      for (int at = area.host(x); at < Math.max(area.host(x) + 1, area.host(x + 1)); at++) {
        least = links[row][at] == null ? least : Math.min(least, shares[row][at]);
      }
    }
    return Double.isInfinite(least) ? ABSENT : shade(least);
  }

  private static int shade(double share) {
    double place = Math.min(1, share) * (RAMP.length - 1);
    int below = Math.min((int) place, RAMP.length - 2);
    int rgb = 0;
    for (int shift = 0; shift < 24; shift += 8) {
      int from = RAMP[below] >> shift & 0xFF;
      int to = RAMP[below + 1] >> shift & 0xFF;
      rgb |= (int) Math.round(from + (to - from) * (place - below)) << shift;
    }
    return rgb;
  }

  /** As many names as fit, those of outliers first. */
  private void names(Pen pen, int ink, Area area) {
    List<Integer> order = new ArrayList<>();
    outliers.nodes().forEach(node -> order.add(node.host()));
    ringed().forEach(cell -> order.add(cell.row()));
    IntStream.range(0, hosts()).forEach(order::add);
    List<Span> rows = new ArrayList<>();
    List<Span> columns = new ArrayList<>();
    int line = pen.lineHeight();
    for (int host : order.stream().distinct().toList()) {
      String name = scan.hosts().get(host);
      int width = pen.width(name);
      int x = area.x() + area.centre(host);
      int y = area.y() + area.centre(host);
      if (take(rows, y - line / 2, line)) {
        pen.text(name, area.x() - MARK - 3 - width, y - line / 2, ink);
        pen.line(ink, 1, area.x() - 4, y, area.x() - 1, y);
      }
      if (take(columns, x - width / 2, width + GAP)) {
        pen.text(name, x - width / 2, 0, ink);
        pen.line(ink, 1, x, area.y() - 4, x, area.y() - 1);
      }
    }
  }

  private static boolean take(List<Span> taken, int from, int length) {
    return taken.stream().noneMatch(span -> from < span.to() && span.from() < from + length)
        && taken.add(new Span(from, from + length));
  }

  /** A low picture names only the ends of the ramp, and a lower one nothing else. */
  private static void legend(Pen pen, int ink, Area area, int height) {
    int line = pen.lineHeight();
    int x = area.x() + area.side() + 3 * GAP;
    int text = x + 2 * MARK + GAP;
    int last = RAMP.length - 1;
    int y = area.y();
    int stride = y + (RAMP.length + 3) * line + GAP <= height ? 1 : last;
    for (int step = last; step >= 0; step -= stride) {
      pen.fill(RAMP[step], OPAQUE, Pen.box(x, y, 2 * MARK, line));
      pen.text(step == last ? TYPICAL : 100 * step / last + "%", text, y, ink);
      y += line;
    }
    y += GAP;
    if (y + 3 * line > height) {
      return;
    }
    pen.fill(ABSENT, OPAQUE, Pen.box(x, y + 2, 2 * MARK, line - 4));
    pen.text("not measured", text, y, ink);
    pen.text("slow link", text, y + line, ink);
    pen.text("slow node", text, y + 2 * line, ink);
    ring(pen, x + MARK, y + 3 * line / 2);
    arrowhead(pen, ink, x + 3 * MARK / 2, y + 5 * line / 2);
  }

  private static void arrowhead(Pen pen, int ink, int x, int y) {
    pen.fill(ink, OPAQUE, x, y, x - MARK, y - 5, x - MARK, y + 5);
  }

  /** Black on white, to show on every shade. */
  private static void ring(Pen pen, int x, int y) {
    pen.ring(0xFFFFFF, 4, x, y, MARK - 1);
    pen.ring(0, 2, x, y, MARK - 1);
  }
}
