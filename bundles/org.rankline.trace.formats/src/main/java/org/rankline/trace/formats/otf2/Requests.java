package org.rankline.trace.formats.otf2;

import org.jspecify.annotations.Nullable;

/**
 * Numbers the requests of one process from 1. An archive's id may be used again, and is unique in
 * its location or in its process, depending on the writer.
 */
final class Requests {
  /** What a request does. */
  enum Kind {
    SEND,
    RECEIVE,
    COLLECTIVE,
    ONE_SIDED,
    FILE,
    /** Not yet a request: the handle of a message that a probe has matched. */
    MESSAGE
  }

  /** What a probe found. */
  record Envelope(Communicators.Comm comm, int peer, int tag) {}

  /** A request that has begun. */
  static final class Request extends Chains.Link<Request> {
    final Kind kind;
    final long number;

    /** Of a message that a probe has matched, and of its receive. */
    @Nullable Envelope envelope;

    private final long id;
    private final int timeline;

    private Request(Kind kind, long number, long id, int timeline) {
      this.kind = kind;
      this.number = number;
      this.id = id;
      this.timeline = timeline;
    }
  }

  private final Chains<Request> open = new Chains<>();
  private final int capacity;
  private long numbered;
  private long incomplete;

  /** Forgets the oldest request when more than so many are open: EZTrace ends none of MPI_Irecv. */
  Requests(int capacity) {
    this.capacity = capacity;
  }

  /** A number for a request whose beginning is not known. */
  long next() {
    return ++numbered;
  }

  Request begin(Kind kind, long id, int timeline) {
    return begin(kind, id, timeline, next());
  }

  /** Begins a request. One that had this id on this timeline will never end. */
  Request begin(Kind kind, long id, int timeline, long number) {
    Request stale = find(kind, id, timeline);
    if (stale != null && stale.timeline == timeline) {
      open.remove(stale);
    }
    Request request = new Request(kind, number, id, timeline);
    open.add(request, Chains.hash(id));
    Request oldest = open.oldest();
    if (open.size() > capacity && oldest != null) {
      open.remove(oldest);
    }
    incomplete += kind == Kind.RECEIVE ? 1 : 0;
    return request;
  }

  /** Ends the request with this id: the timeline's own, or else the oldest. */
  @Nullable Request end(Kind kind, long id, int timeline) {
    Request request = find(kind, id, timeline);
    if (request != null) {
      open.remove(request);
      incomplete -= request.kind == Kind.RECEIVE ? 1 : 0;
    }
    return request;
  }

  /** The number of the open request with this id, or a new one if there is none. */
  long number(Kind kind, long id, int timeline) {
    Request request = find(kind, id, timeline);
    return request == null ? next() : request.number;
  }

  /** The receives that have not ended. */
  long incomplete() {
    return incomplete;
  }

  private @Nullable Request find(Kind kind, long id, int timeline) {
    Request found = null;
    for (Request each = open.chain(Chains.hash(id)); each != null; each = each.chained) {
      if (each.id == id && shareIds(each.kind, kind)) {
        if (each.timeline == timeline) {
          return each;
        } else if (found == null || each.number < found.number) {
          found = each;
        }
      }
    }
    return found;
  }

  /** A cancellation does not say what it ends, so those kinds must be told apart by their ids. */
  private static boolean shareIds(Kind one, Kind other) {
    return one == other || one.compareTo(Kind.RECEIVE) <= 0 && other.compareTo(Kind.RECEIVE) <= 0;
  }
}
