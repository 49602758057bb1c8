package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.formats.otf2.Communicators.Comm;
import org.rankline.trace.formats.otf2.Communicators.Targets;
import org.rankline.trace.formats.otf2.Requests.Envelope;
import org.rankline.trace.formats.otf2.Requests.Kind;
import org.rankline.trace.formats.otf2.Requests.Request;
import org.rankline.trace.model.Limits;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Gives a stream one location's records of messages and one-sided calls, and hands on the rest. */
final class MpiRecords {
  private static final Set<String> MATCHING_PROBES = Set.of("MPI_Mprobe", "MPI_Improbe");

  private final ProcessEvents process;
  private final int rank;
  private final Input in;
  private final LocalDefinitions local;
  private final int timeline;
  private final ThreadStream stream;
  private final Attributes attributes;
  private final Requests requests;
  private final Communicators communicators;
  private final CollectiveRecords collectives;

  /** The call that the location has just entered. */
  private @Nullable MpiCall call;

  private @Nullable Comm lastComm;
  private int lastCommId;

  MpiRecords(
      ProcessEvents process,
      Input in,
      LocalDefinitions local,
      int timeline,
      ThreadStream stream,
      Attributes attributes) {
    this.process = process;
    this.in = in;
    this.local = local;
    this.timeline = timeline;
    this.stream = stream;
    this.attributes = attributes;
    rank = process.rank;
    requests = process.requests;
    communicators = process.context.communicators();
    collectives = new CollectiveRecords(process, in, local, timeline, stream, attributes);
  }

  void entered(@Nullable MpiCall call) {
    this.call = call;
    collectives.entered(call);
  }

  /** Comes before each Leave. */
  void leaving() {
    collectives.leaving();
    call = null;
  }

  /** Takes a record that has only a request's id. */
  void takeRequest(int type, long id) throws IOException {
    if (type == EventType.IRECV_REQUEST) {
      long request = requests.begin(Kind.RECEIVE, id, timeline).number;
      if (attributes.has(Attribute.PROBED_SENDER)) {
        addedProbe(request);
      } else {
        stream.post(request);
      }
    } else if (type == EventType.ISEND_COMPLETE || type == EventType.REQUEST_CANCELLED) {
      Request request = requests.end(Kind.SEND, id, timeline);
      if (request != null && request.kind == Kind.SEND && type == EventType.ISEND_COMPLETE) {
        stream.complete(request.number);
      } else if (request != null) {
        stream.cancel(request.number);
      }
    }
  }

  /** Takes an opened record; false if it is not about MPI. */
  boolean take(int type, long time) throws IOException, Damage {
    switch (type) {
      case EventType.SEND, EventType.ISEND, EventType.RECV, EventType.IRECV -> message(type, time);
      case EventType.PROBE -> probe();
      case EventType.MRECV ->
          matchedReceive(
              requests.end(Kind.MESSAGE, in.number(), timeline), time, size(in.number()));
      case EventType.IMRECV_REQUEST ->
          postMatched(requests.end(Kind.MESSAGE, in.number(), timeline), in.number(), time);
      case EventType.IMRECV ->
          matchedReceive(
              requests.end(Kind.RECEIVE, in.number(), timeline), time, size(in.number()));
      default -> {
        return collectives.take(type)
            || type >= EventType.RMA_COLLECTIVE_END
                && type <= EventType.RMA_COMPLETE_NON_BLOCKING
                && oneSided(type);
      }
    }
    return true;
  }

  /** Takes the attributes of a Leave. */
  void takeAdditions() throws IOException {
    if (attributes.get(Attribute.POLLS) > 0) {
      stream.polls(attributes.get(Attribute.POLLS));
    }
    if (attributes.has(Attribute.PROBED_SENDER)) {
      addedProbe(0);
    }
    if (attributes.has(Attribute.IDLE_BETWEEN_POLLS)) {
      stream.betweenPolls(
          nanos(Attribute.IDLE_BETWEEN_POLLS),
          nanos(Attribute.WORK_BETWEEN_POLLS),
          nanos(Attribute.UNTOLD_BETWEEN_POLLS));
    }
    if (attributes.has(Attribute.OFF_CORE_INSIDE)) {
      stream.offCore(nanos(Attribute.OFF_CORE_INSIDE), nanos(Attribute.OFF_CORE_BEFORE));
    }
  }

  private long nanos(Attribute attribute) {
    return Math.max(0, Math.min(Limits.TIME / 4, attributes.get(attribute)));
  }

  private void addedProbe(long request) throws IOException {
    long comm = communicators.get((int) attributes.get(Attribute.PROBED_COMMUNICATOR)).number(rank);
    int sender = (int) attributes.get(Attribute.PROBED_SENDER) & Integer.MAX_VALUE;
    stream.probed(
        comm,
        sender,
        (int) attributes.get(Attribute.PROBED_TAG),
        size(attributes.get(Attribute.PROBED_BYTES)),
        request);
  }

  private void message(int type, long time) throws IOException, Damage {
    int inComm = in.id();
    Comm comm = comm();
    int tag = in.id();
    long bytes = in.number();
    long request = 0;
    Request posted = null;
    if (type == EventType.ISEND) {
      request = requests.begin(Kind.SEND, in.number(), timeline).number;
    } else if (type == EventType.IRECV) {
      posted = requests.end(Kind.RECEIVE, in.number(), timeline);
      request = posted == null || posted.kind != Kind.RECEIVE ? requests.next() : posted.number;
    }
    int peer = peer(comm, inComm);
    if (peer < 0) {
      if (posted != null) {
        stream.cancel(request);
      }
      return;
    }
    long number = comm.number(rank);
    if (type != EventType.IRECV && !process.context.ours()) {
      stream.communicator(number);
    }
    if (type == EventType.SEND || type == EventType.ISEND) {
      stream.send(time, number, peer, tag, size(bytes), request);
    } else {
      stream.receive(time, number, peer, tag, size(bytes), request);
    }
  }

