package org.rankline.cli.launch;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.rankline.cli.terminal.Terminal;
import org.rankline.launch.toolchain.Finding;
import org.rankline.launch.toolchain.Toolchain;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rankline check}. */
@Command(
    customSynopsis = "rankline check [OPTION...]",
    description = {
      "Says whether a launch has all that it needs, and what to do if not.",
      "Exits with 1 if something is missing. Submits nothing."
    },
    footer = {
      "  # This machine",
      "  rankline check",
      "  # A cluster behind its login node",
      "  rankline check --target slurm --ssh login --setup 'module load openmpi'"
    })
public final class CheckCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = {"-n", "--ranks"},
      paramLabel = "RANKS",
      description = "The ranks of the launch (default: ${DEFAULT-VALUE}).")
  private int ranks = 2;

  @Mixin private TargetOptions where;

  public CheckCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException {
    List<Finding> findings =
        Toolchain.check(
            where.target(ranks, terminal.environment()),
            where.overrides(),
            terminal.environment(),
            new TerminalPrompter(terminal),
            terminal.progress());
    for (Finding finding : findings) {
      terminal
          .out()
          .printf(
              "%-8s %-11s %s%n",
              finding.ok() ? "ok" : "MISSING", finding.subject(), finding.detail());
      if (!finding.advice().isEmpty()) {
        terminal.out().printf("%20s %s%n", "", finding.advice());
      }
    }
    return findings.stream().allMatch(Finding::ok) ? 0 : 1;
  }
}
