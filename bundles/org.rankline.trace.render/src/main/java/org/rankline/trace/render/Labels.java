package org.rankline.trace.render;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The names to write on states. Text needs a font, so it is drawn after the pixels are made. */
public final class Labels {
  /** The least height of a box with text in it. */
  public static final int HEIGHT = 12;

  private static final int LEAST_WIDTH = 30;
  private static final int PADDING = 4;
  private static final int LEAST_LETTERS = 3;
  private static final Pattern SCOPE = Pattern.compile("((?:[≈…] )*)\\w+::(?=\\w)");

  private final Queue<Label> labels = new ConcurrentLinkedQueue<>();

  /** A text, and the box that it must fit. */
  public record Label(String text, int left, int right, int middle, int color) {}

  /** Adds the text if the box is large enough for some of it. */
  public void add(String text, int left, int right, int top, int bottom, int color) {
    if (fits(right - left, bottom - top)) {
      labels.add(new Label(text, left, right, (top + bottom) / 2, color));
    }
  }

  /** Whether a box of this size has room for some text. */
  public static boolean fits(int width, int height) {
    return width >= LEAST_WIDTH && height >= HEIGHT;
  }

  public List<Label> toList() {
    return List.copyOf(labels);
  }

  /** Draws labels on a surface whose origin is the picture's. */
  public static void draw(List<Label> labels, Surface surface) {
    Map<String, Integer> widths = new HashMap<>();
    ToIntFunction<String> width = text -> widths.computeIfAbsent(text, surface::width);
    for (Label label : labels) {
      String text = shorten(label.text, label.right - label.left - 2 * PADDING, width);
      if (!text.isEmpty()) {
        surface.text(text, label.left + PADDING, label.middle, label.color);
      }
    }
  }

  /** The text, or as much as fits: first without the prefix of MPI, or a function's namespaces. */
  public static String shorten(String text, int room, ToIntFunction<String> width) {
    if (width.applyAsInt(text) <= room) {
      return text;
    }
    String rest = text.startsWith("MPI_") ? text.substring(4) : text;
    int full = width.applyAsInt(rest);
    for (Matcher scope = SCOPE.matcher(rest); full > room && scope.lookingAt(); scope.reset(rest)) {
      rest = scope.group(1) + rest.substring(scope.end());
      full = width.applyAsInt(rest);
    }
    if (full <= room) {
      return rest;
    }
    int letters = (int) ((long) rest.codePointCount(0, rest.length()) * room / full);
    for (; letters >= LEAST_LETTERS; letters--) {
      String cut = rest.substring(0, rest.offsetByCodePoints(0, letters)) + "…";
      if (width.applyAsInt(cut) <= room) {
        return cut;
      }
    }
    return "";
  }
}
