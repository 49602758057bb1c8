package org.rankline.cli.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.rankline.cli.terminal.Usage;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.Definitions;
import org.rankline.launch.definition.command.LaunchCommands;
import org.rankline.launch.definition.request.Placement;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.ToolOverrides;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The flags that say where to run, and with which tools. */
public final class TargetOptions {
  private static final Pattern HOST_FILE =
      Pattern.compile("(?i).*(hosts|nodes|machines|file|\\.txt)");

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--target",
      paramLabel = "NAME",
      description =
          "What starts the job: openmpi (the default), mpich, slurm, slurm-interactive, pbs, lsf, gridengine, an imported one, or the FILE.xml of a PTP definition.")
  private String name = "openmpi";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description =
          "An attribute of the target, such as queue=debug or walltime=1:00:00. May be repeated.")
  private Map<String, String> attributes = new LinkedHashMap<>();

  @Option(
      names = "--hosts",
      paramLabel = "N|LIST",
      description = "How many hosts, or their names with commas.")
  private String hosts = "";

  @Option(names = "--per-host", paramLabel = "N", description = "Ranks on each host.")
  private @Nullable Integer perHost;

  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description = "Where the launcher or scheduler is, if not here.")
  private String ssh = "";

  @Option(names = "--ssh-config", paramLabel = "FILE", description = "In place of ~/.ssh/config.")
  private @Nullable Path sshConfig;

  @Option(
      names = "--setup",
      paramLabel = "LINE",
      description = "A shell line to run first, such as 'module load openmpi'. May be repeated.")
  private List<String> setup = new ArrayList<>();

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "An environment variable of the job. May be repeated.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = "--directory",
      paramLabel = "FOLDER",
      description = "The working folder on the target.")
  private String directory = "";

  @Option(
      names = "--java",
      paramLabel = "PATH",
      description = "The java program of the ranks, if it is not found.")
  private String java = "";

  @Option(
      names = "--mpi-jar",
      paramLabel = "PATH",
      description = "Open MPI's Java bindings, if they are not found.")
  private String mpiJar = "";

  @Option(
      names = "--mpicc",
      paramLabel = "CMD",
      description = "The MPI's C compiler, if it is not found.")
  private String mpicc = "";

  public Target target(int ranks, Map<String, String> environment) throws IOException {
    Usage.require(spec, perHost == null || perHost >= 1, "--per-host must be at least 1.");
    Usage.require(spec, sshConfig == null || !ssh.isBlank(), "--ssh-config needs --ssh HOST.");
    // The name of such a file would pass for that of a host.
    Usage.require(
        spec,
        !HOST_FILE.matcher(hosts).matches() || !new File(hosts).isFile(),
        "--hosts takes a count or names, not a file. For openmpi and mpich: --set hostfile=PATH");
    Definition definition = definition(environment);
    try {
      // Refuses an unknown attribute before anything is run.
      new LaunchCommands(definition, attributes);
      return new Target(
          definition,
          attributes,
          new Placement(ranks, hosts.strip(), perHost == null ? 0 : perHost),
          ssh.strip(),
          sshConfig == null ? "" : sshConfig.toAbsolutePath().toString(),
          setup,
          variables,
          path(directory));
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** Makes the caller's folder the working folder of a job on this machine that was given none. */
  public void startHere() {
    if (directory.isBlank() && ssh.isBlank()) {
      directory = Path.of("").toAbsolutePath().toString();
    }
  }

  public ToolOverrides overrides() {
    return new ToolOverrides(program(java), path(mpiJar), program(mpicc));
  }

  private Definition definition(Map<String, String> environment) throws IOException {
    String id = name.strip();
    if (id.toLowerCase(Locale.ROOT).endsWith(".xml") || id.contains("/")) {
      return Definition.load(Path.of(name));
    }
    Definitions definitions = new Definitions(environment);
    for (String known : definitions.ids()) {
      if (known.equalsIgnoreCase(id)) {
        return definitions.get(known);
      }
    }
    throw new ParameterException(
        spec.commandLine(),
        "There is no target \""
            + name
            + "\". Name a FILE.xml, or choose from: "
            + String.join(", ", definitions.ids())
            + ".");
  }

  /** A job does not start in the caller's folder, so a path on this machine is made absolute. */
  private String path(String text) {
    return text.isBlank() || !ssh.isBlank()
        ? text
        : Path.of(text.strip()).toAbsolutePath().toString();
  }

  private String program(String text) {
    return text.strip().split("\\s")[0].contains("/") ? path(text) : text;
  }
}
