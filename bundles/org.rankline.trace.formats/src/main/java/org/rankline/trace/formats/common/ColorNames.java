package org.rankline.trace.formats.common;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.rankline.trace.Category;

/** The X11 colour names that MPE's logs use. */
public final class ColorNames {
  private static final Map<String, Integer> COLORS = new HashMap<>();

  static {
    for (String[] row : Tables.rows(ColorNames.class, "colors.tsv")) {
      COLORS.put(row[0], Integer.decode(row[1]));
    }
  }

  private ColorNames() {}

  /**
   * The {@code 0xRRGGBB} of a name, or {@link Category#NO_COLOR}. Case, blanks and a fill pattern
   * after a colon do not matter.
   */
  public static int rgb(String name) {
    String plain = name.split(":", 2)[0].replace(" ", "").toLowerCase(Locale.ROOT);
    return COLORS.getOrDefault(plain, Category.NO_COLOR);
  }
}
