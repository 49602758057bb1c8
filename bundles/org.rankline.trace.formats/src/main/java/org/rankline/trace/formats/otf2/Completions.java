package org.rankline.trace.formats.otf2;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.otf2.Additions.Attribute;

/**
 * Reads ahead in one event file for the completions of non-blocking collectives. Only those say the
 * communicator, which is needed where the collective begins.
 */
final class Completions {
  /**
   * What a collective's last record says.
   *
   * @param comm a global id
   * @param bytes what the rank sent or, if nothing, what it received
   * @param receives whether it received anything
   * @param skipped see {@link Attribute#SKIPPED_COLLECTIVES}
   */
  record Collective(int comm, int root, long bytes, boolean receives, long skipped) {
    static Collective read(Input in, LocalDefinitions local, Attributes attributes) throws Damage {
      in.octet(); // the operation, which the region names
      int comm = local.comms.global(in.id());
      int root = in.id();
      long sent = in.number();
      long received = in.number();
      return new Collective(
          comm,
          root,
          Math.max(0, sent > 0 ? sent : received),
          received != 0,
          attributes.get(Attribute.SKIPPED_COLLECTIVES));
    }
  }

  private final Input in;
  private final LocalDefinitions local;
  private final boolean ours;
  private final int capacity;
  private final Attributes attributes = new Attributes();
  private final Map<Long, Deque<Collective>> found = new HashMap<>();
  private int count;
  private boolean ended;

  /** Looks past no more than {@code capacity} completions that nobody has asked for. */
  Completions(Input in, LocalDefinitions local, boolean ours, int capacity) {
    this.in = in;
    this.local = local;
    this.ours = ours;
    this.capacity = capacity;
  }

  /** The next completion of the request with this id. */
  @Nullable Collective take(long id) {
    try {
      while (!ended && count < capacity && !found.containsKey(id)) {
        ended = !readNext();
      }
    } catch (Damage damage) {
      // The reading of the events comes here too, and reports it.
      ended = true;
    }
    Deque<Collective> queue = found.get(id);
    if (queue == null) {
      return null;
    } else if (queue.size() == 1) {
      found.remove(id);
    }
    count--;
    return queue.remove();
  }

  private boolean readNext() throws Damage {
    for (int type = in.type(); type != Codes.END_OF_FILE; type = in.type()) {
      if (type == EventType.TIME_STAMP) {
        in.word();
      } else if (EventType.isBare(type)) {
        in.number();
        attributes.clear();
      } else if (readWithLength(type)) {
        return true;
      }
    }
    return false;
  }

  private boolean readWithLength(int type) throws Damage {
    in.open();
    if (type == EventType.COLLECTIVE_COMPLETE) {
      Collective collective = Collective.read(in, local, attributes);
      found.computeIfAbsent(in.number(), unused -> new ArrayDeque<>(1)).add(collective);
      count++;
    }
    attributes.clear();
    if (type == EventType.ATTRIBUTES && ours) {
      attributes.read(in, true);
    }
    in.close();
    return type == EventType.COLLECTIVE_COMPLETE;
  }
}
