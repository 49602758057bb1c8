package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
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

  private static final Set<String> BUFFERED = Set.of("MPI_Bsend", "MPI_Ibsend");

  /** The v and w forms of collectives. */
  private static final Pattern UNEVEN = Pattern.compile("(gather|catter|toall|Gather)[vw]");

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
  private final BitSet idle = new BitSet();
  private final BitSet local = new BitSet();
  private final BitSet uneven = new BitSet();
  private final BitSet buffered = new BitSet();

  /** Null for a category that is not in the table of calls. */
  private final MpiCall[] known;

  private final Map<String, Integer> calls = new HashMap<>();

  private final Map<String, Optional<Persistent>> persistent = new ConcurrentHashMap<>();

  /** A persistent collective: the role of its blocking form, and whether its shares may differ. */
  record Persistent(Role role, boolean uneven) {}

  /** The roles of a trace's categories. */
  public Roles(Overview overview) {
    List<Category> categories = overview.categories();
    roles = new Role[categories.size()];
    operations = new int[roles.length];
    known = new MpiCall[roles.length];
    names = new String[roles.length];
    // Where calls have their prefix, a bare SEND is the user's.
    boolean bare = categories.stream().noneMatch(category -> category.name().startsWith("MPI_"));
    for (int i = 0; i < roles.length; i++) {
      Category category = categories.get(i);
      names[i] = category.name().strip();
      idle.set(i, category.isIdle());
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
    return switch (call.family()) {
      case COMMUNICATOR, COLLECTIVE -> true;
      case ONE_SIDED, FILE -> false;
      default -> roleOf(call) != Role.OTHER;
    };
  }

  private void addCall(int category, MpiCall call) {
    roles[category] = roleOf(call);
    operations[category] = calls.computeIfAbsent(call.name(), key -> calls.size());
    managing.set(category, call.family() == MpiCall.Family.COMMUNICATOR);
    if (names[category].length() < call.name().length()) {
      names[category] = call.name();
    }
    known[category] = call;
    local.set(category, call.role() == MpiCall.Role.LOCAL);
    uneven.set(category, UNEVEN.matcher(call.name()).find());
    buffered.set(category, BUFFERED.contains(call.name()));
  }

  private static Role roleOf(MpiCall call) {
    boolean collective = roleOfBlocking(call).isCollective();
    return switch (call.mode()) {
      case BLOCKING -> roleOfBlocking(call);
      case NONBLOCKING ->
          switch (call.role()) {
            case SEND -> Role.BEGIN_SEND;
            case RECEIVE -> Role.BEGIN_RECEIVE;
            case EXCHANGE -> Role.START;
            case PUT, GET, ACCUMULATE, FETCH -> Role.ACCESS;
            default -> collective ? Role.BEGIN_COLLECTIVE : Role.OTHER;
          };
      case POLLING ->
          switch (call.role()) {
            case PROBE -> Role.POLL_PROBE;
            case WINDOW_WAIT -> Role.WINDOW_TEST;
            default -> call.name().startsWith("MPI_Test") ? Role.TEST : Role.PEEK;
          };
      case PERSISTENT ->
          switch (call.role()) {
            case SEND -> Role.PREPARE_SEND;
            default -> collective ? Role.PREPARE_COLLECTIVE : Role.OTHER;
          };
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
      case FROM_SOURCES -> call.name().contains("eighbor") ? Role.NEIGHBORS : Role.FROM_SOURCES;
      case SCAN -> Role.SCAN;
      case LAST_MEMBER -> roleOfGroupCall(call);
      case PROBE -> Role.PROBE;
      case FLUSH_BUFFER -> Role.FLUSH_BUFFER;
      case LOCAL -> call.name().startsWith("MPI_Pready") ? Role.READY : Role.OTHER;
      default -> roleOfOneSided(call);
    };
  }

  private static Role roleOfGroupCall(MpiCall call) {
    if (call.family() == MpiCall.Family.FILE) {
      return Role.FILE;
    }
    return call.name().equals("MPI_Win_fence") ? Role.FENCE : Role.CREATE;
  }

  private static Role roleOfOneSided(MpiCall call) {
    return switch (call.role()) {
      case PUT, GET, ACCUMULATE, FETCH -> Role.ACCESS;
      case WINDOW_POST -> Role.WINDOW_POST;
      case WINDOW_START -> Role.WINDOW_START;
      case WINDOW_COMPLETE -> Role.WINDOW_COMPLETE;
      case WINDOW_WAIT -> Role.WINDOW_WAIT;
      case LOCK -> Role.LOCK;
      case UNLOCK -> Role.UNLOCK;
      case FLUSH -> Role.FLUSH;
      default -> Role.OTHER;
    };
  }

  /** The category's name, but {@code MPI_Send} for a bare {@code SEND}. */
  public String name(int category) {
    return names[category];
  }

  boolean managesCommunicators(int category) {
    return managing.get(category);
  }

  /** Whether it marks the time in which a thread idled between polls. */
  boolean isIdle(int category) {
    return idle.get(category);
  }

  /** Whether it is a call that needs nothing from outside its process. */
  boolean isLocal(int category) {
    return local.get(category);
  }

  boolean isBuffered(int category) {
    return buffered.get(category);
  }

  /** Whether it is a collective whose members' shares may differ. */
  boolean isUneven(int category) {
    return uneven.get(category);
  }

  /** Of a collective in any form: the role of the blocking one. */
  Role collective(int category) {
    return roles[category].isCollective() ? roles[category] : roleOfBlocking(known[category]);
  }

  /** What the call of this name makes, which a pause may have kept out of the categories. */
  Optional<Persistent> persistent(String maker) {
    return persistent.computeIfAbsent(
        maker,
        name ->
            MpiCalls.spelled(name)
                .filter(call -> roleOf(call) == Role.PREPARE_COLLECTIVE)
                .map(call -> new Persistent(roleOfBlocking(call), UNEVEN.matcher(name).find())));
  }

  /** Of a call that makes a persistent send. */
  boolean isPartitioned(int category) {
    return known[category].name().equals("MPI_Psend_init");
  }

  /** Of a collective file call. */
  boolean endsSplit(int category) {
    return known[category].name().endsWith("_end");
  }

  /** Of a one-sided call: whether it may return before its transfers have reached the target. */
  boolean flushesLocally(int category) {
    return known[category].name().contains("_local");
  }

  /** Of a collective: whether it is given a communicator, and not a window or file. */
  boolean namesItsMembers(int category) {
    return known[category].family() == MpiCall.Family.COLLECTIVE || managing.get(category);
  }

  /** Of a collective: whether its members are not those of the communicator that it is given. */
  boolean joinsGroups(int category) {
    String name = known[category].name();
    return name.contains("_group") || name.equals("MPI_Intercomm_create");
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

  boolean makesIntercommunicators() {
    return calls.containsKey("MPI_Intercomm_create");
  }
}
