package org.rankline.launch.definition.command;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.step.Step;
import org.rankline.launch.definition.xml.XmlElement;

/** How a scheduler names its cluster, describes a job, and says that it does not know one. */
public enum SchedulerDialect {
  SLURM("slurm", "Invalid job id specified", "(?m)^\\s*(WorkDir|Command)="),
  GRID_ENGINE("gridengine", "Following jobs do not exist", "(?m)^(sge_o_workdir|script_file):"),
  PBS("pbs", "Unknown Job Id|Job has finished", "(?m)^\\s*Output_Path = "),
  LSF("lsf", "Job <[^>]+> is not found", "C\\s*W\\s*D\\s+<"),
  /** A site's front end to one of the others, or a scheduler that Rankline does not know. */
  OTHER(
      "",
      "Invalid job id specified|Following jobs do not exist|Unknown Job Id|Job has finished|Job <[^>]+> is not found|no job status to report",
      "(?!)");

  /** The variables by which a scheduler's commands find their cluster. */
  public static final List<String> CLUSTER_VARIABLES =
      List.of(
          "SLURM_CONF",
          "SLURM_CONF_SERVER",
          "SLURM_CLUSTERS",
          "SGE_ROOT",
          "SGE_CELL",
          "SGE_QMASTER_PORT",
          "PBS_CONF_FILE",
          "PBS_SERVER",
          "PBS_DEFAULT",
          "LSF_ENVDIR");

  private final String shipped;
  private final Pattern unknownJob;
  private final Pattern paths;

  SchedulerDialect(String shipped, String unknownJob, String paths) {
    this.shipped = shipped;
    this.unknownJob = Pattern.compile(unknownJob);
    this.paths = Pattern.compile(paths);
  }

  /** By the script's directives or, where options stand in their place, the submit command. */
  public static SchedulerDialect of(Definition definition) {
    Optional<Scheduler> scheduler = Scheduler.of(definition);
    if (scheduler.isPresent()) {
      return valueOf(scheduler.get().name());
    }
    String submit =
        definition.submit().all("arg").stream().map(XmlElement::text).toList().toString();
    if (submit.contains("sbatch")) {
      return SLURM;
    }
    return submit.contains("bsub") ? LSF : OTHER;
  }

  /** The cluster or server that the submit command named beside the id, or empty. */
  public String cluster(String id, String submitOutput) {
    String separator =
        switch (this) {
          case SLURM -> "(?: on cluster |;)";
          case PBS -> "\\.";
          default -> "(?!)";
        };
    return Pattern.compile("(?m)(?:^|job )" + Pattern.quote(id) + separator + "(\\S+)\\s*$")
        .matcher(submitOutput)
        .results()
        .map(match -> match.group(1))
        .findFirst()
        .orElse("");
  }

  /** The id as commands need it. */
  public String qualified(String id, String cluster) {
    return this == PBS && !cluster.isEmpty() ? id + "." + cluster : id;
  }

  /** The variables that send a command to that cluster. */
  public Map<String, String> variables(String cluster) {
    return this == SLURM && !cluster.isEmpty() ? Map.of("SLURM_CLUSTERS", cluster) : Map.of();
  }

  /** Whether these are the scheduler's own words for a job that it does not have. */
  public boolean saysUnknownJob(String text) {
    return unknownJob.matcher(text).find();
  }

  /** Whether this describes a job with its paths, which tell whose it is. */
  public boolean showsPaths(String text) {
    return paths.matcher(text).find();
  }

  /**
   * The shipped definition's status command, which shows a job's paths.
   *
   * @param sibling another of the scheduler's programs, which tells the folder that they are in
   */
  public Optional<Step> statusStep(String id, String sibling) {
    if (this == OTHER) {
      return Optional.empty();
    }
    String bindir =
        sibling.matches(".*/(scancel|qdel|bkill)")
            ? sibling.substring(0, sibling.lastIndexOf('/') + 1)
            : "";
    return new LaunchCommands(Definitions.ours(shipped), Map.of("bindir", bindir)).statusStep(id);
  }
}
