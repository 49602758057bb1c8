package org.rankline.launch.toolchain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.rankline.core.Failures;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.job.LaunchCheck;
import org.rankline.launch.job.Preview;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;

/** "Check target": a finding each for connection, scheduler, Java, MPI and bindings. */
final class TargetCheck {
  private TargetCheck() {}

  static List<Finding> run(
      Target target,
      ToolOverrides overrides,
      Function<Toolchain, List<Finding>> needs,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress) {
    try (Site site = Site.open(target, environment, prompter, progress)) {
      Toolchain tools = Toolchain.probe(site, overrides, progress);
      String place = site.connection().isLocal() ? "This machine" : site.connection().name();
      List<Finding> findings = new ArrayList<>();
      findings.add(
          Finding.present(
              "Connection", place + ", as " + site.connection().user() + ", " + tools.system()));
      findings.add(scheduler(site, tools, progress));
      findings.addAll(needs.apply(tools));
      return findings;
    } catch (IOException e) {
      return List.of(
          Finding.missing(
              "Connection",
              Failures.describe(e),
              (target.sshHost().isEmpty()
                      ? "Check"
                      : "Try \"ssh " + target.sshHost() + "\" in a terminal, and check")
                  + " the set-up lines and the working folder."));
    }
  }

  static List<Finding> forJava(Toolchain tools) {
    return List.of(tools.javaFinding(), tools.mpiFinding(), bindings(tools));
  }

  private static Finding scheduler(Site site, Toolchain tools, Progress progress) {
    String name = site.target().definition().name();
    try {
      Program program = tools.program(List.of("true"), Map.of());
      String command = Preview.of(site.target(), program).command().split(" ")[0];
      if (site.run("command -v " + command, progress).status() != 0) {
        return Finding.missing(
            "Scheduler",
            name + " needs " + command + ", which is not on the PATH.",
            "Connect to a login node that has it (--ssh), load it in a set-up line, or choose another resource manager (--target).");
      }
      return LaunchCheck.objection(site, program, progress)
          .map(why -> Finding.missing("Scheduler", why, "Correct the settings of " + name + "."))
          .orElse(Finding.present("Scheduler", name + ", through " + command));
    } catch (IOException | IllegalArgumentException e) {
      return Finding.missing(
          "Scheduler",
          Failures.describe(e),
          "Check the settings of " + name + ", and that it answers in a terminal on the target.");
    }
  }

  /** Java reaches MPI through the bindings or through a shim that mpicc builds: one is enough. */
  private static Finding bindings(Toolchain tools) {
    Finding bindings = tools.bindingsFinding();
    if (bindings.ok() || !tools.overrides().mpiJar().isEmpty()) {
      return bindings;
    }
    Finding compiler = tools.compilerFinding();
    return compiler.ok()
        ? Finding.present(
            "Bindings",
            bindings.detail() + " The native transport is built with " + compiler.detail())
        : Finding.missing(
            "Bindings", bindings.detail() + " " + compiler.detail(), compiler.advice());
  }
}
