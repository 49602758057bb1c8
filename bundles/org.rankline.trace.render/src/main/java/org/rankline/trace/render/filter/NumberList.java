package org.rankline.trace.render.filter;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Numbers in order, kept as runs and written like {@code 0-3,8,100-}. */
public record NumberList(List<NumberList.Run> runs) {
  public static final NumberList EMPTY = new NumberList(List.of());

  private static final Pattern RUN = Pattern.compile("(\\d+)(-(\\d*))?");

  /** Both ends belong to it. */
  public record Run(int first, int last) {
    @Override
    public String toString() {
      return first == last ? "" + first : first + "-" + (last == Integer.MAX_VALUE ? "" : last);
    }
  }

  public NumberList {
    runs = List.copyOf(runs);
  }

  /** These numbers, in their order. */
  public static NumberList of(IntStream numbers) {
    int[] all = numbers.toArray();
    List<Run> runs = new ArrayList<>();
    for (int from = 0, to = 1; from < all.length; from = to++) {
      while (to < all.length && all[to] == all[to - 1] + 1) {
        to++;
      }
      runs.add(new Run(all[from], all[to - 1]));
    }
    return new NumberList(runs);
  }

  /**
   * Reads numbers and ranges, set apart by commas, semicolons or spaces.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static NumberList parse(String text) {
    List<Run> runs = new ArrayList<>();
    for (String word : text.replaceAll("\\h*[-\u2013]\\h*", "-").split("[,;\\s\\h]+")) {
      Matcher run = RUN.matcher(word);
      if (run.matches()) {
        int first = number(run.group(1));
        String end = run.group(3);
        int last = end == null ? first : end.isEmpty() ? Integer.MAX_VALUE : number(end);
        if (last < first) {
          throw new IllegalArgumentException("The range " + word + " ends before it begins.");
        }
        runs.add(new Run(first, last));
      } else if (!word.isEmpty()) {
        throw new IllegalArgumentException(
            "\"" + word + "\" is not a number or a range such as 0-3.");
      }
    }
    return new NumberList(runs);
  }

  private static int number(String digits) {
    try {
      return Integer.parseInt(digits);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(digits + " is too large.", e);
    }
  }

  public boolean isEmpty() {
    return runs.isEmpty();
  }

  public boolean contains(int number) {
    for (Run run : runs) {
      if (run.first <= number && number <= run.last) {
        return true;
      }
    }
    return false;
  }

  /** Its numbers below a limit, in order. */
  public IntStream below(int limit) {
    return runs.stream()
        .flatMapToInt(run -> IntStream.rangeClosed(run.first, Math.min(run.last, limit - 1)));
  }

  public BitSet setBelow(int limit) {
    return below(limit).collect(BitSet::new, BitSet::set, BitSet::or);
  }

  @Override
  public String toString() {
    return runs.stream().map(Run::toString).collect(Collectors.joining(","));
  }
}
