package org.rankline.trace.analysis.hangs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.rankline.trace.Awaited;
import org.rankline.trace.mpi.MpiCall;

/** Works out what each unfinished call needs. */
final class Needs {
  private record Joining(String call, RankSet group) {}

  private final Job job;
  private final MessageNeeds messages;
  private final CollectiveNeeds collectives;
  private final WindowNeeds windows;
  private final Map<Joining, Need> joining = new HashMap<>();

  Needs(Job job, EndReader reader) {
    this.job = job;
    messages = new MessageNeeds(job);
    collectives = new CollectiveNeeds(job, reader);
    windows = new WindowNeeds(job);
  }

  void findAll() {
    job.ranks.forEach(rank -> rank.calls.forEach(call -> find(rank, call)));
  }

  private void find(RankEnd rank, BlockedCall call) {
    if (call.role == MpiCall.Role.FINALIZE) {
      call.needs.add(collectives.ofFinalize(call.communicator));
      return;
    }
    RankSet peers =
        RankSet.of(
            call.operations.stream()
                .filter(operation -> operation.kind() == Awaited.Kind.PEER)
                .mapToInt(Awaited::peer));
    List<Awaited> operations =
        call.operations.stream().filter(it -> it.kind() != Awaited.Kind.PEER).toList();
    for (Awaited operation : operations) {
      call.needs.add(
          switch (operation.kind()) {
            case SEND -> messages.ofSend(rank, call, operation);
            case COLLECTIVE -> among(peers, collectives.of(rank, call, operation));
            case ACCESS -> windows.of(rank, call, operation, peers);
            default -> messages.ofReceive(rank, call, operation);
          });
    }
    if (operations.isEmpty() && !peers.isEmpty()) {
      call.needs.add(
          call.role == MpiCall.Role.WINDOW_START
              ? windows.of(rank, call, call.operations.get(0), peers)
              : joining.computeIfAbsent(new Joining(call.name, peers), this::ofJoining));
    }
    if (call.operations.size() < Math.max(1, call.operationCount)) {
      call.needs.add(Need.UNKNOWN);
    }
  }

  /** A collective's need, of only these peers if there are any. */
  private static Need among(RankSet peers, Need need) {
    return peers.isEmpty() || need.ranks.isEmpty()
        ? need
        : those(peers, need.ranks::contains, need.detail, need.hint);
  }

  /** Of a call that a group makes together, such as MPI_Comm_create_group. */
  private Need ofJoining(Joining made) {
    IntPredicate missing =
        process -> {
          RankEnd peer = job.rank(process);
          return peer == null || peer.calls.stream().noneMatch(it -> it.name.equals(made.call()));
        };
    return those(made.group(), missing, "", "");
  }

  private static Need those(RankSet peers, IntPredicate missing, String detail, String hint) {
    RankSet ranks = RankSet.of(peers.stream().filter(missing));
    return ranks.isEmpty() ? Need.NOBODY : new Need(ranks, false, detail, hint);
  }
}
