package org.rankline.trace.formats.otf2;

/** What OTF2's numbers mean, in the frame of its files and in the fields of its records. */
public final class Codes {
  /** After the first two bytes of an anchor file. */
  public static final String MAGIC = "OTF2\0";

  public static final int END_OF_CHUNK = 0;
  public static final int END_OF_BUFFER = 1;
  public static final int END_OF_FILE = 2;
  public static final int CHUNK_HEADER = 3;
  public static final int LITTLE_ENDIAN = 0x42;
  public static final int BIG_ENDIAN = 0x23;
  public static final int LEAST_CHUNK = 256 << 10;
  public static final int GREATEST_CHUNK = 16 << 20;

  /** As a length: eight more bytes follow. As the count of a packed number's bytes: undefined. */
  public static final int ALL_ONES = 0xFF;

  // In the anchor.
  public static final int TRACE_FORMAT = 2;
  public static final int PLAIN_FILES = 1;
  public static final int UNCOMPRESSED = 1;

  /** As an id, a rank or a time. */
  public static final int UNDEFINED = -1;

  /** As a root on an intercommunicator: MPI_ROOT. */
  public static final int ROOT_SELF = -2;

  /** As a root on an intercommunicator: another member of the caller's group. */
  public static final int ROOT_THIS_GROUP = -3;

  // Paradigms.
  public static final int UNKNOWN_PARADIGM = 0;
  public static final int USER = 1;
  public static final int MPI = 4;
  public static final int MEASUREMENT_SYSTEM = 6;
  public static final int SAMPLING = 21;

  // Types of value.
  public static final int UINT8 = 1;
  public static final int UINT16 = 2;
  public static final int UINT64 = 4;
  public static final int INT8 = 5;
  public static final int INT16 = 6;
  public static final int FLOAT = 9;
  public static final int DOUBLE = 10;
  public static final int SOURCE_LOCATION = 20;
  public static final int CALLING_CONTEXT = 21;

  // The mode of a metric is one of the first two, or relative, joined with the time that it is
  // about.
  public static final int ACCUMULATED = 0;
  public static final int ABSOLUTE = 1;
  public static final int SINCE_LAST = 2 << 4;
  public static final int UNTIL_NEXT = 3 << 4;

  /** As a base: ten, and not two. */
  public static final int DECIMAL = 1;

  /** The mode of an interrupt generator that is a timer. */
  public static final int BY_TIME = 0;

  /** The role of a region that stands for no code. */
  public static final int ARTIFICIAL = 31;

  // Types of group.
  public static final int COMM_LOCATIONS = 4;
  public static final int COMM_GROUP = 5;
  public static final int COMM_SELF = 6;

  // The same before OTF2 1.2, when only MPI had such groups.
  public static final int OLD_COMM_GROUP = 4;
  public static final int OLD_COMM_SELF = 5;
  public static final int OLD_COMM_LOCATIONS = 6;

  // Types of location.
  public static final int CPU_THREAD = 1;
  public static final int ACCELERATOR_STREAM = 2;
  public static final int METRIC_LOCATION = 3;

  /** The domain of a node of the system tree that is a host. */
  public static final int SHARED_MEMORY = 1;

  public static final int MEASUREMENT_ON = 1;
  public static final int MEASUREMENT_OFF = 2;
  public static final int EXCLUSIVE_LOCK = 0;
  public static final int SHARED_LOCK = 1;

  private Codes() {}

  /** The factor that a base and an exponent stand for. */
  static double scale(int base, long exponent) {
    return Math.pow(base == DECIMAL ? 10 : 2, exponent);
  }
}
