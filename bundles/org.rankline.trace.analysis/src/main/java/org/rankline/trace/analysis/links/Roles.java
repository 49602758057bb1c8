package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.rankline.trace.Category;
import org.rankline.trace.Paradigm;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Overview;
import org.rankline.trace.mpi.MpiCall;
import org.rankline.trace.mpi.MpiCalls;

/**
 * What a trace's categories mean to the analysis. A category is an MPI call because the trace says
 * so, or because the table of calls has its name in some tracer's spelling.
 */
public final class Roles {
  /** The calls that make communicators of fewer ranks. */
  private static final Set<String> SPLITS =
      Set.of(
          "MPI_Comm_split",
          "MPI_Comm_split_type",
          "MPI_Comm_create",
          "MPI_Comm_create_group",
          "MPI_Cart_sub");

  /** What tracers log of themselves under these names. */
  private static final Map<String, Role> TRACERS_OWN =
      Map.of(
          "MPE_Comm_init", Role.INIT,
          "MPE_Comm_finalize", Role.FINALIZE,
          "MPE_Irecv_waited", Role.OTHER,
          "MPE_Isend_waited", Role.OTHER,
          "CLOG_Buffer_write2disk", Role.TRACER,
          "TRACE BUFFER FLUSH", Role.TRACER);

  private final Role[] roles;
  private final int[] operations;
  private final String[] names;
  private final BitSet managing = new BitSet();
  private final Map<String, Integer> calls = new HashMap<>();
  private final Set<String> withoutPattern = new TreeSet<>();

  /** The roles of a trace's categories. */
  public Roles(Overview overview) {
    List<Category> categories = overview.categories();
    roles = new Role[categories.size()];
    operations = new int[roles.length];
    names = new String[roles.length];
    // Where calls have their prefix, a bare SEND is the user's.
    boolean bare = categories.stream().noneMatch(category -> category.name().startsWith("MPI_"));
    for (int i = 0; i < roles.length; i++) {
      Category category = categories.get(i);
      names[i] = category.name().strip();
      Optional<MpiCall> call = call(category, bare);
      if (call.isPresent()) {
        addCall(i, call.get());
      } else if (category.paradigm() == Paradigm.MPI) {
        roles[i] = Role.OTHER;
        operations[i] = calls.computeIfAbsent(names[i], key -> calls.size());
      } else if (category.paradigm() == Paradigm.TRACER) {
        roles[i] = Role.TRACER;
      } else {
        roles[i] = TRACERS_OWN.getOrDefault(names[i], Role.USER);
      }
    }
  }

  private static Optional<MpiCall> call(Category category, boolean bare) {
    Paradigm paradigm = category.paradigm();
    if (category.shape() != Shape.STATE
        || paradigm == Paradigm.USER
        || paradigm == Paradigm.TRACER) {
      return Optional.empty();
    }
    Optional<MpiCall> call = MpiCalls.spelled(category.name());
    return call.isPresent() || !bare
        ? call
        : MpiCalls.bare(category.name()).filter(Roles::isTelling);
  }

  /** Whether its bare name is MPI's beyond doubt, as that of PACK or GET is not. */
  private static boolean isTelling(MpiCall call) {
    return roleOf(call) != Role.OTHER
        || call.family() == MpiCall.Family.COMMUNICATOR
        || call.family() == MpiCall.Family.COLLECTIVE
        || call.role() == MpiCall.Role.PROBE;
  }

  private void addCall(int category, MpiCall call) {
    roles[category] = roleOf(call);
    operations[category] = calls.computeIfAbsent(call.name(), key -> calls.size());
    managing.set(category, call.family() == MpiCall.Family.COMMUNICATOR);
    if (names[category].length() < call.name().length()) {
      names[category] = call.name();
    }
    if (roles[category] == Role.OTHER && waitsForRanks(call)) {
      withoutPattern.add(call.name());
    }
  }

  private static Role roleOf(MpiCall call) {
    return switch (call.mode()) {
      case BLOCKING -> roleOfBlocking(call);
      case NONBLOCKING ->
          switch (call.role()) {
            case SEND -> Role.BEGIN_SEND;
            case RECEIVE -> Role.BEGIN_RECEIVE;
            case EXCHANGE -> Role.START;
            default -> Role.OTHER;
          };
      case POLLING -> call.name().startsWith("MPI_Test") ? Role.TEST : Role.OTHER;
      case PERSISTENT -> Role.OTHER;
    };
  }

  private static Role roleOfBlocking(MpiCall call) {
    // A library's session may begin and end anywhere in the run.
    boolean session = call.name().startsWith("MPI_Session");
    return switch (call.role()) {
      case INIT -> session ? Role.OTHER : Role.INIT;
      case FINALIZE -> session ? Role.OTHER : Role.FINALIZE;
      case SEND -> Role.SEND;
      case RECEIVE -> Role.RECEIVE;
      case EXCHANGE -> Role.EXCHANGE;
      case START -> Role.START;
      case WAIT_ANY -> Role.WAIT_ONE;
      case WAIT_ALL -> call.name().equals("MPI_Wait") ? Role.WAIT_ONE : Role.WAIT_MANY;
      case WAIT_SOME -> Role.WAIT_MANY;
      case BARRIER -> Role.BARRIER;
      case ALL_TO_ALL -> Role.ALL_TO_ALL;
      case ONE_TO_ALL -> Role.BROADCAST;
      case ALL_TO_ONE -> Role.REDUCE;
      default -> Role.OTHER;
    };
  }

  /** Whether waiting for other ranks, or beginning what does, is the call's very purpose. */
  private static boolean waitsForRanks(MpiCall call) {
    return switch (call.role()) {
      case PROBE, WINDOW_START, WINDOW_COMPLETE, WINDOW_WAIT -> !call.polls();
      case BARRIER, ALL_TO_ALL, ONE_TO_ALL, ALL_TO_ONE, FROM_SOURCES, SCAN -> true;
      default -> call.name().equals("MPI_Win_fence");
    };
  }

  /** The category's name, but {@code MPI_Send} for a bare {@code SEND}. */
  public String name(int category) {
    return names[category];
  }

  boolean managesCommunicators(int category) {
    return managing.get(category);
  }

  /** The trace's calls that wait for other ranks, or begin what does, and fit no pattern. */
  public List<String> withoutPattern() {
    return List.copyOf(withoutPattern);
  }

  public Role of(int category) {
    return roles[category];
  }

  /** A number that all spellings of one call share. */
  int operation(int category) {
    return operations[category];
  }

  /** Whether the trace has any MPI call. */
  public boolean hasMpi() {
    return !calls.isEmpty();
  }

  public boolean has(Role role) {
    return Arrays.asList(roles).contains(role);
  }

  /** Whether the program makes communicators of fewer ranks. */
  boolean splits() {
    return SPLITS.stream().anyMatch(calls::containsKey);
  }

  public boolean makesIntercommunicators() {
    return calls.containsKey("MPI_Intercomm_create");
  }
}
