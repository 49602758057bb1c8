package org.rankline.trace.formats.clog2;

import org.rankline.trace.Category;
import org.rankline.trace.InfoFormat;
import org.rankline.trace.Shape;
import org.rankline.trace.formats.common.ColorNames;
import org.rankline.trace.formats.common.Keys;

/** A state and the event numbers that open and close it; or, if they are equal, a solo event. */
record Definition(int start, int end, String name, String color, String format) {
  boolean isSolo() {
    return start == end;
  }

  /** Equal for definitions that pair events in the same way. */
  long key() {
    return Keys.of(start, end);
  }

  Category category() {
    Shape shape = isSolo() ? Shape.EVENT : Shape.STATE;
    String shown = name.isEmpty() ? shape.word() + " " + start : name;
    return new Category(shown, shape, ColorNames.rgb(color), "", new InfoFormat(format));
  }
}
