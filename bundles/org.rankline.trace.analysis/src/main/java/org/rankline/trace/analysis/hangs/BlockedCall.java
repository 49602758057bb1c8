package org.rankline.trace.analysis.hangs;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.Awaited;
import org.rankline.trace.mpi.MpiCall;

/** The MPI call or polling loop that a thread is in at the trace's end. */
final class BlockedCall {
  final int timeline;
  final String name;
  final MpiCall.Role role;
  final boolean polling;
  final long since;

  /** As far as the trace tells. */
  final List<Awaited> operations = new ArrayList<>();

  /** How many operations it has, known or not. */
  int operationCount;

  /** The communicator of its state. */
  long communicator;

  /** The context from which it was made; 0 if the trace has none. */
  int site;

  /** How many collectives on its communicator went unrecorded before it. */
  long skipped;

  /** Its own operation, if that is a collective. */
  History.@Nullable Collective collective;

  /** One for each operation. */
  final List<Need> needs = new ArrayList<>();

  BlockedCall(int timeline, String name, MpiCall.Role role, boolean polling, long since) {
    this.timeline = timeline;
    this.name = name;
    this.role = role;
    this.polling = polling;
    this.since = since;
  }

  /** Whether one of its operations is enough to end it, as in a loop of several polls. */
  boolean needsAny() {
    return role == MpiCall.Role.WAIT_ANY
        || role == MpiCall.Role.WAIT_SOME
        || polling
            && operations.size() > 1
            && (!name.endsWith("all")
                || operations.stream().anyMatch(it -> it.kind() == Awaited.Kind.PROBE));
  }

  /** The needs that hold it; none if it can return as things stand. */
  List<Need> unmet() {
    List<Need> unmet = needs.stream().filter(need -> !need.ranks.isEmpty()).toList();
    return needsAny() && needs.contains(Need.NOBODY) ? List.of() : unmet;
  }

  /** Whether something that the trace does not tell may end it. */
  boolean isUnknown() {
    return needs.contains(Need.UNKNOWN) && (needsAny() || unmet().isEmpty());
  }
}
