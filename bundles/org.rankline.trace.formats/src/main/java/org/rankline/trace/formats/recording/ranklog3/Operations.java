package org.rankline.trace.formats.recording.ranklog3;

import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.rankline.trace.Awaited;
import org.rankline.trace.Category;
import org.rankline.trace.formats.recording.run.Communicators;
import org.rankline.trace.formats.recording.run.DamageException;
import org.rankline.trace.formats.recording.run.Rank;
import org.rankline.trace.formats.recording.run.RankStreams;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/** Puts what happens within a rank's calls in the sink's terms. All its threads share this. */
final class Operations {
  private static final int EXCLUSIVE_LOCK = 2;
  private static final int INFO_BYTES = 32;

  /** In the order of the file's numbers. */
  private static final List<Awaited.Kind> KINDS =
      List.of(
          Awaited.Kind.SEND,
          Awaited.Kind.RECEIVE,
          Awaited.Kind.COLLECTIVE,
          Awaited.Kind.PROBE,
          Awaited.Kind.ACCESS,
          Awaited.Kind.PEER);

  private final Rank rank;
  private final Definitions definitions;
  private final RankStreams streams;

  /** By call, one more than its category. */
  private int[] categories = {};

  private final BitSet polling = new BitSet();
  private int idle = -1;
  private boolean paused;
  private int latestNumber;
  private Communicators.Entry latest;

  Operations(Rank rank, Definitions definitions, RankStreams streams) {
    this.rank = rank;
    this.definitions = definitions;
    this.streams = streams;
    latest = Objects.requireNonNull(rank.communicators.get(0));
  }

  int category(int call) {
    if (call >= categories.length) {
      categories = Arrays.copyOf(categories, call + 1);
    }
    if (categories[call] == 0) {
      categories[call] = 1 + streams.call(Ranklog3.name(call));
      polling.set(call, MpiCalls.spelled(Ranklog3.name(call)).filter(MpiCall::polls).isPresent());
    }
    return categories[call] - 1;
  }

  boolean polls(int call) {
    category(call);
    return polling.get(call);
  }

  /** The category of the idle time between polls. */
  int idle() {
    if (idle < 0) {
      idle = streams.category(Category.IDLE);
    }
    return idle;
  }

  /** Opens a call, and returns its category. It is on its own world until a record says more. */
  int enter(ThreadStream stream, int call, long time) throws IOException {
    int category = category(call);
    stream.enter(category, time);
    if (rank.world.number() != 0) {
      stream.communicator(rank.world.number());
    }
    return category;
  }

  void give(ThreadStream stream, Records record, long time) throws IOException {
    switch (record.type) {
      case Records.SEND, Records.POST, Records.RECEIVE, Records.FOUND, Records.PROBING ->
          message(stream, record, record.hidden ? ThreadStream.UNRECORDED : time);
      case Records.COMPLETE -> stream.complete(record.request);
      case Records.CANCELLED -> stream.cancel(record.request);
      case Records.ON -> stream.communicator(entry(record).number);
      case Records.COLLECTIVE -> {
        stream.collective(entry(record).number, peer(record), size(record.bytes), record.request);
        if (record.madeBy != 0) {
          stream.madeBy(Ranklog3.name(record.madeBy), record.madeAs);
        }
      }
      case Records.PEERS -> stream.sources(sources(record));
      case Records.ACCESS ->
          access(stream, entry(record), peer(record), record.bytes, record.request);
      case Records.USER_EVENT -> {
        byte[] info =
            record.info.length == 0 ? record.info : Arrays.copyOf(record.info, INFO_BYTES);
        streams.userEvent(stream, record.kind, entry(record).number, info, time);
      }
      case Records.PAUSE -> {
        paused = true;
        stream.pause(time);
      }
      case Records.RESUME -> {
        paused = false;
        stream.resume(time);
      }
      case Records.SKIPPED -> skip(stream, record);
      default -> {}
    }
  }

  private int[] sources(Records record) throws DamageException {
    Communicators.Entry entry = entry(record);
    int most = entry.members.length + entry.remote.length;
    return record.peers.stream()
        .flatMapToLong(run -> Definitions.peers(List.of(run)).limit(run.stride() == 0 ? 1 : most))
        .mapToInt(peer -> definitions.process(record.communicator, peer))
        .filter(process -> process >= 0)
        .toArray();
  }

  private void message(ThreadStream stream, Records record, long time) throws IOException {
    long communicator = entry(record).number;
    int peer = peer(record);
    boolean asks = record.type == Records.POST || record.type == Records.PROBING;
    if (peer < 0 && !(asks && record.peer == Records.ANY)) {
      stranger(stream, record);
      return;
    }
    int tag = record.tag;
    long bytes = size(record.bytes);
    switch (record.type) {
      case Records.SEND -> stream.send(time, communicator, peer, tag, bytes, record.request);
      case Records.POST -> stream.post(time, communicator, peer, tag, record.request);
      case Records.RECEIVE -> stream.receive(time, communicator, peer, tag, bytes, record.request);
      case Records.FOUND -> stream.probed(communicator, peer, tag, bytes, record.request);
      default -> stream.probing(communicator, peer, tag);
    }
  }

