package org.rankline.trace.analysis.hangs;

import static org.rankline.trace.read.ThreadStream.ANY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.rankline.trace.Awaited;
import org.rankline.trace.Communicator;
import org.rankline.trace.Oddity;
import org.rankline.trace.index.query.Cursor;
import org.rankline.trace.index.store.DrawableKind;
import org.rankline.trace.model.TimeRange;

/** Pairs the sends and receives that are open at the end, and says what the rest wait for. */
final class MessageNeeds {
  private record Envelope(int sender, long communicator, int tag) {
    boolean fits(Awaited receive) {
      return isFrom(receive) && communicator == receive.communicator() && hasTag(receive);
    }

    boolean isFrom(Awaited receive) {
      return receive.peer() == ANY || receive.peer() == sender;
    }

    boolean hasTag(Awaited receive) {
      return receive.tag() == ANY || receive.tag() == tag;
    }

    /** Whether only the tag is wrong, or only the communicator. */
    boolean nearlyFits(Awaited receive) {
      return isFrom(receive) && communicator == receive.communicator() != hasTag(receive);
    }
  }

  /** How many messages of one envelope have no finished receive, and how many a posted one. */
  private static final class Queue {
    private long sent;
    private long taken;
  }

  /** An operation of a rank: a request, or else the own one of a thread's call. */
  private record Operation(int process, int timeline, long request) {
    static Operation of(RankEnd rank, int timeline, long request) {
      return new Operation(rank.process, request == 0 ? timeline : -1, request);
    }
  }

  private record Sent(Queue queue, long position) {}

  private record Wildcard(long communicator, int tag, int side) {}

  private final Job job;

  /** By receiver, the envelopes with a message that no receive takes. */
  private final Map<Integer, Map<Envelope, Queue>> untaken = new HashMap<>();

  /** By receiver, the receives that take no message. */
  private final Map<Integer, List<Awaited>> unfed = new HashMap<>();

  private final Map<Operation, Sent> sends = new HashMap<>();
  private final Set<Operation> fed = new HashSet<>();
  private final Map<Wildcard, Need> wildcards = new HashMap<>();
  private final Map<Long, List<RankSet>> sides = new HashMap<>();

  MessageNeeds(Job job) {
    this.job = job;
    job.ranks.forEach(this::addSends);
    job.ranks.forEach(this::addReceives);
  }

  private void addSends(RankEnd rank) {
    Map<Operation, Awaited> awaited = new LinkedHashMap<>();
    Map<Operation, Long> since = new HashMap<>();
    for (BlockedCall call : rank.calls) {
      for (Awaited send : call.operations) {
        if (send.kind() == Awaited.Kind.SEND) {
          Operation operation = Operation.of(rank, call.timeline, send.request());
          History.Request request = rank.history.requests.get(send.request());
          awaited.put(operation, send);
          since.put(operation, request == null ? call.since : request.since());
        }
      }
    }
    for (int timeline : rank.timelines) {
      Cursor half = job.query.cursor(timeline, DrawableKind.LOOSE, TimeRange.ALL);
      while (half.next()) {
        if (half.oddity() != Oddity.UNMATCHED_SEND) {
          continue;
        }
        Operation operation = Operation.of(rank, timeline, half.sendRequest());
        boolean isAwaited = half.start() >= since.getOrDefault(operation, Long.MAX_VALUE);
        RankEnd receiver = job.rank(half.peer());
        // One from before the end of the receiver's gap may have been received in that.
        if (isAwaited || receiver != null && half.start() >= receiver.history.gapEnd) {
          Sent sent = add(half.peer(), new Envelope(rank.process, half.communicator(), half.tag()));
          if (isAwaited) {
            sends.put(operation, sent);
          }
        }
      }
    }
    awaited.forEach(
        (operation, send) -> {
          boolean unrecorded =
              since.getOrDefault(operation, 0L) < rank.history.gapEnd
                  || send.request() != 0 && !rank.history.requests.containsKey(send.request());
          if (unrecorded && !sends.containsKey(operation)) {
            Envelope envelope = new Envelope(rank.process, send.communicator(), send.tag());
            sends.put(operation, add(send.peer(), envelope));
          }
        });
  }

  private Sent add(int receiver, Envelope envelope) {
    Queue queue =
        untaken
            .computeIfAbsent(receiver, key -> new LinkedHashMap<>())
            .computeIfAbsent(envelope, key -> new Queue());
    return new Sent(queue, queue.sent++);
  }

