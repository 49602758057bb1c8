package org.rankline.launch.definition.command;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;

/**
 * Writes a request into the attributes through which a definition learns what to run, and where.
 */
final class PlacementWriter {
  private static final String SRUN = "(.*/)?srun";

  private PlacementWriter() {}

  static void fill(
      Definition definition, AttributeScope scope, Set<String> given, LaunchRequest request) {
    Map.of(
            "executablePath",
            request.executable(),
            "executableDirectory",
            request.executable().replaceFirst("/[^/]*$", ""),
            "progArgs",
            "",
            "directory",
            request.folder(),
            "working.directory",
            request.folder(),
            "control.working.dir",
            request.home(),
            "ptpDirectory",
            request.folder(),
            "control.user.name",
            request.user(),
            "launchMode",
            "run",
            "managed_file_for_script",
            SubmissionBuilder.scriptPath(request))
        .forEach((name, value) -> scope.set(name, MarkedText.literal(value)));
    Placement placement = request.placement();
    String rankAttribute = definition.rankAttribute();
    if (!rankAttribute.isEmpty() && !rankAttribute.endsWith(".pe")) {
      scope.set(rankAttribute, placement.ranks());
    }
    if (definition.isCurrent()) {
      current(definition, scope, given, request);
    } else {
      foreign(definition, scope, given, placement);
    }
  }

  static String launcher(LaunchRequest request) {
    return !request.launcher().isEmpty()
        ? request.launcher()
        : request.mpi() == MpiKind.OPEN_MPI ? "mpirun" : "mpiexec";
  }

  private static int ceiling(int total, int parts) {
    return (total - 1) / parts + 1;
  }

  /** Refuses a value that would be overwritten or never read. */
  static void refuseIgnored(Definition definition, Map<String, String> given, Placement placement) {
    if (!definition.isCurrent()) {
      return;
    }
    String ranks = given.getOrDefault(definition.rankAttribute(), "");
    if (!ranks.isEmpty() && !ranks.equals(String.valueOf(placement.ranks()))) {
      throw new IllegalArgumentException(
          definition.rankAttribute()
              + " differs from the launch's "
              + placement.ranks()
              + " ranks. Do not set it.");
    }
    String launcher = given.getOrDefault(Definition.LAUNCHER, "");
    boolean srun = launcher.matches(SRUN);
    if (srun && !definition.isSlurm()) {
      throw new IllegalArgumentException(
          definition.name() + " cannot start srun. Choose one of the targets for Slurm.");
    }
    if (!launcher.isEmpty() && !srun && !definition.usesLauncher()) {
      throw new IllegalArgumentException(
          definition.name() + " starts the ranks itself. Do not set " + Definition.LAUNCHER + ".");
    }
  }

  private static void current(
      Definition definition, AttributeScope scope, Set<String> given, LaunchRequest request) {
    Placement placement = request.placement();
    int ranks = placement.ranks();
    int asked =
        placement.hostCount() == 0 && scope.value("nodes").matches("\\d{1,9}")
            ? Integer.parseInt(scope.value("nodes"))
            : placement.hostCount();
    new Placement(ranks, asked == 0 ? "" : String.valueOf(asked), placement.perHost())
        .problem()
        .ifPresent(
            problem -> {
              throw new IllegalArgumentException(problem);
            });
    if (definition.attribute("hostfile").isPresent()
        && scope.value("hostfile").isEmpty()
        && asked > 1
        && placement.hostNames().isEmpty()) {
      throw new IllegalArgumentException(
          definition.name()
              + " has no scheduler to pick "
              + asked
              + " hosts. Name the hosts, or set a host file.");
    }
    boolean placed = asked > 0 || placement.perHost() > 0;
    int known = request.spread() ? scope.list("rankline.knownHosts").size() : 0;
    int hosts =
        placement.perHost() > 0
            ? ceiling(ranks, placement.perHost())
            : Math.min(ranks, asked > 0 ? asked : known > 0 ? known : ranks);
    int perHost = placement.perHost() > 0 ? placement.perHost() : ceiling(ranks, hosts);
    List<String> names = placement.hostNames().stream().limit(hosts).toList();
    scope.set("rankline.placed", placed);
    scope.set("rankline.layout", placed ? "placed" : request.spread() ? "spread" : "site");
    scope.set("rankline.oversubscribe", request.oversubscribes());
    scope.set("rankline.hostCount", hosts);
    scope.set("rankline.perHost", perHost);
    scope.set("rankline.hosts", String.join(",", names));
    scope.set("rankline.hostWords", String.join(" ", names));
    scope.set(
        "rankline.slots",
        names.stream().map(name -> name + ":" + perHost).collect(Collectors.joining(",")));
    scope.set(
        "rankline.chunks",
        names.isEmpty()
            ? hosts + ":ncpus=" + perHost + ":mpiprocs=" + perHost
            : names.stream()
                .map(name -> "1:ncpus=" + perHost + ":mpiprocs=" + perHost + ":host=" + name)
                .collect(Collectors.joining("+")));
    scope.set("rankline.hostPattern", String.join("|", names));
    scope.set("rankline.mpi", request.mpi().name());
    boolean named =
        given.contains(Definition.LAUNCHER) && !scope.value(Definition.LAUNCHER).isEmpty();
    if (!named) {
      scope.set(Definition.LAUNCHER, MarkedText.literal(launcher(request)));
    }
    if (!definition.usesLauncher() || scope.value(Definition.LAUNCHER).matches(SRUN)) {
      scope.set("rankline.pmi", processManager(request.mpi(), scope.value("rankline.sitePmi")));
    }
    if (!placed && !request.spread()) {
      // Any parallel environment will do, in place of one that deals its slots out over the hosts.
      scope.set("spreading", "*");
    }
  }

