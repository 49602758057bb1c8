package org.rankline.bench.ui.results;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.rankline.bench.scan.Outliers;
import org.rankline.bench.scan.Scan;
import org.rankline.bench.scan.Scan.Link;
import org.rankline.bench.scan.ScanText;

/**
 * Hosts against hosts, darker where slower. A slow link has a ring and a slow node has arrowheads,
 * which keep their size when cells shrink to a pixel.
 */
final class LinkMatrix {
  private static final int GAP = 6;
  private static final int MARK = 7;
  private static final int LEGEND = 130;
  private static final int LARGEST_CELL = 72;
  private static final int ABSENT = 0xB4B4B4;

  /** From no speed to the typical one. Lightness rises all the way, so grey shows it too. */
  private static final int[] RAMP = {0x4A0C2B, 0xB3282D, 0xEE7B3A, 0xFBCB7B, 0xFFF6DA};

  private final Canvas canvas;
  private Scan scan;
  private Outliers outliers;
  private Link[][] links;
  private double[][] shares;
  private Rectangle area = new Rectangle(0, 0, 0, 0);
  private Image cells;

  LinkMatrix(Composite parent) {
    canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED);
    canvas.addPaintListener(event -> paint(event.gc));
    canvas.addListener(SWT.MouseMove, event -> canvas.setToolTipText(tip(event.x, event.y)));
    canvas.addDisposeListener(event -> dropCells());
  }

  void show(Scan shown, Outliers found) {
    scan = shown;
    outliers = found;
    int count = scan.hosts().size();
    links = new Link[count][count];
    shares = new double[count][count];
    for (Link link : scan.links()) {
      links[link.a()][link.b()] = link;
      links[link.b()][link.a()] = link;
      shares[link.a()][link.b()] = outliers.typical() / link.time();
      shares[link.b()][link.a()] = shares[link.a()][link.b()];
    }
    dropCells();
    canvas.redraw();
  }

  private void dropCells() {
    if (cells != null) {
      cells.dispose();
      cells = null;
    }
  }

  private String tip(int x, int y) {
    if (scan == null || !area.contains(x, y)) {
      return null;
    }
    Link link = links[host(y - area.y)][host(x - area.x)];
    for (Link slow : outliers.links()) {
      // A ring answers for its link, whose cell may be too small to hit.
      if (isInRing(slow.a(), slow.b(), x, y) || isInRing(slow.b(), slow.a(), x, y)) {
        link = slow;
        break;
      }
    }
    String row = scan.hosts().get(host(y - area.y));
    String text;
    if (link != null) {
      text =
          scan.name(link)
              + (outliers.isSlow(link) ? ": slow\n" : "\n")
              + ScanText.figures(scan, outliers, link.time());
    } else if (host(y - area.y) == host(x - area.x)) {
      text = row;
    } else {
      text = row + " <-> " + scan.hosts().get(host(x - area.x)) + "\nnot measured";
    }
    return LegacyActionTools.escapeMnemonics(text);
  }

  private boolean isInRing(int row, int column, int x, int y) {
    return Math.hypot(area.x + centre(column) - x, area.y + centre(row) - y) <= MARK;
  }

  private int host(int pixel) {
    return pixel * links.length / area.width;
  }

  private int edge(int host) {
    return (host * area.width + links.length - 1) / links.length;
  }

  private int centre(int host) {
    return (2 * host + 1) * area.width / (2 * links.length);
  }

  private void paint(GC gc) {
    if (scan == null) {
      return;
    }
    Rectangle all = canvas.getClientArea();
    int line = gc.getFontMetrics().getHeight();
    int widest = scan.hosts().stream().mapToInt(name -> gc.stringExtent(name).x).max().orElse(0);
    int left = Math.min(widest, all.width / 4) + 2 * GAP + MARK;
    int top = line + MARK + 2;
    int side = Math.min(all.width - left - LEGEND, all.height - top - GAP);
    side = Math.max(0, Math.min(side, LARGEST_CELL * links.length));
    if (side != area.width) {
      dropCells();
    }
    area = new Rectangle(left, top, side, side);
    if (side == 0) {
      return;
    }
    if (cells == null) {
      cells = new Image(canvas.getDisplay(), raster());
    }
    gc.drawRectangle(left - 1, top - 1, side + 1, side + 1);
    gc.drawImage(cells, left, top);
    gc.setAntialias(SWT.ON);
    paintNames(gc, line);
    paintLegend(gc, line);
    for (Outliers.Node node : outliers.nodes()) {
      int x = left + centre(node.host());
      arrowhead(gc, left - 1, top + centre(node.host()));
      gc.fillPolygon(new int[] {x, top - 1, x - 5, top - 1 - MARK, x + 5, top - 1 - MARK});
    }
    for (Link link : outliers.links()) {
      ring(gc, left + centre(link.a()), top + centre(link.b()));
      ring(gc, left + centre(link.b()), top + centre(link.a()));
    }
  }

  /** Where links share a pixel, it shows the slowest. */
  private ImageData raster() {
    int side = area.width;
    int count = links.length;
    ImageData data = new ImageData(side, side, 24, new PaletteData(0xFF0000, 0xFF00, 0xFF));
    boolean grid = side >= 8 * count;
    int[] pixels = new int[side];
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        double least = Double.POSITIVE_INFINITY;
        for (int row = host(y); row < Math.max(host(y) + 1, host(y + 1)); row++) {
          for (int column = host(x); column < Math.max(host(x) + 1, host(x + 1)); column++) {
            least = links[row][column] == null ? least : Math.min(least, shares[row][column]);
          }
        }
        boolean border = grid && (x == edge(host(x)) || y == edge(host(y)));
        pixels[x] = border || Double.isInfinite(least) ? ABSENT : shade(least);
      }
      data.setPixels(0, y, side, pixels, 0);
    }
    return data;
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
  private void paintNames(GC gc, int line) {
    List<Integer> order = new ArrayList<>();
    outliers.nodes().forEach(node -> order.add(node.host()));
    outliers.links().forEach(link -> order.addAll(List.of(link.a(), link.b())));
    for (int host = 0; host < links.length; host++) {
      order.add(host);
    }
    List<Rectangle> taken = new ArrayList<>();
    for (int host : order.stream().distinct().toList()) {
      String name = scan.hosts().get(host);
      int width = gc.stringExtent(name).x;
      int x = area.x + centre(host);
      int y = area.y + centre(host);
      if (place(
          gc, name, new Rectangle(area.x - MARK - 3 - width, y - line / 2, width, line), taken)) {
        gc.drawLine(area.x - 4, y, area.x - 1, y);
      }
      if (place(gc, name, new Rectangle(x - width / 2, 0, width + GAP, line), taken)) {
        gc.drawLine(x, area.y - 4, x, area.y - 1);
      }
    }
  }

  private static boolean place(GC gc, String name, Rectangle box, List<Rectangle> taken) {
    if (taken.stream().anyMatch(box::intersects)) {
      return false;
    }
    taken.add(box);
    gc.drawString(name, box.x, box.y, true);
    return true;
  }

  private void paintLegend(GC gc, int line) {
    int x = area.x + area.width + 3 * GAP;
    int text = x + 2 * MARK + GAP;
    int y = area.y;
    for (int step = RAMP.length - 1; step >= 0; step--) {
      swatch(gc, RAMP[step], x, y, line);
      String label =
          step == RAMP.length - 1 ? "typical speed" : 100 * step / (RAMP.length - 1) + "%";
      gc.drawString(label, text, y, true);
      y += line;
    }
    y += GAP;
    swatch(gc, ABSENT, x, y + 2, line - 4);
    gc.drawString("not measured", text, y, true);
    gc.drawString("slow link", text, y + line, true);
    gc.drawString("slow node", text, y + 2 * line, true);
    ring(gc, x + MARK, y + 3 * line / 2);
    arrowhead(gc, x + 3 * MARK / 2, y + 5 * line / 2);
  }

  private static void swatch(GC gc, int rgb, int x, int y, int height) {
    gc.setBackground(new Color(rgb >> 16, rgb >> 8 & 0xFF, rgb & 0xFF));
    gc.fillRectangle(x, y, 2 * MARK, height);
  }

  private void arrowhead(GC gc, int x, int y) {
    gc.setBackground(canvas.getForeground());
    gc.fillPolygon(new int[] {x, y, x - MARK, y - 5, x - MARK, y + 5});
  }

  /** Black on white, to show on every shade. */
  private void ring(GC gc, int x, int y) {
    for (int width : new int[] {4, 2}) {
      gc.setLineWidth(width);
      gc.setForeground(
          canvas.getDisplay().getSystemColor(width == 4 ? SWT.COLOR_WHITE : SWT.COLOR_BLACK));
      gc.drawOval(x - MARK + 1, y - MARK + 1, 2 * MARK - 2, 2 * MARK - 2);
    }
  }
}
