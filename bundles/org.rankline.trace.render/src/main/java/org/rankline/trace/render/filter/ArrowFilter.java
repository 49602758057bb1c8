package org.rankline.trace.render.filter;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.rankline.trace.model.NamedCommunicator;

/**
 * Which messages are drawn. An empty list allows everything.
 *
 * @param ends which end of a message must be among the ranks
 * @param receivers where a message must go, whatever the ranks allow
 * @param least the smallest size in bytes
 * @param most the largest size in bytes, or {@link #NO_LIMIT}
 */
public record ArrowFilter(
    NumberList ranks,
    Ends ends,
    NumberList receivers,
    NumberList tags,
    long least,
    long most,
    NamedCommunicator communicator) {
  public static final long NO_LIMIT = Long.MAX_VALUE;
  public static final ArrowFilter NONE =
      new ArrowFilter(
          NumberList.EMPTY,
          Ends.EITHER,
          NumberList.EMPTY,
          NumberList.EMPTY,
          0,
          NO_LIMIT,
          NamedCommunicator.ALL);

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,19}(?:\\.\\d{1,9})?)\\h*(?:([kmg])i?)?(?:b|bytes?)?");

  /** The ends of a message that a list of ranks speaks of. */
  public enum Ends {
    EITHER("from or to"),
    SENDER("from"),
    RECEIVER("to"),
    BOTH("among");

    private final String words;

    Ends(String words) {
      this.words = words;
    }

    /** What stands before "ranks". */
    public String words() {
      return words;
    }
  }

  /** Throws an IllegalArgumentException, with a message for the user, if no size can match. */
  public ArrowFilter {
    if (most < least) {
      throw new IllegalArgumentException("The largest size is below the smallest.");
    }
    ends = ranks.isEmpty() ? Ends.EITHER : ends;
  }

  /** The messages from some ranks to others. */
  public static ArrowFilter between(NumberList.Run senders, NumberList.Run receivers) {
    return new ArrowFilter(
        new NumberList(List.of(senders)),
        Ends.SENDER,
        new NumberList(List.of(receivers)),
        NumberList.EMPTY,
        0,
        NO_LIMIT,
        NamedCommunicator.ALL);
  }

  /** The messages of some sizes. */
  public static ArrowFilter sized(long least, long most) {
    return new ArrowFilter(
        NumberList.EMPTY,
        Ends.EITHER,
        NumberList.EMPTY,
        NumberList.EMPTY,
        least,
        most,
        NamedCommunicator.ALL);
  }

  /** The same filter, on another communicator. */
  public ArrowFilter on(NamedCommunicator other) {
    return new ArrowFilter(ranks, ends, receivers, tags, least, most, other);
  }

  /**
   * Reads a size such as {@code 512}, {@code 4k} or {@code 1.5 MiB}; a k is 1,024 bytes.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static long size(String text, long ifBlank) {
    if (text.isBlank()) {
      return ifBlank;
    }
    Matcher size = SIZE.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "\"" + text.strip() + "\" is not a size such as 512, 4k or 1.5M.");
    }
    long unit = size.group(2) == null ? 1 : 1L << 10 * (1 + "kmg".indexOf(size.group(2)));
    BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(unit));
    return bytes.min(BigDecimal.valueOf(NO_LIMIT)).longValue();
  }

  public boolean isOn() {
    return !equals(NONE);
  }

  /** Whether a message between these world ranks, with this tag, passes if the rest does. */
  public boolean passes(int sender, int receiver, int tag) {
    if (!tags.isEmpty() && !tags.contains(tag)
        || !receivers.isEmpty() && !receivers.contains(receiver)) {
      return false;
    }
    return ranks.isEmpty()
        || switch (ends) {
          case EITHER -> ranks.contains(sender) || ranks.contains(receiver);
          case SENDER -> ranks.contains(sender);
          case RECEIVER -> ranks.contains(receiver);
          case BOTH -> ranks.contains(sender) && ranks.contains(receiver);
        };
  }

  public boolean limitsSize() {
    return least > 0 || most != NO_LIMIT;
  }

  public boolean passesSize(long bytes) {
    return least <= bytes && bytes <= most;
  }

  /** Such as "from ranks 0-3, with tags 7, of at least 1,024 bytes". */
  public String describe() {
    StringJoiner text = new StringJoiner(", ");
    String to = receivers.isEmpty() ? "" : "to " + counted("rank", receivers);
    if (!ranks.isEmpty()) {
      String link = to.isEmpty() ? "" : ends == Ends.SENDER ? " " : ", ";
      text.add(ends.words + " " + counted("rank", ranks) + link + to);
    } else if (!to.isEmpty()) {
      text.add(to);
    }
    if (!tags.isEmpty()) {
      text.add("with " + counted("tag", tags));
    }
    if (most != NO_LIMIT) {
      text.add(String.format(Locale.ROOT, "of %,d to %,d bytes", least, most));
    } else if (least > 0) {
      text.add(String.format(Locale.ROOT, "of at least %,d bytes", least));
    }
    if (!communicator.isAll()) {
      text.add("on " + communicator.name());
    }
    return text.toString();
  }

  private static String counted(String noun, NumberList list) {
    boolean one =
        list.runs().size() == 1 && list.runs().get(0).first() == list.runs().get(0).last();
    return noun + (one ? " " : "s ") + list;
  }
}
