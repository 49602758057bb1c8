package org.rankline.trace.formats.otf2;

/** The types of record in an event file. A time stamp holds for all records up to the next one. */
public final class EventType {
  public static final int TIME_STAMP = 5;

  /** Belongs to the next event. */
  public static final int ATTRIBUTES = 6;

  public static final int BUFFER_FLUSH = 10;
  public static final int MEASUREMENT = 11;
  public static final int ENTER = 12;
  public static final int LEAVE = 13;
  public static final int SEND = 14;
  public static final int ISEND = 15;
  public static final int ISEND_COMPLETE = 16;
  public static final int IRECV_REQUEST = 17;
  public static final int RECV = 18;
  public static final int IRECV = 19;
  public static final int REQUEST_TEST = 20;
  public static final int REQUEST_CANCELLED = 21;
  public static final int COLLECTIVE_BEGIN = 22;
  public static final int COLLECTIVE_END = 23;
  public static final int OMP_FORK = 24;
  public static final int OMP_TASK_CREATE = 28;
  public static final int OMP_TASK_SWITCH = 29;
  public static final int OMP_TASK_COMPLETE = 30;
  public static final int METRIC = 31;

  // Since OTF2 1.2.
  public static final int RMA_WINDOW_CREATE = 35;
  public static final int RMA_WINDOW_DESTROY = 36;
  public static final int RMA_COLLECTIVE_BEGIN = 37;
  public static final int RMA_COLLECTIVE_END = 38;
  public static final int RMA_GROUP_SYNC = 39;
  public static final int RMA_REQUEST_LOCK = 40;
  public static final int RMA_ACQUIRE_LOCK = 41;
  public static final int RMA_RELEASE_LOCK = 43;
  public static final int RMA_SYNC = 44;
  public static final int RMA_PUT = 46;
  public static final int RMA_GET = 47;
  public static final int RMA_ATOMIC = 48;
  public static final int RMA_COMPLETE_BLOCKING = 49;
  public static final int RMA_COMPLETE_NON_BLOCKING = 50;

  // Since 1.5 to 2.1.
  public static final int CONTEXT_ENTER = 66;
  public static final int CONTEXT_LEAVE = 67;
  public static final int SAMPLE = 68;
  public static final int IO_CREATE_HANDLE = 69;
  public static final int IO_DESTROY_HANDLE = 70;
  public static final int IO_OPERATION_BEGIN = 75;
  public static final int IO_OPERATION_COMPLETE = 78;
  public static final int PROGRAM_BEGIN = 83;

  // Since 3.0.
  public static final int COLLECTIVE_REQUEST = 85;
  public static final int COLLECTIVE_COMPLETE = 86;

  // Since 3.2.
  public static final int PROBE = 89;
  public static final int MRECV = 90;
  public static final int IMRECV_REQUEST = 91;
  public static final int IMRECV = 92;

  /** Every type from {@link #BUFFER_FLUSH} to this one is defined. */
  static final int NEWEST = IMRECV;

  private EventType() {}

  /** Whether it is one of the oldest records of a single number, which have no length. */
  public static boolean isBare(int type) {
    return switch (type) {
      case ENTER,
          LEAVE,
          ISEND_COMPLETE,
          IRECV_REQUEST,
          REQUEST_TEST,
          REQUEST_CANCELLED,
          OMP_FORK,
          OMP_TASK_CREATE,
          OMP_TASK_SWITCH,
          OMP_TASK_COMPLETE ->
          true;
      default -> false;
    };
  }
}
