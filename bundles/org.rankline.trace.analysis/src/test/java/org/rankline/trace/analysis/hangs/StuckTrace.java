package org.rankline.trace.analysis.hangs;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.rankline.core.Progress;
import org.rankline.trace.Awaited;
import org.rankline.trace.Ending;
import org.rankline.trace.OpenCall;
import org.rankline.trace.analysis.PaperTrace;
import org.rankline.trace.index.open.Trace;
import org.rankline.trace.index.query.Query;

/** A made trace of a job whose ranks get stuck after a second, and are stopped after five. */
public final class StuckTrace {
  public static final long MS = 1_000_000;
  public static final long STUCK = 1000 * MS;
  public static final long END = 5000 * MS;

  final PaperTrace paper = new PaperTrace();
  private final Map<Integer, Ending> endings = new HashMap<>();
  private boolean timed = true;

  /** One of so many ranks, which are outside MPI until they are given a call. */
  public StuckTrace(int ranks) {
    for (int rank = 0; rank < ranks; rank++) {
      paper.state(rank, "MPI_Init", 0, MS);
      ends(rank, Ending.Kind.SIGNALLED, 15, Ending.Origin.OUTSIDE, END);
    }
  }

  static Awaited from(int peer, int tag, long request) {
    return new Awaited(Awaited.Kind.RECEIVE, 0, peer, tag, request);
  }

  /** The rank ends in this way instead. */
  public StuckTrace ends(int rank, Ending.Kind kind, int code, Ending.Origin origin, long time) {
    endings.put(rank, new Ending(kind, code, origin, OptionalLong.of(time)));
    return this;
  }

  /** As an older recorder's, which does not say when the job ended. */
  StuckTrace untimed() {
    timed = false;
    endings.replaceAll((rank, ending) -> new Ending(Ending.Kind.CUT_SHORT, 0));
    return this;
  }

  StuckTrace in(int rank, String call, long since, Awaited... awaited) {
    paper.unfinished(rank, call, since);
    return open(
        rank, new OpenCall(call, since, OptionalLong.empty(), List.of(awaited), awaited.length));
  }

  StuckTrace open(int rank, OpenCall call) {
    int process = rank % PaperTrace.thread(0, 1);
    int thread = rank / PaperTrace.thread(0, 1);
    paper.declare(sink -> sink.openCall(sink.timeline(process, thread), call));
    return this;
  }

  /** The rank is in MPI_Recv. */
  public StuckTrace receives(int rank, int peer, int tag) {
    return in(rank, "MPI_Recv", STUCK, from(peer, tag, 0));
  }

  /** The rank is in MPI_Send. */
  public StuckTrace sends(int rank, int peer, int tag) {
    paper.on(rank, stream -> stream.send(STUCK, 0, peer, tag, 8, 0));
    return in(rank, "MPI_Send", STUCK, new Awaited(Awaited.Kind.SEND, 0, peer, tag, 0));
  }

  /** The ranks are in a collective of the world. */
  public StuckTrace meet(String call, int root, int... ranks) {
    for (int rank : ranks) {
      in(rank, call, STUCK, new Awaited(Awaited.Kind.COLLECTIVE, 0, root, 0, 0));
    }
    return this;
  }

  /** The rank has begun to receive, with this request. */
  StuckTrace posts(int rank, int peer, int tag, long request) {
    long time = 10 * MS + 2 * request;
    paper.call(rank, "MPI_Irecv", time, time + 1, it -> it.post(time, 0, peer, tag, request));
    return this;
  }

  /** Indexes it in this folder, and diagnoses it. */
  public Optional<Hang> find(Path folder) throws IOException {
    try (Trace trace = indexed(folder);
        Query query = trace.query()) {
      return Hangs.find(query, Progress.NONE);
    }
  }

  Trace indexed(Path folder) throws IOException {
    paper.declare(
        sink -> {
          endings.forEach(sink::ended);
          if (timed) {
            sink.jobEnded(END);
          }
        });
    return paper.open(folder);
  }
}
