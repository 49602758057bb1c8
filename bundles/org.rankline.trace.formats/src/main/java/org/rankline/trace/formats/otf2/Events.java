package org.rankline.trace.formats.otf2;

import java.io.IOException;
import org.rankline.trace.model.Limits;
import org.rankline.trace.read.TraceSink;

/** The event file of one location, read a record at a time. */
final class Events {
  /** What all locations share. */
  record Shared(
      Regions regions,
      Communicators communicators,
      Messages messages,
      Skipped skipped,
      Warnings warnings,
      long firstTick,
      double nanosPerTick) {}

  // Types of record. A time stamp holds for all records up to the next one.
  static final int TIME_STAMP = 5;
  static final int ENTER = 12;
  static final int LEAVE = 13;
  private static final int SEND = 14;
  private static final int ISEND = 15;
  static final int ISEND_COMPLETE = 16;
  static final int IRECV_REQUEST = 17;
  private static final int RECV = 18;
  private static final int IRECV = 19;
  static final int REQUEST_TEST = 20;
  private static final int REQUEST_CANCELLED = 21;
  private static final int COLLECTIVE_BEGIN = 22;
  static final int COLLECTIVE_END = 23;
  private static final int OMP_FORK = 24;
  private static final int OMP_TASK_CREATE = 28;
  private static final int OMP_TASK_SWITCH = 29;
  private static final int OMP_TASK_COMPLETE = 30;
  private static final int CONTEXT_ENTER = 66;
  private static final int CONTEXT_LEAVE = 67;

  /** As a root on an intercommunicator: MPI_ROOT. */
  private static final int ROOT_SELF = -2;

  final Input in;

  /** The time of the next record. */
  long time;

  private final Shared shared;
  private final LocalDefinitions local;
  private final Requests requests;
  private final Calls calls;
  private final int process;
  private final int timeline;
  private Communicators.Communicator lastCommunicator;
  private int lastCommunicatorId;

  Events(
      Input in,
      Shared shared,
      LocalDefinitions local,
      Requests requests,
      TraceSink sink,
      int process,
      int timeline) {
    this.in = in;
    this.shared = shared;
    this.local = local;
    this.requests = requests;
    this.process = process;
    this.timeline = timeline;
    calls = new Calls(sink, timeline);
    time = -Limits.TIME;
  }

  /** Reads up to and including the next time stamp; false if the file ends first. */
  boolean step() throws IOException {
    try {
      for (int type = in.type(); type != Input.END_OF_FILE; type = in.type()) {
        if (type == TIME_STAMP) {
          time = nanos(local.correct(in.word()) - shared.firstTick);
          return true;
        } else if (time == -Limits.TIME) {
          throw in.damaged();
        }
        take(type);
      }
    } catch (Damage damage) {
      shared.warnings.add(in.path, damage);
    }
    calls.finish();
    return false;
  }

  private long nanos(long ticks) throws Damage {
    long nanos = shared.nanosPerTick == 1 ? ticks : Math.round(ticks * shared.nanosPerTick);
    if (nanos <= -Limits.TIME || nanos >= Limits.TIME) {
      throw new Damage(in.start, "a time out of range; the rest of this file is left out");
    }
    return nanos;
  }

  /** The oldest records of a single number have no length. */
  private void take(int type) throws IOException, Damage {
    switch (type) {
      case ENTER -> calls.enter(shared.regions.category(local.regions.global(in.id()), in), time);
      case LEAVE -> leave(shared.regions.category(local.regions.global(in.id()), in));
      case IRECV_REQUEST ->
          calls.note(Calls.REQUEST, requests.begin(false, in.number(), timeline).request);
      case ISEND_COMPLETE, REQUEST_CANCELLED -> endRequest(type);
      case REQUEST_TEST, OMP_FORK, OMP_TASK_CREATE, OMP_TASK_SWITCH, OMP_TASK_COMPLETE -> {
        in.number();
        shared.skipped.add(type);
      }
      default -> takeWithLength(type);
    }
  }

  private void takeWithLength(int type) throws IOException, Damage {
    in.open();
    switch (type) {
      case SEND, ISEND, RECV, IRECV -> message(type);
      case COLLECTIVE_END -> collective();
      case CONTEXT_ENTER -> calls.enter(context(), time);
      case CONTEXT_LEAVE -> leave(context());
      case COLLECTIVE_BEGIN -> {
        // Its end says everything.
      }
      default -> shared.skipped.add(type);
    }
    in.close();
  }

  private int context() throws Damage {
    return shared.regions.categoryOfContext(local.contexts.global(in.id()), in);
  }

  private void leave(int category) throws IOException {
    if (!calls.leave(category, time)) {
      shared.warnings.add(in, "a state ends before it starts, and is shown with no length");
    }
  }

  private void endRequest(int type) throws IOException, Damage {
    Half half = requests.end(in.number(), timeline);
    if (half == null) {
      return;
    }
    if (!half.send) {
      requests.drop(half);
    } else if (type == ISEND_COMPLETE) {
      calls.completed(half.request);
    } else {
      shared.warnings.add(in, "a send was cancelled, so later ones like it may be paired wrongly");
    }
  }

  private void message(int type) throws IOException, Damage {
    int rank = in.id();
    Communicators.Communicator communicator = communicator();
    int tag = in.id();
    long bytes = in.number();
    Half half =
        switch (type) {
          case ISEND -> requests.begin(true, in.number(), timeline);
          case IRECV -> requests.endReceive(in.number(), timeline);
          default -> new Half(type == SEND, 0);
        };
    int peer = communicator.worldRank(rank, process);
    if (peer < 0) {
      // A negative rank is MPI_PROC_NULL.
      if (rank >= 0) {
        shared.warnings.add(in, "skipped a message whose peer is not in its communicator");
      }
      requests.drop(half);
      return;
    }
    if (bytes < 0 || bytes > TraceSink.MAX_NUMBER) {
      shared.warnings.add(in, "a message has an impossible size, and is counted as empty");
      bytes = 0;
    }
    half.timeline = timeline;
    half.time = time;
    half.from = half.send ? process : peer;
    half.to = half.send ? peer : process;
    half.communicator = communicator.number(process);
    half.tag = tag;
    half.bytes = bytes;
    if (type != IRECV) {
      calls.communicator(half.communicator);
    }
    if (type == ISEND) {
      calls.note(Calls.REQUEST, half.request);
    }
    if (half.send) {
      shared.messages.add(half);
    } else {
      requests.received(half);
    }
  }

  private void collective() throws Damage {
    in.octet(); // the operation, which the region names
    Communicators.Communicator communicator = communicator();
    int rank = in.id();
    long sent = in.number();
    long received = in.number();
    int root = rank >= 0 ? communicator.worldRank(rank, process) : rank == ROOT_SELF ? process : -1;
    calls.communicator(communicator.number(process));
    if (root >= 0) {
      calls.note(Calls.ROOT, root);
    }
    calls.note(Calls.BYTES, Math.max(0, sent > 0 ? sent : received));
  }

  private Communicators.Communicator communicator() throws Damage {
    int id = in.id();
    if (lastCommunicator == null || id != lastCommunicatorId) {
      lastCommunicator = shared.communicators.get(local.comms.global(id), in);
      lastCommunicatorId = id;
    }
    return lastCommunicator;
  }
}
