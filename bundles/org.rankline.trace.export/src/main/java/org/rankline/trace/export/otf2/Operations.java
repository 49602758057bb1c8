package org.rankline.trace.export.otf2;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.rankline.trace.mpi.MpiCall;

/** OTF2's numbers for what an MPI call does. */
final class Operations {
  static final int FUNCTION = 1;
  static final int BARRIER = 0;
  static final int CREATE = 17;
  static final int DESTROY = 18;

  /** The most general one, for a collective that OTF2 has no number for. */
  private static final int ALLTOALLW = 10;

  /** By their numbers. */
  private static final List<String> COLLECTIVES =
      List.of(
          "barrier",
          "bcast",
          "gather",
          "gatherv",
          "scatter",
          "scatterv",
          "allgather",
          "allgatherv",
          "alltoall",
          "alltoallv",
          "alltoallw",
          "allreduce",
          "reduce",
          "reduce_scatter",
          "scan",
          "exscan",
          "reduce_scatter_block");

  // Roles of regions.
  private static final int ROLE_BARRIER = 15;
  private static final int ONE_TO_ALL = 23;
  private static final int ALL_TO_ONE = 24;
  private static final int ALL_TO_ALL = 25;
  private static final int OTHER_COLLECTIVE = 26;
  private static final int FILE_IO = 27;
  private static final int POINT_TO_POINT = 28;
  private static final int RMA = 29;

  private Operations() {}

  /** The role of a call's region. */
  static int role(MpiCall call) {
    if (call.role() == MpiCall.Role.LOCAL) {
      return FUNCTION;
    }
    return switch (call.family()) {
      case POINT_TO_POINT -> POINT_TO_POINT;
      case COMMUNICATOR -> OTHER_COLLECTIVE;
      case ONE_SIDED -> RMA;
      case FILE -> FILE_IO;
      case COLLECTIVE -> collectiveRole(call);
      default -> FUNCTION;
    };
  }

  private static int collectiveRole(MpiCall call) {
    return switch (call.role()) {
      case BARRIER -> ROLE_BARRIER;
      case ONE_TO_ALL -> ONE_TO_ALL;
      case ALL_TO_ONE -> ALL_TO_ONE;
      case ALL_TO_ALL -> ALL_TO_ALL;
      default -> call.name().matches("MPI_(A|Ia)lltoall.*") ? ALL_TO_ALL : OTHER_COLLECTIVE;
    };
  }

  /** The operation of a call's collective. */
  static int of(@Nullable MpiCall call) {
    if (call == null) {
      return ALLTOALLW;
    }
    String name = call.name().toLowerCase(Locale.ROOT);
    if (call.family() == MpiCall.Family.COLLECTIVE) {
      int number = COLLECTIVES.indexOf(name.replaceAll("^mpi_i?(neighbor_)?|_init$", ""));
      return number < 0 ? ALLTOALLW : number;
    } else if (name.matches(".*_(free|close|disconnect)")) {
      return DESTROY;
    } else if (name.matches(".*_(create|allocate|open).*")
        || call.family() == MpiCall.Family.COMMUNICATOR && !name.endsWith("_set_info")) {
      return CREATE;
    }
    return call.role() == MpiCall.Role.LAST_MEMBER ? BARRIER : ALLTOALLW;
  }
}