  private void addReceives(RankEnd rank) {
    Map<Operation, Awaited> posted = new LinkedHashMap<>();
    for (History.Request request : rank.history.requests.values()) {
      Awaited receive = request.operation();
      if (receive.kind() == Awaited.Kind.RECEIVE && request.since() >= rank.history.gapEnd) {
        posted.put(Operation.of(rank, -1, receive.request()), receive);
      }
    }
    for (BlockedCall call : rank.calls) {
      call.operations.stream()
          .filter(receive -> receive.kind() == Awaited.Kind.RECEIVE)
          .forEach(
              receive -> posted.put(Operation.of(rank, call.timeline, receive.request()), receive));
    }
    Map<Envelope, Queue> messages = untaken.getOrDefault(rank.process, Map.of());
    posted.forEach(
        (operation, receive) -> {
          Envelope envelope = find(messages, receive).orElse(null);
          Queue queue = envelope == null ? null : messages.get(envelope);
          if (queue == null) {
            unfed.computeIfAbsent(rank.process, key -> new ArrayList<>()).add(receive);
            return;
          }
          fed.add(operation);
          if (++queue.taken == queue.sent) {
            messages.remove(envelope);
          }
        });
  }

  private static Optional<Envelope> find(Map<Envelope, Queue> messages, Awaited receive) {
    return receive.peer() == ANY || receive.tag() == ANY
        ? messages.keySet().stream().filter(envelope -> envelope.fits(receive)).findFirst()
        : Optional.of(new Envelope(receive.peer(), receive.communicator(), receive.tag()))
            .filter(messages::containsKey);
  }

  Need ofSend(RankEnd rank, BlockedCall call, Awaited send) {
    if (send.peer() < 0) {
      return Need.UNKNOWN;
    }
    Sent sent = sends.get(Operation.of(rank, call.timeline, send.request()));
    if (sent == null || sent.position() < sent.queue().taken) {
      return Need.NOBODY;
    }
    Envelope envelope = new Envelope(rank.process, send.communicator(), send.tag());
    String hint =
        unfed.getOrDefault(send.peer(), List.of()).stream()
            .filter(envelope::nearlyFits)
            .findFirst()
            .map(receive -> hint(envelope, send.peer(), receive))
            .orElse("");
    return new Need(RankSet.of(send.peer()), false, detail(send), hint);
  }

  /** Of a receive or a probe. */
  Need ofReceive(RankEnd rank, BlockedCall call, Awaited receive) {
    Map<Envelope, Queue> messages = untaken.getOrDefault(rank.process, Map.of());
    if (receive.kind() == Awaited.Kind.PROBE
        ? find(messages, receive).isPresent()
        : fed.contains(Operation.of(rank, call.timeline, receive.request()))) {
      return Need.NOBODY;
    }
    RankSet senders = receive.peer() == ANY ? senders(rank, receive) : RankSet.of(receive.peer());
    if (senders.isEmpty()) {
      return Need.UNKNOWN;
    }
    boolean any = senders.size() > 1;
    Optional<Envelope> near =
        messages.keySet().stream().filter(envelope -> envelope.nearlyFits(receive)).findFirst();
    if (!any || near.isPresent()) {
      String hint = near.map(envelope -> hint(envelope, rank.process, receive)).orElse("");
      return new Need(senders, any, detail(receive), hint);
    }
    return wildcards.computeIfAbsent(
        new Wildcard(receive.communicator(), receive.tag(), senders.get(0)),
        key -> new Need(senders, true, detail(receive), ""));
  }

  /** The members, or on an intercommunicator those of the other group. */
  private RankSet senders(RankEnd rank, Awaited receive) {
    List<RankSet> groups = sides.computeIfAbsent(receive.communicator(), this::groups);
    return groups.get(groups.size() > 1 && groups.get(0).contains(rank.process) ? 1 : 0);
  }

  private List<RankSet> groups(long number) {
    Communicator found = number < 0 ? null : job.query.communicator(number).orElse(null);
    return found == null || found.remote().length == 0
        ? List.of(job.members(number))
        : List.of(RankSet.of(found.members()), RankSet.of(found.remote()));
  }

  private String detail(Awaited operation) {
    return (operation.tag() == ANY ? "any tag" : "tag " + operation.tag())
        + ", "
        + job.name(operation.communicator());
  }

  private String hint(Envelope sent, int receiver, Awaited receive) {
    boolean tag = !sent.hasTag(receive);
    return "Rank %d has sent to rank %d %s, but the receive is %s"
        .formatted(
            sent.sender(),
            receiver,
            tag ? "with tag " + sent.tag() : "on " + job.name(sent.communicator()),
            tag ? "for tag " + receive.tag() : "on " + job.name(receive.communicator()));
  }
}
