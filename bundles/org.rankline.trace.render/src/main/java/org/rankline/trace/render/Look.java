package org.rankline.trace.render;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.rankline.trace.Category;
import org.rankline.trace.Overview;
import org.rankline.trace.Shape;

/** How a trace's categories are shown: the file's choices, with the user's on top. Immutable. */
public final class Look {
  private static final int LEAST_ARROW_CONTRAST = 48;

  private final List<Category> categories;
  private final Theme theme;
  private final int[] chosenColors;
  private final BitSet hidden;
  private final int[] colors;

  /** Every category shown, as the file colours it. */
  public Look(Overview overview, Theme theme) {
    this(overview.categories(), theme, noColors(overview.categories().size()), new BitSet());
  }

  private Look(List<Category> categories, Theme theme, int[] chosenColors, BitSet hidden) {
    this.categories = categories;
    this.theme = theme;
    this.chosenColors = chosenColors;
    this.hidden = hidden;
    colors = new int[chosenColors.length];
    Arrays.setAll(
        colors, i -> chosenColors[i] == Category.NO_COLOR ? ownColor(i) : chosenColors[i]);
  }

  private static int[] noColors(int count) {
    int[] colors = new int[count];
    Arrays.fill(colors, Category.NO_COLOR);
    return colors;
  }

  /** Files colour their arrows for a black window, mostly white. */
  private int ownColor(int number) {
    Category category = categories.get(number);
    int color = category.color();
    if (category.shape() != Shape.ARROW) {
      return color == Category.NO_COLOR ? Colors.distinct(number) : color;
    }
    int contrast = Math.abs(Colors.brightness(color) - Colors.brightness(theme.background()));
    return color == Category.NO_COLOR || contrast < LEAST_ARROW_CONTRAST ? theme.text() : color;
  }

  public Theme theme() {
    return theme;
  }

  public String name(int category) {
    return categories.get(category).name();
  }

  public int color(int category) {
    return colors[category];
  }

  public boolean isHidden(int category) {
    return hidden.get(category);
  }

  /** A copy of the set of hidden categories. */
  public BitSet hidden() {
    return (BitSet) hidden.clone();
  }

  public Look withTheme(Theme other) {
    return new Look(categories, other, chosenColors, hidden);
  }

  public Look withColor(int category, int color) {
    int[] changed = chosenColors.clone();
    changed[category] = color;
    return new Look(categories, theme, changed, hidden);
  }

  public Look withHidden(int category, boolean hide) {
    BitSet changed = hidden();
    changed.set(category, hide);
    return new Look(categories, theme, chosenColors, changed);
  }
}