  /** Only a matching probe takes the message, and so its place in the order of receives. */
  private void probe() throws IOException, Damage {
    int inComm = in.id();
    Comm comm = comm();
    int tag = in.id();
    long message = in.number();
    int peer = peer(comm, inComm);
    if (peer < 0) {
      return;
    }
    long request = 0;
    if (call == null ? message != Codes.UNDEFINED : MATCHING_PROBES.contains(call.name())) {
      Request handle = requests.begin(Kind.MESSAGE, message, timeline);
      handle.envelope = new Envelope(comm, peer, tag);
      request = handle.number;
    }
    process.hasProbes = true;
    stream.communicator(comm.number(rank));
    stream.probed(comm.number(rank), peer, tag, 0, request);
  }

  private void postMatched(@Nullable Request handle, long id, long time) throws IOException {
    if (handle != null && handle.envelope != null) {
      Envelope found = handle.envelope;
      requests.begin(Kind.RECEIVE, id, timeline, handle.number).envelope = found;
      stream.post(time, found.comm().number(rank), found.peer(), found.tag(), handle.number);
    }
  }

  /** Without a probe and without a size, it is a receive from MPI_PROC_NULL. */
  private void matchedReceive(@Nullable Request request, long time, long bytes) throws IOException {
    if (request != null && request.envelope != null) {
      Envelope found = request.envelope;
      stream.receive(
          time, found.comm().number(rank), found.peer(), found.tag(), bytes, request.number);
    } else if (bytes > 0) {
      process
          .context
          .warnings()
          .add(in, "skipped the receive of a matched message whose probe is not recorded");
    }
  }

  private void complete(@Nullable Request request) throws IOException {
    if (request != null) {
      stream.complete(request.number);
    }
  }

  private boolean oneSided(int type) throws IOException, Damage {
    if (type == EventType.RMA_COLLECTIVE_END) {
      in.octet(); // operation
    }
    if (type == EventType.RMA_COLLECTIVE_END || type == EventType.RMA_GROUP_SYNC) {
      in.id(); // what is synchronised
    }
    Optional<Targets> targets = communicators.window(local.windows.global(in.id()), rank);
    if (targets.isPresent()) {
      process.hasOneSided = true;
      oneSided(type, targets.get().window(), targets.get().comm());
    }
    return true;
  }

  private void oneSided(int type, long window, Comm comm) throws IOException, Damage {
    switch (type) {
      case EventType.RMA_COLLECTIVE_END -> {
        stream.communicator(comm.number(rank));
        stream.oneSided(window, ThreadStream.NO_PEER, 0, 0);
        collectives.imply(comm, 0);
      }
      case EventType.RMA_GROUP_SYNC -> {
        for (int member : communicators.members(local.groups.global(in.id()))) {
          stream.oneSided(window, Math.max(ThreadStream.NO_PEER, member), 0, 0);
        }
      }
      case EventType.RMA_REQUEST_LOCK, EventType.RMA_ACQUIRE_LOCK -> {
        int target = target(comm);
        in.number(); // which lock
        stream.lock(window, target, in.octet() == Codes.EXCLUSIVE_LOCK);
      }
      case EventType.RMA_RELEASE_LOCK, EventType.RMA_SYNC ->
          stream.oneSided(window, target(comm), 0, 0);
      case EventType.RMA_PUT, EventType.RMA_GET, EventType.RMA_ATOMIC ->
          transfer(type, window, target(comm));
      case EventType.RMA_COMPLETE_NON_BLOCKING ->
          complete(requests.end(Kind.ONE_SIDED, in.number(), timeline));
      default -> {
        // The calls that end an epoch say when its transfers are over.
      }
    }
  }

  private void transfer(int type, long window, int target) throws IOException, Damage {
    if (type == EventType.RMA_ATOMIC) {
      in.octet(); // operation
    }
    long bytes = in.number();
    long fetched = type == EventType.RMA_ATOMIC ? in.number() : 0;
    long id = in.number();
    boolean hasRequest = call != null && call.mode() == MpiCall.Mode.NONBLOCKING;
    long request = hasRequest ? requests.begin(Kind.ONE_SIDED, id, timeline).number : 0;
    stream.oneSided(window, target, size(bytes > 0 ? bytes : fetched), request);
  }

  private int target(Comm comm) throws Damage {
    int inComm = in.id();
    int target = inComm < 0 ? -1 : comm.worldRank(inComm, rank);
    return target < 0 ? ThreadStream.NO_PEER : target;
  }

  /** Negative if there is none. A negative rank is MPI_PROC_NULL. */
  private int peer(Comm comm, int inComm) {
    int peer = comm.worldRank(inComm, rank);
    if (peer < 0 && inComm >= 0) {
      process.context.warnings().add(in, "skipped a message whose peer is not in its communicator");
    }
    process.hasMessages |= peer >= 0;
    return peer;
  }

  private long size(long bytes) {
    if (bytes < 0 || bytes > TraceSink.MAX_NUMBER) {
      process
          .context
          .warnings()
          .add(in, "a message has an impossible size, and is counted as empty");
      return 0;
    }
    return bytes;
  }

  private Comm comm() throws Damage {
    int id = local.comms.global(in.id());
    if (lastComm == null || id != lastCommId) {
      lastComm = communicators.get(id);
      lastCommId = id;
    }
    return lastComm;
  }
}
