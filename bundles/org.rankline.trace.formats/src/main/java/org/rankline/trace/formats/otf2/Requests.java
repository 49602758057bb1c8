package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The requests of one process. MPI matches receives in the order they were posted, but an archive
 * names a receive's sender only when it completes, so complete ones wait here for earlier ones.
 */
final class Requests {
  /** A transfer that has begun. */
  private static final class Open extends Chains.Link<Open> {
    private final long id;
    private final Half half;

    /** The next transfer with this id, which is on another timeline. */
    private Open same;

    Open(long id, Half half) {
      this.id = id;
      this.half = half;
    }
  }

  /**
   * The first transfer of each id. An archive's id is unique in its location or in its process,
   * depending on the writer.
   */
  private final Chains<Open> open = new Chains<>();

  private final Deque<Half> posted = new ArrayDeque<>();
  private final Messages messages;
  private final int capacity;
  private long numbered;
  private long incomplete;

  /** Stops waiting for a receive once {@code capacity} others have been posted after it. */
  Requests(Messages messages, int capacity) {
    this.messages = messages;
    this.capacity = capacity;
  }

  /** Begins a transfer. One that had this id on this timeline will never complete. */
  Half begin(boolean send, long id, int timeline) throws IOException {
    Half half = new Half(send, ++numbered);
    half.timeline = timeline;
    Open first = find(id);
    Open stale = on(timeline, first);
    if (stale != null) {
      stale.half.awaited = false;
      first = remove(stale, first);
    }
    if (first == null) {
      open.add(new Open(id, half), Chains.hash(id));
    } else {
      Open last = first;
      while (last.same != null) {
        last = last.same;
      }
      last.same = new Open(id, half);
    }
    if (open.size() > Math.max(capacity, 1024)) {
      for (Open old = open.oldest(); old != null; old = old.same) {
        old.half.awaited = false;
      }
      open.remove(open.oldest());
    }
    if (!send) {
      incomplete++;
      half.awaited = true;
      posted.add(half);
      release();
    }
    return half;
  }

  /** Ends the transfer with this id, preferring the timeline's own; null if there is none. */
  Half end(long id, int timeline) {
    Open first = find(id);
    if (first == null) {
      return null;
    }
    Open own = on(timeline, first);
    Open ended = own == null ? first : own;
    remove(ended, first);
    Half half = ended.half;
    if (!half.send) {
      incomplete--;
    }
    return half;
  }

  /** The receive with this id, or a new one if its posting is not known. */
  Half endReceive(long id, int timeline) {
    Half half = end(id, timeline);
    return half == null || half.send ? new Half(false, ++numbered) : half;
  }

  /** Takes a receive whose sender is now known. */
  void received(Half half) throws IOException {
    if (!half.awaited) {
      if (posted.isEmpty()) {
        messages.add(half);
        return;
      }
      posted.add(half);
    }
    half.complete = true;
    half.awaited = false;
    release();
  }

  /** Takes a receive that will have no sender. */
  void drop(Half half) throws IOException {
    half.awaited = false;
    release();
  }

  /** Lets go of all receives, and returns how many never completed. */
  long finish() throws IOException {
    posted.forEach(half -> half.awaited = false);
    release();
    return incomplete;
  }

  private void release() throws IOException {
    while (!posted.isEmpty() && (!posted.peek().awaited || posted.size() > capacity)) {
      Half half = posted.remove();
      half.awaited = false;
      if (half.complete) {
        messages.add(half);
      }
    }
  }

  private Open find(long id) {
    Open first = open.chain(Chains.hash(id));
    while (first != null && first.id != id) {
      first = first.chained;
    }
    return first;
  }

  private static Open on(int timeline, Open first) {
    Open each = first;
    while (each != null && each.half.timeline != timeline) {
      each = each.same;
    }
    return each;
  }

  /** Removes one of the transfers of an id, and returns the first of those that are left. */
  private Open remove(Open transfer, Open first) {
    if (transfer == first) {
      open.remove(first);
      if (first.same != null) {
        open.add(first.same, first.hash);
      }
      return first.same;
    }
    Open before = first;
    while (before.same != transfer) {
      before = before.same;
    }
    before.same = transfer.same;
    return first;
  }
}
