package org.rankline.trace.analysis.links;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.rankline.trace.Category;
import org.rankline.trace.Shape;
import org.rankline.trace.model.Overview;

/**
 * Tells MPI's calls by their names, as tracers spell them: {@code MPI_Send}, {@code MPI_Send_c},
 * {@code MPI_Send()}, {@code mpi_send_}, and in the oldest formats {@code SEND}.
 */
public final class Roles {
  static final String MPE_INIT = "MPE_Comm_init";

  private static final Pattern COMMUNICATORS =
      Pattern.compile("(comm|intercomm|cart|graph|dist_graph)_.*");
  private static final Pattern WITHOUT_PATTERN =
      Pattern.compile(
          "m?probe|i?(alltoall[vw]|(ex)?scan|neighbor_.*)|win_(fence|start|complete|wait)"
              + "|i(barrier|bcast|alltoall|(all)?(reduce|gather).*|scatterv?)");
  private static final Pattern DECORATION = Pattern.compile("(_c|_f08)?_*(\\(.*)?$");
  private static final Map<String, Role> BY_NAME = new HashMap<>();
  private static final Set<String> SPLITS =
      Set.of("comm_split", "comm_split_type", "comm_create", "comm_create_group", "cart_sub");

  static {
    name(Role.INIT, "init init_thread");
    name(Role.FINALIZE, "finalize");
    name(Role.SEND, "send bsend rsend ssend");
    name(Role.RECEIVE, "recv mrecv");
    name(Role.EXCHANGE, "sendrecv sendrecv_replace");
    name(Role.BEGIN_SEND, "isend ibsend irsend issend");
    name(Role.BEGIN_RECEIVE, "irecv imrecv");
    name(Role.START, "start startall");
    name(Role.WAIT_ONE, "wait waitany");
    name(Role.WAIT_MANY, "waitall waitsome");
    name(Role.TEST, "test testany testall testsome");
    name(Role.BARRIER, "barrier");
    name(
        Role.ALL_TO_ALL,
        "allreduce allgather allgatherv alltoall reduce_scatter reduce_scatter_block");
    name(Role.BROADCAST, "bcast scatter scatterv");
    name(Role.REDUCE, "reduce gather gatherv");
    name(Role.OTHER, "alltoallv alltoallw scan probe iprobe");
  }

  private final Role[] roles;
  private final int[] operations;
  private final String[] names;
  private final boolean[] managing;
  private final Map<String, Integer> calls = new HashMap<>();

  /** The roles of a trace's categories. */
  public Roles(Overview overview) {
    List<Category> categories = overview.categories();
    roles = new Role[categories.size()];
    operations = new int[roles.length];
    names = new String[roles.length];
    managing = new boolean[roles.length];
    // Where calls have their prefix, a bare SEND is the user's.
    boolean bare = categories.stream().noneMatch(category -> category.name().startsWith("MPI_"));
    for (int i = 0; i < roles.length; i++) {
      String name = categories.get(i).name().strip();
      String call = categories.get(i).shape() == Shape.STATE ? call(name, bare) : null;
      names[i] = call == null || name.length() > call.length() ? name : spelled(call);
      if (call != null) {
        managing[i] = COMMUNICATORS.matcher(call).matches();
        roles[i] = BY_NAME.getOrDefault(call, Role.OTHER);
        operations[i] = calls.computeIfAbsent(call, key -> calls.size());
      } else {
        roles[i] =
            switch (name) {
              case MPE_INIT -> Role.INIT;
              case "MPE_Comm_finalize" -> Role.FINALIZE;
              case "MPE_Irecv_waited", "MPE_Isend_waited" -> Role.OTHER;
              case "CLOG_Buffer_write2disk", "TRACE BUFFER FLUSH" -> Role.TRACER;
              default -> Role.USER;
            };
      }
    }
  }

  private static void name(Role role, String names) {
    Arrays.stream(names.split(" ")).forEach(name -> BY_NAME.put(name, role));
  }

  /** Such as "send"; null if it is no MPI call. */
  private static String call(String name, boolean bare) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.startsWith("mpi_")) {
      return DECORATION.matcher(lower.substring("mpi_".length())).replaceFirst("");
    }
    boolean capitals = name.equals(name.toUpperCase(Locale.ROOT));
    boolean known = BY_NAME.containsKey(lower) || COMMUNICATORS.matcher(lower).matches();
    return bare && capitals && known ? lower : null;
  }

  private static String spelled(String call) {
    return "MPI_" + Character.toUpperCase(call.charAt(0)) + call.substring(1);
  }

  /** The category's name, but {@code MPI_Send} for a bare {@code SEND}. */
  public String name(int category) {
    return names[category];
  }

  boolean managesCommunicators(int category) {
    return managing[category];
  }

  /** The trace's calls that wait for other ranks, or begin what does, and fit no pattern. */
  public List<String> withoutPattern() {
    return calls.keySet().stream()
        .filter(WITHOUT_PATTERN.asMatchPredicate())
        .map(Roles::spelled)
        .sorted()
        .toList();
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
    return calls.containsKey("intercomm_create");
  }
}
