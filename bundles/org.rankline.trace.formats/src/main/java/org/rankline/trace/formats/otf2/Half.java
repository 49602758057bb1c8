package org.rankline.trace.formats.otf2;

/** A send or a receive. Two are equal if they could be the halves of one message. */
final class Half {
  final boolean send;

  /** The request's number on its process, from 1; 0 for a blocking call. */
  final long request;

  // These are known once the half is complete.
  boolean complete;
  int timeline;
  long time;
  int from;
  int to;
  long communicator;
  int tag;
  long bytes;

  /** Of a receive: later ones wait for it. */
  boolean awaited;

  // The list of equal halves that wait; only its first half knows the last.
  Half next;
  Half last;

  Half(boolean send, long request) {
    this.send = send;
    this.request = request;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Half half
        && from == half.from
        && to == half.to
        && tag == half.tag
        && communicator == half.communicator;
  }

  @Override
  public int hashCode() {
    int multiplier = 0x9E3779B1;
    return ((from * multiplier + to) * multiplier + tag) * multiplier + Long.hashCode(communicator);
  }
}
