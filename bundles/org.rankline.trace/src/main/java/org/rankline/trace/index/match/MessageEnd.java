package org.rankline.trace.index.match;

import org.rankline.trace.read.ThreadStream;

/** A send or a receive. One object is filled again and again, since there are millions. */
public final class MessageEnd {
  /** What an end is. */
  enum Kind {
    /** Nothing: a cancelled end, or a receive that is known only to be posted. */
    NONE,
    SEND,
    RECEIVE,
    /** A receive that takes a message, though the trace does not show it complete. */
    POSTED,
    /** A receive with a wildcard that has not completed. */
    WILDCARD
  }

  Kind kind = Kind.NONE;
  int process;
  int timeline;
  long time;
  long communicator;
  int peer;
  int tag;

  /** Of an unrecorded end: how many like it there are. */
  long bytes;

  long request;

  /** Says whose end it is. */
  public MessageEnd on(int process, int timeline) {
    this.process = process;
    this.timeline = timeline;
    return this;
  }

  /** Sets the rest, as {@link ThreadStream#send} has it. */
  public MessageEnd set(long time, long communicator, int peer, int tag, long bytes, long request) {
    this.time = time;
    this.communicator = communicator;
    this.peer = peer;
    this.tag = tag;
    this.bytes = time == ThreadStream.UNRECORDED ? 1 : bytes;
    this.request = request;
    return this;
  }

  /** Makes it stand for so many ends that are not shown. */
  public MessageEnd unrecorded(long count) {
    time = ThreadStream.UNRECORDED;
    bytes = count;
    return this;
  }

  boolean isRecorded() {
    return time != ThreadStream.UNRECORDED;
  }

  int sender() {
    return isSend() ? process : peer;
  }

  int receiver() {
    return isSend() ? peer : process;
  }

  public boolean isSend() {
    return kind == Kind.SEND;
  }

  public int timeline() {
    return timeline;
  }

  public long time() {
    return time;
  }

  public long communicator() {
    return communicator;
  }

  /** The other process. */
  public int peer() {
    return peer;
  }

  public int tag() {
    return tag;
  }

  public long bytes() {
    return bytes;
  }

  public long request() {
    return request;
  }
}
