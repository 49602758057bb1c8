package org.rankline.trace.formats.otf2;

import org.rankline.trace.formats.common.Keys;

/** A send or a receive. */
final class Half extends Chains.Link<Half> {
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

  // The list of like halves that wait; only its first half knows the last.
  Half next;
  Half last;

  Half(boolean send, long request) {
    this.send = send;
    this.request = request;
  }

  /** Whether the two have the same sender, receiver, communicator and tag. */
  boolean isLike(Half other) {
    return from == other.from
        && to == other.to
        && tag == other.tag
        && communicator == other.communicator;
  }

  /** The same for halves that are alike. */
  int envelopeHash() {
    return Chains.hash(Keys.of(tag, Chains.hash(Keys.of(from, to)) ^ Long.hashCode(communicator)));
  }
}
