package org.rankline.trace.render;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.rankline.trace.analysis.causes.Chain;
import org.rankline.trace.analysis.causes.Chain.Part;
import org.rankline.trace.analysis.causes.Chain.Step;
import org.rankline.trace.analysis.text.Phrases;
import org.rankline.trace.model.Overview;
import org.rankline.trace.model.Times;

/**
 * Marks over a timeline how a delay spread: a box around each step, an arrow to it from the step
 * that it waits for, and a tag that says what it is.
 */
public final class ChainMarks {
  private static final int LINE = 2;
  private static final int HEAD = 6;
  private static final int TAG = 18;
  private static final int DASH = 4;

  private final Chain chain;
  private final Overview overview;
  private final Viewport view;
  private final int left;
  private final boolean atMost;

  /** Pixels of the surface. */
  public record Box(int x, int y, int width, int height) {
    int right() {
      return x + width;
    }

    int middle() {
      return y + height / 2;
    }

    boolean meets(Box other) {
      return x < other.right()
          && other.x < right()
          && y < other.y + other.height
          && other.y < y + height;
    }
  }

  /**
   * For a viewport whose corner is below the ruler and right of the gutter.
   *
   * @param atMost whether the chain's waits are only upper bounds
   */
  public ChainMarks(Chain chain, boolean atMost, Overview overview, Viewport view, int gutter) {
    this.chain = chain;
    this.atMost = atMost;
    this.overview = overview;
    this.view = view;
    left = gutter;
  }

  /** Those of the steps that are in view. */
  public List<Box> boxes() {
    return chain.steps().stream().flatMap(step -> box(step).stream()).toList();
  }

  private Optional<Box> box(Step step) {
    return view.range().meets(step.from(), step.to()) ? inRow(step) : Optional.empty();
  }

  /** The step's box if its row is in view, at the picture's edge if its time is not. */
  private Optional<Box> inRow(Step step) {
    Band band = view.band(step.timeline());
    if (band == null || band.bottom() <= Math.max(0, band.top()) || band.top() >= view.height()) {
      return Optional.empty();
    }
    int x = view.column(step.from());
    return Optional.of(
        new Box(
            left + x,
            Margins.RULER_HEIGHT + band.first(),
            Math.max(2 * LINE, view.column(step.to()) - x),
            band.last() - band.first()));
  }

  public void draw(Surface surface, Theme theme) {
    for (Step step : chain.steps()) {
      box(step).ifPresent(box -> outline(surface, box, color(step, theme)));
    }
    // A rim in the background's colour keeps an arrow visible on a state of any colour.
    List<Box> strokes = new ArrayList<>();
    chain.steps().forEach(step -> box(step).ifPresent(box -> arrow(step, box, strokes)));
    strokes.forEach(
        s -> surface.fill(s.x - 1, s.y - 1, s.width + 2, s.height + 2, theme.background()));
    strokes.forEach(s -> surface.fill(s.x, s.y, s.width, s.height, theme.text()));
    List<Box> tags = new ArrayList<>();
    for (Step step : chain.steps()) {
      box(step).ifPresent(box -> tag(surface, theme, step, box, tags));
    }
    countTheRest(surface, theme);
  }

  private static int color(Step step, Theme theme) {
    return switch (step.part()) {
      case WORK -> theme.accent();
      case RELAY -> theme.faint();
      case VICTIM -> theme.alarm();
    };
  }

  private static void outline(Surface surface, Box box, int color) {
    for (int in = 0; in < LINE; in++) {
      surface.frame(box.x + in, box.y + in, box.width - 2 * in, box.height - 2 * in, color);
    }
  }

  /** From the nearest step before it whose row is in view; dashed if that passes over any. */
  private void arrow(Step step, Box to, List<Box> strokes) {
    boolean direct = true;
    for (int at = step.awaited(); at >= 0; at = chain.steps().get(at).awaited()) {
      Optional<Box> from = inRow(chain.steps().get(at));
      if (from.isPresent()) {
        join(from.get(), to, direct, strokes);
        return;
      }
      direct = false;
    }
  }

  private static void join(Box from, Box to, boolean solid, List<Box> strokes) {
    int x = to.right() - LINE;
    if (x > from.right()) {
      strokes.add(new Box(from.right(), from.middle() - 1, x - from.right() + LINE, LINE));
    }
    int top = Math.min(from.middle(), to.middle());
    int length = Math.abs(to.middle() - from.middle());
    for (int y = 0; y < length; y += solid ? length : 2 * DASH) {
      strokes.add(new Box(x, top + y, LINE, solid ? length : DASH));
    }
    int back = Integer.signum(from.middle() - to.middle());
    for (int line = 0; line < HEAD && back != 0; line++) {
      int half = line * 2 / 3;
      strokes.add(new Box(x - half, to.middle() + back * line, LINE + 2 * half, 1));
    }
  }

  /** What the step's tag says. Only the excess work is called the cause. */
  public String words(Step step) {
    String time = (atMost ? "at most " : "") + Times.duration(step.nanos());
    if (step.part() == Part.WORK) {
      return "Cause: "
          + time
          + " more "
          + (step.name().equals("computation") ? "" : "in ")
          + step.name();
    }
    return "%s: waits %s for %s"
        .formatted(role(step), time, overview.label(chain.steps().get(step.awaited()).timeline()));
  }

  private static String role(Step step) {
    return switch (step.part()) {
      case WORK -> "Cause";
      case RELAY -> "Relay";
      case VICTIM -> "Victim";
    };
  }

  /** Inside the box or beside it, in full or in a word, wherever no earlier tag is in the way. */
  private void tag(Surface surface, Theme theme, Step step, Box box, List<Box> taken) {
    int gap = HEAD + LINE;
    for (String text : List.of(words(step), role(step))) {
      int width = surface.width(text) + 12;
      int inside = box.width > width + gap + LINE ? box.right() - width - gap : Integer.MIN_VALUE;
      for (int x : new int[] {inside, box.x - width - LINE, box.right() + gap}) {
        // Where it would cover the call's name, a tall row has room above that.
        boolean raised =
            x == inside
                && step.part() != Part.WORK
                && box.height >= 3 * TAG
                && x < box.x + surface.width(step.name()) + gap;
        Box tag = new Box(x, raised ? box.y + 2 * LINE : box.middle() - TAG / 2, width, TAG - 1);
        if (x >= left
            && tag.right() <= left + view.width()
            && taken.stream().noneMatch(tag::meets)) {
          taken.add(tag);
          write(surface, tag, text, color(step, theme), theme);
          return;
        }
      }
    }
  }

  private void countTheRest(Surface surface, Theme theme) {
    long rest =
        chain.omitted()
            + chain.steps().stream().skip(1).filter(step -> inRow(step).isEmpty()).count();
    if (rest > 0) {
      String text = "and " + Phrases.counted(rest, "more wait follows", "more waits follow");
      int width = surface.width(text) + 12;
      int y = Margins.RULER_HEIGHT + view.height() - TAG - 4;
      write(
          surface,
          new Box(left + view.width() - width - 4, y, width, TAG),
          text,
          theme.text(),
          theme);
    }
  }

  private static void write(Surface surface, Box tag, String text, int color, Theme theme) {
    surface.fill(tag.x - 1, tag.y - 1, tag.width + 2, tag.height + 2, theme.background());
    surface.fill(tag.x, tag.y, tag.width, tag.height, color);
    surface.text(text, tag.x + 6, tag.middle(), theme.background());
  }
}
