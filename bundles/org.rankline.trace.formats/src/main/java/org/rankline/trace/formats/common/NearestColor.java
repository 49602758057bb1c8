package org.rankline.trace.formats.common;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds an X11 name for a colour, for a log of MPE's, which has only names. */
public final class NearestColor {
  private record Named(String name, int rgb) {
    int distance(int other) {
      int sum = 0;
      for (int shift = 0; shift < 24; shift += Byte.SIZE) {
        int difference = (rgb >> shift & 0xFF) - (other >> shift & 0xFF);
        sum += difference * difference;
      }
      return sum;
    }
  }

  private static final List<Named> COLORS =
      Tables.rows(ColorNames.class, "colors.tsv").stream()
          .map(row -> new Named(row[0], Integer.decode(row[1])))
          .toList();

  private static final Pattern FIRST_WORD =
      Pattern.compile(
          "\\G(alice|antique|blanched|blue|cadet|cornflower|dark|deep|dim|dodger|floral|forest|ghost"
              + "|goldenrod|green|hot|indian|lavender|lawn|lemon|light|lime|medium|midnight|mint"
              + "|misty|navajo|navy|old|olive|orange|pale|papaya|peach|powder|rosy|royal|saddle"
              + "|sandy|sea(?!shell)|see|sky|slate|spring|steel|violet|white|yellow)(?=[a-z])");

  private NearestColor() {}

  /** The name of this {@code 0xRRGGBB}, or of the colour that is most like it. */
  public static String name(int rgb) {
    String name =
        COLORS.stream()
            .min(Comparator.comparingInt(color -> color.distance(rgb)))
            .orElseThrow()
            .name;
    // MPE's converter knows "DarkGreen" and "green", and neither "darkgreen" nor "Green".
    String parted = FIRST_WORD.matcher(name).replaceAll("$0 ");
    return parted.equals(name)
        ? name
        : Arrays.stream(parted.split(" "))
            .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
            .collect(Collectors.joining());
  }
}
