package org.rankline.trace.analysis.run;

import java.util.BitSet;
import org.rankline.trace.analysis.links.Role;
import org.rankline.trace.analysis.links.Roles;
import org.rankline.trace.model.Overview;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/** What a trace's categories say of the way in which a thread spends its time. */
final class CallKinds {
  final Roles roles;
  private final BitSet polls = new BitSet();
  private final BitSet resting = new BitSet();

  CallKinds(Overview overview) {
    roles = new Roles(overview);
    for (int i = 0; i < overview.categories().size(); i++) {
      String name = roles.name(i);
      polls.set(
          i, roles.of(i).isMpi() && MpiCalls.spelled(name).filter(MpiCall::polls).isPresent());
      resting.set(
          i,
          name.startsWith("!$omp") && (name.contains("barrier") || name.contains("taskwait"))
              || name.startsWith("pthread_cond_") && name.endsWith("wait")
              || name.equals("pthread_join"));
    }
  }

  boolean polls(int category) {
    return polls.get(category);
  }

  /** Whether it is a region in which a threading runtime waits. */
  boolean rests(int category) {
    return resting.get(category);
  }

  /** Whether it is an MPI call that deals with other ranks. */
  boolean communicates(int category) {
    Role role = roles.of(category);
    return polls(category) || role.isMpi() && role != Role.OTHER;
  }
}
