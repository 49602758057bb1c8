package org.rankline.trace.render;

import org.rankline.trace.Category;

/**
 * What the user has changed of one category.
 *
 * @param label the name to show, or empty for the file's
 * @param color {@code 0xRRGGBB}, or {@link Category#NO_COLOR} for the file's
 */
public record Choice(String label, int color, boolean visible, boolean searchable) {
  /** All as the file has it. */
  public static final Choice NONE = new Choice("", Category.NO_COLOR, true, true);

  public Choice withLabel(String other) {
    return new Choice(other, color, visible, searchable);
  }

  public Choice withColor(int other) {
    return new Choice(label, other, visible, searchable);
  }

  public Choice withVisible(boolean other) {
    return new Choice(label, color, other, searchable);
  }

  public Choice withSearchable(boolean other) {
    return new Choice(label, color, visible, other);
  }
}
