package org.rankline.trace.index.store;

/**
 * The layout of an index, shared by its writer and its readers. docs/architecture.md gives the
 * reasons.
 *
 * <p>A table's <b>records</b> are sorted by start, longer ones first. Their words are: start; end;
 * category (16 bits), detail (8) and value (40); and for messages, tag (32) and peer (32). The
 * detail is a state's depth, 1 for a backward arrow, or the ordinal of an oddity.
 *
 * <p>A <b>node</b> of level L stands for {@code LEAF * FAN^L} records, and for the slice of time
 * from its first start to the next node's. Its words are: a header; a link for each child; a share
 * for each pair of category and parent category in it; and, if it is exact, a tally for each share.
 * Times in shares and tallies are those of the slice; counts and lengths are those of the records.
 */
public final class IndexLayout {
  /** Raise it with any change to the files or to what a reader gives: old indexes are rebuilt. */
  public static final int VERSION = 7;

  public static final int LEAF = 32;
  public static final int FAN = 4;

  /** Nodes from this level up, and every root, are exact. Lower ones only serve pictures. */
  public static final int EXACT_LEVEL = 2;

  /** A writer's files: records, then nodes by level, so that a wide view touches few pages. */
  public static final int TIERS = 7;

  public static final int NO_CATEGORY = 0xFFFF;
  public static final int MAX_DETAIL = 0xFF;

  /** Set in a value that is the place of a number and bytes in an {@link InfoStore}. */
  public static final long HAS_INFO = 1L << 39;

  // The words of a link to a node.
  public static final int START = 0;
  public static final int LAST_END = 1;
  public static final int LONGEST = 2;
  public static final int ADDRESS = 3;
  public static final int LINK = 4;

  // The words of a table's entry in the directory, after the link to its root.
  public static final int COUNT = LINK;
  public static final int RECORDS = LINK + 1;
  public static final int TABLE = LINK + 2;

  // The words of a timeline's entry in the directory, after its tables.
  public static final int DEPTHS = TABLE * DrawableKind.values().length;
  public static final int GAPS = DEPTHS + 1;
  public static final int UNTIMED = GAPS + 1;
  public static final int FIRST_SAMPLE = UNTIMED + 1;
  public static final int SAMPLE_COUNT = FIRST_SAMPLE + 1;
  public static final int LAST_STACK = SAMPLE_COUNT + 1;
  public static final int TARGETS = LAST_STACK + 1;
  public static final int ENTRY = TARGETS + ReceiverMask.WORDS;

  static final String OVERVIEW = "overview";
  public static final String DIRECTORY = "directory";
  public static final String COMMUNICATORS = "communicators";
  static final String CONTEXTS = "contexts";
  public static final String SAMPLES = "samples";
  public static final String COUNTERS = "counters";

  /** How many values or summaries of a counter one summary stands for. */
  public static final int COUNTER_FAN = 32;

  private static final int CONTEXT_BITS = 22;

  private IndexLayout() {}

  /** The file of an {@link InfoStore}. */
  public static String infoName(int store) {
    return "info-" + store;
  }

  public static String partName(int part) {
    return "part-" + part;
  }

  public static long word(int category, int detail, long value) {
    return (long) category << 48 | (long) detail << 40 | value;
  }

  public static int category(long word) {
    return (int) (word >>> 48);
  }

  public static int detail(long word) {
    return (int) (word >>> 40) & MAX_DETAIL;
  }

  public static long value(long word) {
    return word & (1L << 40) - 1;
  }

  /** The word that follows a sample's time: weight (42 bits) and context (22). */
  public static long sample(long weight, int context) {
    return weight << CONTEXT_BITS | context;
  }

  public static long weight(long sample) {
    return sample >>> CONTEXT_BITS;
  }

  public static int context(long sample) {
    return (int) sample & (1 << CONTEXT_BITS) - 1;
  }

  public static long pair(int high, int low) {
    return (long) high << 32 | Integer.toUnsignedLong(low);
  }

  public static long address(int part, long offset) {
    return (long) part << 48 | offset;
  }

  static int part(long address) {
    return (int) (address >>> 48);
  }

  static long offset(long address) {
    return address & (1L << 48) - 1;
  }

  public static long header(int children, int shares) {
    return pair(shares, children);
  }

  public static int children(long header) {
    return (int) header;
  }

  public static int shares(long header) {
    return (int) (header >>> 32);
  }

  public static boolean isExact(int level, int height) {
    return level >= EXACT_LEVEL || level == height;
  }

  /** A share: category (16 bits), parent (16), and exclusive time or else count as a float. */
  public static long share(int edge, float amount) {
    return pair(edge, Float.floatToRawIntBits(amount));
  }

  public static int parent(long share) {
    return (int) (share >>> 32) & 0xFFFF;
  }

  public static float amount(long share) {
    return Float.intBitsToFloat((int) share);
  }

  /** The number of records under a full node of this level. */
  public static long span(int level) {
    return (long) LEAF << 2 * level;
  }

  /** The level of the root of a table with this many records. */
  public static int height(long count) {
    int level = 0;
    while (span(level) < count) {
      level++;
    }
    return level;
  }

  /** Whether the first record belongs strictly before the second. */
  public static boolean before(long start, long end, long otherStart, long otherEnd) {
    return start < otherStart || start == otherStart && end > otherEnd;
  }
}
