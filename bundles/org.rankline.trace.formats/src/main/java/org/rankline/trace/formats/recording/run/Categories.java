package org.rankline.trace.formats.recording.run;

import java.util.HashMap;
import java.util.Map;
import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.ColorNames;
import org.rankline.trace.model.Limits;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** What MPI's calls and the user's events look like. Any rank may describe an event for all. */
public final class Categories {
  /**
   * As in MPE: a smaller number that nobody describes opens a state if even, and else closes it.
   */
  private static final int FIRST_SOLO_EVENT = 5000;

  /** A user's state and the events that open and close it; or, if they are equal, a solo event. */
  public record Region(int start, int end, Category category) {}

  private final Map<Integer, Region> described = new HashMap<>();

  /** Takes a description during the survey. The last one stands. */
  public void describe(int start, int end, String name, String color, String format) {
    Region region = region(start, end, name, color, format);
    described.put(start, region);
    described.put(end, region);
    if (described.size() > 2 * Limits.CATEGORIES) {
      throw new Limits.Exceeded(Limits.CATEGORIES, "categories");
    }
  }

  /** What an event number means, once all ranks have been surveyed. */
  Region of(int event) {
    Region region = described.get(event);
    if (region != null) {
      return region;
    }
    return event >= 0 && event < FIRST_SOLO_EVENT && !described.containsKey(event ^ 1)
        ? region(event & ~1, event | 1, "", "gray", "")
        : region(event, event, "", "gray", "");
  }

  static Category call(String name) {
    int color = MpiCalls.named(name).map(MpiCall::color).orElse(Category.NO_COLOR);
    return new Category(name, Shape.STATE, color).withParadigm(Paradigm.MPI);
  }

  private static Region region(int start, int end, String name, String color, String format) {
    Shape shape = start == end ? Shape.EVENT : Shape.STATE;
    String shown = name.isEmpty() ? shape.word() + " " + start : name;
    Category category =
        new Category(shown, shape, ColorNames.rgb(color), "", new InfoFormat(format));
    return new Region(start, end, category.withParadigm(Paradigm.USER));
  }
}
