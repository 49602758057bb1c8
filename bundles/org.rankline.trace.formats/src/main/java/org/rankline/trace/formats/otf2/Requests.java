package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The requests of one process. MPI matches receives in the order they were posted, but an archive
 * names a receive's sender only when it completes, so complete ones wait here for earlier ones.
 */
final class Requests {
  /** An archive's id is unique in its location or in its process, depending on the writer. */
  private final Map<Long, List<Half>> open = new LinkedHashMap<>();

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
    List<Half> same = open.computeIfAbsent(id, unused -> new ArrayList<>(1));
    int at = indexOf(same, timeline);
    if (at >= 0) {
      same.remove(at).awaited = false;
    }
    same.add(half);
    if (open.size() > Math.max(capacity, 1024)) {
      open.remove(open.keySet().iterator().next()).forEach(old -> old.awaited = false);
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
    List<Half> same = open.remove(id);
    if (same == null) {
      return null;
    }
    Half half = same.remove(Math.max(0, indexOf(same, timeline)));
    if (!same.isEmpty()) {
      open.put(id, same);
    }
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

  private static int indexOf(List<Half> halves, int timeline) {
    for (int i = 0; i < halves.size(); i++) {
      if (halves.get(i).timeline == timeline) {
        return i;
      }
    }
    return -1;
  }
}
