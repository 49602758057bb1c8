package org.rankline.trace.render.painter;

/**
 * An arrow as it is drawn, in pixels.
 *
 * @param position its place among the arrows of {@code timeline}, which sent it
 * @param messages about how many it stands for; 1 unless it is a bundle
 */
public record Stroke(
    int timeline,
    long position,
    int category,
    boolean backward,
    double x0,
    double y0,
    double x1,
    double y1,
    double messages) {

  Stroke plus(Stroke other) {
    return new Stroke(
        timeline, position, category, backward, x0, y0, x1, y1, messages + other.messages);
  }

  double length() {
    return Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
  }

  /** How far a point is from the line. */
  public double distance(double x, double y) {
    double length = Math.max(1e-9, length());
    double along = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / length / length;
    along = Math.max(0, Math.min(1, along));
    return Math.hypot(x0 + along * (x1 - x0) - x, y0 + along * (y1 - y0) - y);
  }
}
