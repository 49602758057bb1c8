package org.rankline.trace.formats.otf2;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.formats.otf2.Additions.Attribute;
import org.rankline.trace.formats.otf2.Communicators.Comm;
import org.rankline.trace.formats.otf2.Completions.Collective;
import org.rankline.trace.formats.otf2.Requests.Kind;
import org.rankline.trace.formats.otf2.Requests.Request;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.read.ThreadStream;
import org.rankline.trace.read.TraceSink;

/**
 * Gives a stream one location's collectives. Those of a window or a file count as collectives of
 * its communicator, where a correct program has them in one order on all members.
 */
final class CollectiveRecords {
  // Flags of an I/O operation.
  private static final int NON_BLOCKING = 1;
  private static final int COLLECTIVE = 2;

  private static final int[] NOBODY = {};

  private final ProcessEvents process;
  private final Context context;
  private final Input in;
  private final LocalDefinitions local;
  private final int timeline;
  private final ThreadStream stream;
  private final Attributes attributes;
  private final Map<Integer, Optional<int[]>> neighbours = new HashMap<>();

  /** The outermost MPI call that is open, and how many regions are open from it inwards. */
  private @Nullable MpiCall call;

  private int depth;

  /** Whether that call has been given its collective. */
  private boolean given;

  /** The communicator of a collective that its other records imply, and that one's size. */
  private @Nullable Comm implied;

  private long impliedBytes;

  CollectiveRecords(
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
    context = process.context;
  }

  void entered(@Nullable MpiCall entered) {
    if (call == null) {
      call = entered;
      given = false;
    }
    depth += call == null ? 0 : 1;
  }

  void leaving() {
    if (call != null && --depth == 0) {
      if (implied != null && !given) {
        stream.collective(implied.number(process.rank), ThreadStream.NO_PEER, impliedBytes, 0);
      }
      call = null;
      implied = null;
    }
  }

  /** The open call is a collective, whether or not a record of MPI's says so too. */
  void imply(Comm comm, long bytes) {
    if (call != null && !context.ours()) {
      implied = comm;
      impliedBytes = bytes;
    }
  }

  /** Takes an opened record; false if it is of another kind. */
  boolean take(int type) throws IOException, Damage {
    switch (type) {
      case EventType.COLLECTIVE_END -> give(Collective.read(in, local, attributes), 0);
      case EventType.COLLECTIVE_REQUEST -> begin(in.number());
      case EventType.COLLECTIVE_COMPLETE -> {
        Collective.read(in, local, attributes);
        complete(Kind.COLLECTIVE, in.number());
      }
      case EventType.IO_CREATE_HANDLE,
          EventType.IO_DESTROY_HANDLE,
          EventType.IO_OPERATION_BEGIN,
          EventType.IO_OPERATION_COMPLETE ->
          file(type);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void file(int type) throws IOException, Damage {
    Integer id = context.definitions().fileComms.get(local.ioHandles.global(in.id()));
    if (id == null || call == null) {
      return;
    }
    if (type == EventType.IO_OPERATION_COMPLETE) {
      in.number(); // bytes
      complete(Kind.FILE, in.number());
    } else if (type == EventType.IO_OPERATION_BEGIN) {
      in.octet(); // read or write
      int flags = in.id();
      long bytes = Math.max(0, Math.min(TraceSink.MAX_NUMBER, in.number()));
      if ((flags & (COLLECTIVE | NON_BLOCKING)) == (COLLECTIVE | NON_BLOCKING)
          && call.mode() == MpiCall.Mode.NONBLOCKING) {
        long request = process.requests.begin(Kind.FILE, in.number(), timeline).number;
        give(new Collective(id, Codes.UNDEFINED, bytes, true, 0), request);
      } else if ((flags & COLLECTIVE) != 0) {
        imply(context.communicators().get(id), bytes);
      }
    } else if (call.family() == MpiCall.Family.FILE) {
      imply(context.communicators().get(id), 0);
    }
  }

  private void begin(long id) throws Damage {
    Collective collective = process.completion(in, id);
    if (collective == null) {
      process.skipped.incompleteCollectives++;
    } else {
      give(collective, process.requests.begin(Kind.COLLECTIVE, id, timeline).number);
    }
  }

  private void complete(Kind kind, long id) throws IOException {
    Request request = process.requests.end(kind, id, timeline);
    if (request != null) {
      stream.complete(request.number);
    }
  }

  private void give(Collective collective, long request) {
    Comm comm = context.communicators().get(collective.comm());
    long number = comm.number(process.rank);
    int root = comm.root(collective.root(), process.rank);
    if (collective.skipped() > 0) {
      stream.skipCollectives(number, collective.skipped());
    }
    stream.collective(number, root < 0 ? ThreadStream.NO_PEER : root, collective.bytes(), request);
    given = true;
    if (attributes.has(Attribute.SOURCES)) {
      int[] members = context.communicators().members((int) attributes.get(Attribute.SOURCES));
      stream.sources(Arrays.stream(members).filter(member -> member >= 0).toArray());
    } else if (!context.ours() && call != null && call.role() == MpiCall.Role.FROM_SOURCES) {
      sources(collective, comm, call.name()).ifPresent(stream::sources);
    }
  }

  /** An archive has only the sum of what a rank received, and the grid of its communicator. */
  private Optional<int[]> sources(Collective collective, Comm comm, String name) {
    if (!collective.receives() && collective.bytes() > 0) {
      return Optional.of(NOBODY);
    }
    // A v or w form may receive nothing from a neighbour.
    if (!name.contains("eighbor_") || name.matches(".*[vw](_init)?")) {
      return Optional.empty();
    }
    return neighbours.computeIfAbsent(
        collective.comm(),
        id ->
            Optional.ofNullable(
                context.definitions().grids.neighbours(id, comm.members(), process.rank)));
  }
}
