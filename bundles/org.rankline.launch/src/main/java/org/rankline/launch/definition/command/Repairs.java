package org.rankline.launch.definition.command;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.LaunchRequest;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.definition.step.Repair;
import org.rankline.launch.definition.template.AttributeScope;
import org.rankline.launch.definition.template.MarkedText;

/**
 * Mends what a definition written for older tools produces. Each fault is recognised in the output,
 * not by the file.
 */
final class Repairs {
  private static final Pattern WRAPPER =
      Pattern.compile("perl \\S*/rms/(OPENMPI|MPICH2)/start_job\\.pl ?");

  private final Set<Repair> applied = new LinkedHashSet<>();
  private final Definition definition;
  private final LaunchRequest request;
  private final @Nullable Scheduler scheduler;

  Repairs(Definition definition, LaunchRequest request) {
    this.definition = definition;
    this.request = request;
    this.scheduler = Scheduler.of(definition).orElse(null);
  }

  List<Repair> applied() {
    return List.copyOf(applied);
  }

  void add(Repair repair) {
    applied.add(repair);
  }

  private void note(String name, String explanation) {
    add(new Repair(name, explanation));
  }

  void attributes(AttributeScope scope, Set<String> given) {
    String perNode = "srun.ntasks_per_node";
    if (scope.value(perNode).equals("1")
        && !given.contains(perNode)
        && request.placement().perHost() == 0) {
      scope.set(perNode, null);
      note(
          "slurm-tasks-per-node",
          "The default of one task per node is cleared, since it cannot hold when there are fewer nodes than ranks.");
    }
    if (definition
            .attribute("mpiCommand")
            .filter(command -> command.choices().contains("mpirun"))
            .isPresent()
        && scope.value("mpiCommand").isEmpty()
        && !given.contains("mpiCommand")) {
      scope.set(
          "mpiCommand",
          MarkedText.literal(request.launcher().isEmpty() ? "mpirun" : request.launcher()));
      note(
          "mpi-command",
          "No MPI command was chosen, so the program would run as a single process. "
              + scope.value("mpiCommand")
              + " starts it.");
    }
    List<String> queues = scope.list("queues");
    if (!given.contains("destination")
        && !queues.isEmpty()
        && scheduler == Scheduler.GRID_ENGINE
        && !scope.value("destination").isEmpty()
        && !queues.contains(scope.value("destination"))) {
      note(
          "default-queue",
          "The default queue "
              + scope.value("destination")
              + " does not exist here, so the scheduler chooses one.");
      scope.set("destination", null);
    }
  }

  void script(List<String> lines, Map<String, String> exports, AttributeScope scope) {
    if (scheduler == Scheduler.SLURM) {
      slurm(lines, exports, scope);
    } else if (scheduler == Scheduler.GRID_ENGINE) {
      gridEngine(lines, exports);
    }
  }

  private static boolean has(List<String> lines, String regex) {
    return lines.stream().anyMatch(Pattern.compile(regex).asPredicate());
  }

  private static void direct(List<String> lines, String directive) {
    lines.add(!lines.isEmpty() && lines.get(0).startsWith("#!") ? 1 : 0, directive);
  }

  private void slurm(List<String> lines, Map<String, String> exports, AttributeScope scope) {
    String workdir = "^(#SBATCH\\s+)--workdir\\b";
    if (has(lines, workdir)) {
      lines.replaceAll(line -> line.replaceFirst(workdir, "$1--chdir"));
      note("slurm-chdir", "sbatch no longer knows --workdir, so --chdir is written.");
    }
    if (lines.removeIf(Pattern.compile("^#SBATCH\\s+--(checkpoint|immediate)\\b").asPredicate())) {
      note(
          "slurm-removed-options",
          "--checkpoint, --checkpoint-dir and --immediate are left out, since sbatch no longer knows them.");
    }
    if (!has(lines, "^#SBATCH\\s+(--ntasks[= ]|-n)") && has(lines, "^[^#].*--ntasks=")) {
      direct(lines, "#SBATCH --ntasks=" + request.placement().ranks());
      note(
          "slurm-ntasks",
          "The number of tasks is given to sbatch as well as to srun, or only one CPU would be allocated.");
      if (request.spread()
          && !has(lines, "^#SBATCH\\s+(--nodes|-N)")
          && request.placement().perHost() == 0
          && scope.value("srun.ntasks_per_node").isEmpty()) {
        direct(lines, "#SBATCH --nodes=1-" + request.placement().ranks());
      }
    }
    if (!has(lines, "^#SBATCH\\s+--ntasks-per-node")
        && !scope.value("srun.ntasks_per_node").isEmpty()) {
      direct(
          lines,
          MarkedText.line(
              "#SBATCH --ntasks-per-node="
                  + MarkedText.literal(scope.value("srun.ntasks_per_node"))));
    }
    if (has(lines, "^(?!#).*\\bsrun\\b") && !has(lines, "--mpi=|SLURM_MPI_TYPE")) {
      processManager(exports);
    }
    if (!has(lines, "^#SBATCH\\s+(--error|-e)")) {
      scope.set("stderr_remote_path", null);
      note(
          "slurm-output",
          "Both streams are read from the output file, since Slurm writes no error file unless asked.");
    }
  }

  private void processManager(Map<String, String> exports) {
    String type = PlacementWriter.processManager(request.mpi(), "");
    if (!type.isEmpty() && exports.putIfAbsent("SLURM_MPI_TYPE", type) == null) {
      note(
          "slurm-mpi",
          "SLURM_MPI_TYPE is set to "
              + type
              + ", since a plain srun may start every rank as a world of its own.");
    }
  }

