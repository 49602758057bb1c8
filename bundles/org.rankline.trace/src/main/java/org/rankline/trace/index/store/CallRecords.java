package org.rankline.trace.index.store;

import org.rankline.trace.mpi.MpiCalls;

/**
 * Goes through the typed records of one state, in the order in which the reader gave them. Peers
 * are processes. A field that a type lacks is 0. Records have no times: those of message ends are
 * in the arrows and loose halves.
 */
public final class CallRecords {
  /** As a communicator: the trace does not say it. */
  public static final long UNKNOWN = -1;

  /**
   * The kinds of record, named for the methods of {@code ThreadStream} that give them. Exported
   * CLOG2 files hold records too, so the order of these and the bytes of a record must not change.
   */
  public enum Type {
    SEND,
    /** Its communicator is unknown if the trace does not say what it asks for. */
    POST,
    RECEIVE,
    PROBING,
    PROBED,
    COMPLETE,
    CANCEL,
    COLLECTIVE,
    ONE_SIDED,
    LOCK,
    POLLS,
    /** Some of the sources of the collective before it, in equal steps. */
    SOURCES,
    BETWEEN_POLLS,
    OFF_CORE,
    /** Of the persistent collective before it. */
    MADE_BY
  }

  private static final Type[] TYPES = Type.values();

  private final PackedBytes.Reader in;
  private Type type = Type.SEND;
  private long communicator;
  private int peer;
  private long detail;
  private long bytes;
  private long request;

  /** The records that follow in the reader. */
  public CallRecords(PackedBytes.Reader in) {
    this.in = in;
  }

  /**
   * Appends a record.
   *
   * @param detail a tag, a count, or 1 for an exclusive lock
   */
  public static void write(
      PackedBytes out,
      Type type,
      long communicator,
      int peer,
      long detail,
      long bytes,
      long request) {
    out.add(type.ordinal()).add(communicator).add(peer).add(detail).add(bytes).add(request);
  }

  /** Moves to the next record; false if there is none. */
  public boolean next() {
    if (!in.hasMore()) {
      return false;
    }
    type = TYPES[(int) in.number()];
    communicator = in.number();
    peer = (int) in.number();
    detail = in.number();
    bytes = in.number();
    request = in.number();
    return true;
  }

  public Type type() {
    return type;
  }

  public long communicator() {
    return communicator;
  }

  /** Of a one-sided call or a lock. */
  public long window() {
    return communicator;
  }

  /** The peer, root or target; -1 for a wildcard or for none. */
  public int peer() {
    return peer;
  }

  /** Of a message or probe; -1 for a wildcard. */
  public int tag() {
    return (int) detail;
  }

  public long bytes() {
    return bytes;
  }

  /** 0 in a blocking call. */
  public long request() {
    return request;
  }

  /**
   * Of polls: how many. Of a collective: how many on its communicator went unrecorded since the
   * process's last. Of sources: how many this record has.
   */
  public long count() {
    return detail;
  }

  /** Of a persistent collective: the name of the call that made it, or else nothing. */
  public String madeBy() {
    return MpiCalls.nameOfCode(2 * peer).orElse("");
  }

  /** Of a persistent collective: its place among those that were made on its communicator. */
  public long madeAs() {
    return detail;
  }

  /** Of sources: the process at this index, which is below the {@link #count}. */
  public int source(int index) {
    return peer + index * (int) bytes;
  }

  /** Of the time between polls: that of spinning or sleeping. */
  public long idle() {
    return detail;
  }

  /** Of the time between polls. */
  public long work() {
    return bytes;
  }

  /** Of the time between polls: what may have been either. */
  public long untold() {
    return communicator;
  }

  /** Of time off the core: that within the call. */
  public long offCoreInside() {
    return detail;
  }

  /** Of time off the core: that between the thread's last call and this one. */
  public long offCoreBefore() {
    return bytes;
  }

  /** Of a lock. */
  public boolean isExclusive() {
    return detail != 0;
  }
}