  /**
   * What {@code srun --mpi} has to be, or nothing where the site's own setting is the right one.
   */
  static String processManager(MpiKind mpi, String sites) {
    if (mpi == MpiKind.UNKNOWN || sites.startsWith("cray")) {
      return "";
    }
    return mpi == MpiKind.OPEN_MPI ? "pmix" : "pmi2";
  }

  private static void foreign(
      Definition definition, AttributeScope scope, Set<String> given, Placement placement) {
    if (definition.rankAttribute().endsWith(".pe")) {
      List<String> words =
          MarkedText.words(
              scope.resolve(
                  Objects.toString(scope.field(definition.rankAttribute(), "value"), "")));
      if (!words.isEmpty()) {
        scope.set(
            definition.rankAttribute(), MarkedText.literal(words.get(0)) + " " + placement.ranks());
      }
    }
    boolean placed = true;
    if (!placement.hostNames().isEmpty()) {
      placed =
          put(
              definition,
              scope,
              MarkedText.literal(String.join(",", placement.hostNames())),
              "hostList",
              "host_list",
              "nodelist");
      put(definition, scope, true, "hostListOption", "useHostList");
      if (!placed && definition.attribute("LSF_HOST_NAMES").isPresent()) {
        placed =
            put(
                definition,
                scope,
                MarkedText.literal(String.join(" ", placement.hostNames())),
                "LSF_HOST_NAMES");
      }
    } else if (placement.hostCount() > 0) {
      placed =
          put(
                  definition,
                  scope,
                  placement.hostCount(),
                  "nodes",
                  "Resource_List.nodes",
                  "LL_MIN_NODES")
              || placement.hostCount() == 1 && !definition.isBatch();
    }
    if (placement.perHost() > 0) {
      if (definition.attribute("Resource_List.nodes").isPresent()
          && !given.contains("Resource_List.nodes")) {
        scope.set(
            "Resource_List.nodes",
            ceiling(placement.ranks(), placement.perHost()) + ":ppn=" + placement.perHost());
      } else {
        placed &=
            put(
                    definition,
                    scope,
                    placement.perHost(),
                    "srun.ntasks_per_node",
                    "ntasks-per-node",
                    "LL_TASKS_PER_NODE")
                || !definition.isBatch() && definition.control().first("get-job-status").isEmpty();
      }
    }
    if (!placed) {
      throw new IllegalArgumentException(
          definition.name()
              + " has no attribute that Rankline knows for this placement. Leave hosts and ranks per host empty, and set the definition's own attributes.");
    }
  }

  private static boolean put(
      Definition definition, AttributeScope scope, Object value, String... names) {
    Optional<String> name =
        Arrays.stream(names)
            .filter(candidate -> definition.attribute(candidate).isPresent())
            .findFirst();
    name.ifPresent(found -> scope.set(found, value));
    return name.isPresent();
  }
}