  private void gridEngine(List<String> lines, Map<String, String> exports) {
    if (!has(lines, "^#\\$\\s+-c?wd\\b")) {
      direct(lines, MarkedText.line("#$ -wd " + MarkedText.literal(request.folder())));
      note("gridengine-folder", "-wd is added, or the output would land in the home folder.");
    }
    if (lines.contains("cd $SCRATCH") && !exports.containsKey("SCRATCH")) {
      // A folder of its own, because the script copies the program into it.
      String scratch = MarkedText.quote(request.folder() + "/scratch");
      lines.add(
          lines.indexOf("cd $SCRATCH"),
          "SCRATCH=" + scratch + "; mkdir -p \"$SCRATCH\"; PATH=$PATH:$SCRATCH");
      note(
          "gridengine-scratch",
          "SCRATCH is set to a folder inside the job's, where the copied program is found by name.");
    }
    if (!has(lines, "^#\\$\\s+-pe\\s+\\S")
        && request.placement().ranks() > 1
        && definition.rankAttribute().endsWith(".pe")) {
      lines.removeIf(line -> line.strip().equals("#$ -pe"));
      direct(lines, "#$ -pe * " + request.placement().ranks());
      note(
          "gridengine-slots",
          "No parallel environment was named, so any is asked for, with a slot for each rank.");
    }
    lines.removeIf(line -> line.strip().equals("#$ -pe"));
  }

  String input(String input) {
    String repaired = WRAPPER.matcher(input).replaceAll("");
    if (!repaired.equals(input)) {
      noteWrapper();
    }
    // The shell of an interactive allocation would otherwise stay until the wall time is over.
    return repaired.isEmpty() ? "" : repaired + "exit\n";
  }

  private void noteWrapper() {
    note("perl-wrapper", "The command runs directly, without PTP's Perl wrapper.");
  }

  void command(List<String> words, Map<String, String> exports, AttributeScope scope) {
    String wrapper = words.size() > 2 && words.get(0).equals("perl") ? words.get(1) : "";
    if (wrapper.matches("(?s).*/rms/\\w+/(start_job|run_lsf_app)\\.pl")) {
      words.subList(0, 2).clear();
      noteWrapper();
      if (wrapper.endsWith("run_lsf_app.pl")) {
        words.add(0, "bsub");
      }
    }
    if (words.isEmpty() || definition.isBatch()) {
      return;
    }
    if (words.get(0).matches("(.*/)?srun")
        && words.stream().noneMatch(word -> word.startsWith("--mpi"))) {
      processManager(exports);
    }
    if (!words.get(0).matches("(.*/)?mpi(run|exec)(\\.\\w+)?")) {
      return;
    }
    if (words.get(0).matches("mpirun|mpiexec")
        && !request.launcher().isEmpty()
        && !words.get(0).equals(request.launcher())) {
      note(
          "mpi-launcher",
          request.launcher()
              + " replaces "
              + words.get(0)
              + ", which may belong to another MPI library than the program.");
      words.set(0, request.launcher());
    }
    if (request.mpi() == MpiKind.OPEN_MPI
        || request.mpi() == MpiKind.UNKNOWN && wrapper.contains("/OPENMPI/")) {
      openMpi(words);
    } else {
      mpich(words, scope);
    }
  }

  private void openMpi(List<String> words) {
    for (String unit : List.of("node", "slot")) {
      int at = words.indexOf("-by" + unit);
      if (at >= 0) {
        words.set(at, unit);
        words.add(at, "--map-by");
        note("openmpi-map-by", "--map-by replaces the deprecated -bynode and -byslot.");
      }
    }
    if (request.placement().perHost() > 0 && !words.contains("--map-by")) {
      words.addAll(1, List.of("--map-by", "ppr:" + request.placement().perHost() + ":node"));
    }
    int hosts = words.indexOf("--host") + 1;
    if (hosts > 0 && hosts < words.size() && !words.get(hosts).contains(":")) {
      String[] names = words.get(hosts).split(",");
      int slots =
          Math.max(
              request.placement().perHost(),
              (request.placement().ranks() - 1) / Math.max(1, names.length) + 1);
      words.set(
          hosts,
          Arrays.stream(names).map(name -> name + ":" + slots).collect(Collectors.joining(",")));
      note(
          "openmpi-slots",
          "Each listed host is given its number of slots, since Open MPI now assumes one.");
    }
    if (request.oversubscribes()
        && words.stream().noneMatch(word -> word.matches("--?(no)?oversubscribe"))) {
      words.add(1, "--oversubscribe");
      note(
          "openmpi-oversubscribe",
          "--oversubscribe allows more ranks than cores, as Open MPI once did by default.");
    }
  }

  private void mpich(List<String> words, AttributeScope scope) {
    Map<String, String> options =
        new TreeMap<>(
            Map.of(
                "-hosts",
                scope.value("host_list"),
                "-f",
                scope.value("host_file"),
                "-ppn",
                request.placement().perHost() > 0
                    ? String.valueOf(request.placement().perHost())
                    : ""));
    options.forEach(
        (option, value) -> {
          if (!value.isEmpty() && !words.contains(option) && !words.contains(value)
              || option.equals("-ppn") && !value.isEmpty() && !words.contains(option)) {
            words.addAll(1, List.of(option, value));
            note(
                "mpich-hosts",
                "The hosts and the ranks per host are passed to mpiexec, which the definition omits.");
          }
        });
  }
}