  /** The peer is of a world that was not recorded, or whose link to this one is not known. */
  private void stranger(ThreadStream stream, Records record) throws IOException {
    if (record.type == Records.SEND || record.type == Records.RECEIVE) {
      streams.countStranger();
    }
    if (record.type == Records.RECEIVE && record.request != 0) {
      stream.cancel(record.request);
    }
  }

  private void skip(ThreadStream stream, Records record) throws IOException {
    long communicator = entry(record).number;
    int peer = peer(record);
    if (record.kind == Records.COLLECTING) {
      stream.skipCollectives(communicator, record.count);
    } else if (record.kind == Records.SENDING && peer >= 0) {
      stream.skipSends(communicator, peer, record.tag, record.count);
    } else if (record.kind == Records.RECEIVING && peer >= 0) {
      stream.skipReceives(communicator, peer, record.tag, record.count);
    }
  }

  private static void access(
      ThreadStream stream, Communicators.Entry object, int target, long bytes, long request) {
    stream.communicator(object.number);
    if (object.kind == Communicators.Kind.WINDOW) {
      stream.oneSided(object.number, target, size(bytes), request);
    }
  }

  /**
   * Gives a synchronisation with the group that may follow it, and moves to the record after them.
   *
   * @return whether there is one
   */
  boolean synchronize(ThreadStream stream, Records record) throws IOException {
    Communicators.Entry window = entry(record);
    int own = record.communicator;
    int target = peer(record);
    int lock = record.kind;
    boolean more = record.next();
    stream.communicator(window.number);
    if (more && record.type == Records.PEERS) {
      for (long peer : Definitions.peers(record.peers).limit(window.members.length).toArray()) {
        stream.oneSided(window.number, definitions.process(own, peer), 0, 0);
      }
      return record.next();
    } else if (lock == 0) {
      stream.oneSided(window.number, target, 0, 0);
    } else {
      stream.lock(window.number, target, lock == EXCLUSIVE_LOCK);
    }
    return more;
  }

  /** Empty if its kind is one of a later release. */
  Optional<Awaited> awaited(Status.Wait wait) {
    if (wait.kind() < Records.SENDING || wait.kind() > KINDS.size()) {
      return Optional.empty();
    }
    Communicators.Entry entry = rank.communicators.get(wait.communicator());
    int peer = definitions.process(wait.communicator(), wait.peer());
    return Optional.of(
        new Awaited(
            KINDS.get(wait.kind() - Records.SENDING),
            entry == null ? Awaited.UNKNOWN : entry.number,
            peer < 0 && wait.peer() != Records.ANY ? Awaited.UNKNOWN : peer,
            wait.tag(),
            wait.request()));
  }

  /** Begins the operations of a call that never returned. */
  void begin(ThreadStream stream, List<Status.Wait> waits, long time) throws IOException {
    for (Status.Wait wait : waits) {
      begin(stream, wait, time);
    }
  }

  /** In a pause the messages before it are not counted yet, so its place is not known. */
  private void begin(ThreadStream stream, Status.Wait wait, long time) throws IOException {
    Communicators.Entry entry = rank.communicators.get(wait.communicator());
    int peer = definitions.process(wait.communicator(), wait.peer());
    if (wait.request() != 0 || entry == null) {
      return;
    }
    stream.communicator(entry.number);
    if (paused || peer < 0 && wait.peer() != Records.ANY) {
      return;
    }
    long bytes = size(wait.bytes());
    if (wait.kind() == Records.SENDING && peer >= 0) {
      stream.send(time, entry.number, peer, wait.tag(), bytes, 0);
    } else if (wait.kind() == Records.RECEIVING) {
      stream.post(time, entry.number, peer, wait.tag(), 0);
    } else if (wait.kind() == Records.COLLECTING) {
      stream.collective(entry.number, peer, bytes, 0);
    } else if (wait.kind() == Records.PEEKING) {
      stream.probing(entry.number, peer, wait.tag());
    } else if (wait.kind() == Records.ACCESSING) {
      access(stream, entry, peer, bytes, 0);
    }
  }

  private Communicators.Entry entry(Records record) throws DamageException {
    if (record.communicator != latestNumber) {
      Communicators.Entry entry = rank.communicators.get(record.communicator);
      if (entry == null) {
        throw record.damage("a communicator is not defined");
      }
      latestNumber = record.communicator;
      latest = entry;
    }
    return latest;
  }

  private int peer(Records record) {
    return definitions.process(record.communicator, record.peer);
  }

  private static long size(long bytes) {
    return Math.max(0, Math.min(bytes, TraceSink.MAX_NUMBER));
  }
}
