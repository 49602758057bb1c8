package org.rankline.launch.toolchain;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Output;
import org.rankline.launch.connection.Shell;
import org.rankline.launch.definition.Definition;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;
import org.rankline.launch.toolchain.Toolchain.Compiler;
import org.rankline.launch.toolchain.Toolchain.Java;
import org.rankline.launch.toolchain.Toolchain.Launcher;

/** Asks a target for all its tools in one script, and picks those that belong together. */
final class Probe {
  private static final String MARK = "@probe\t";

  private final List<List<String>> answers;

  private Probe(String output) {
    answers =
        output
            .lines()
            .filter(line -> line.startsWith(MARK))
            .map(line -> List.of(line.substring(MARK.length()).split("\t", -1)))
            .toList();
  }

  static Toolchain run(Site site, ToolOverrides overrides, Progress progress) throws IOException {
    progress.report("Looking for Java and MPI", 0);
    Output output = site.run(script(site, overrides), progress);
    Probe probe = new Probe(output.out());
    if (probe.all("system").isEmpty()) {
      throw new IOException(
          "The set-up lines ended the shell with status "
              + output.status()
              + ". "
              + output.err().strip());
    }
    return probe.choose(overrides, site.target());
  }

  /** The MPI whose launcher a definition is written for. The language has no field that says so. */
  static MpiKind demandedBy(Definition definition) {
    String name = definition.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    if (name.contains("mpich")) {
      return MpiKind.MPICH;
    }
    return name.contains("openmpi") ? MpiKind.OPEN_MPI : MpiKind.UNKNOWN;
  }

  private static String script(Site site, ToolOverrides overrides) throws IOException {
    List<String> lines = new ArrayList<>();
    try (InputStream in = Probe.class.getResourceAsStream("probe.sh")) {
      lines.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
    lines.add("java_at " + String.join(" || java_at ", javas(site, overrides)));
    if (overrides.mpicc().isEmpty()) {
      lines.add("compiler_at mpicc; compiler_at mpicc.openmpi; compiler_at mpicc.mpich");
      lines.add("system_compiler");
    } else {
      // A command may be one path with blanks in it, or a program and its options.
      String whole = Shell.quote(overrides.mpicc());
      List<String> words = List.of(overrides.mpicc().split("\\s+"));
      lines.add(
          "if command -v "
              + whole
              + " >/dev/null; then set -- "
              + whole
              + "; else set -- "
              + Shell.join(words)
              + "; fi");
      lines.add("compiler_at \"$@\"");
      lines.add("case $1 in */*) launcher_at \"${1%/*}/mpiexec\" ;; esac");
    }
    lines.add("launcher_at " + Shell.quote(namedLauncher(site.target())));
    lines.add(
        "for name in mpirun mpiexec mpirun.openmpi mpiexec.mpich; do launcher_at $name; done");
    lines.add("if command -v srun >/dev/null; then tell srun; fi");
    Map<String, String> attributes = site.target().attributes();
    String hostFile = attributes.getOrDefault("hostfile", attributes.getOrDefault("hostFile", ""));
    lines.add("count_slots " + Shell.quote(hostFile) + " " + site.target().placement().perHost());
    if (!overrides.mpiJar().isEmpty()) {
      lines.add("if [ -f " + Shell.quote(overrides.mpiJar()) + " ]; then tell named-jar; fi");
    }
    return String.join("\n", lines) + "\n";
  }

  /** Where to look, in order, as words of the shell. */
  private static List<String> javas(Site site, ToolOverrides overrides) throws IOException {
    if (!overrides.java().isEmpty()) {
      return List.of(Shell.quote(overrides.java()));
    }
    List<String> javas = new ArrayList<>(List.of("java", "\"${JAVA_HOME:+$JAVA_HOME/bin/}java\""));
    javas.add(Shell.quote(site.cacheFolder()) + "/java/\"$(uname -s)-$(uname -m)\"/java");
    if (site.connection().isLocal()) {
      String own = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      javas.add(site.target().setup().isEmpty() ? 0 : 2, Shell.quote(own));
    }
    return javas;
  }

  private Toolchain choose(ToolOverrides overrides, Target target) {
    MpiKind demanded = demandedBy(target.definition());
    List<Launcher> launchers =
        all("launcher").stream()
            .map(
                f ->
                    new Launcher(f.get(1), MpiKind.valueOf(f.get(2)), f.get(3), f.get(4), f.get(5)))
            .toList();
    List<Compiler> compilers =
        all("compiler").stream()
            .filter(f -> f.get(1).matches("OPEN_MPI|MPICH|UNKNOWN"))
            .map(
                f ->
                    new Compiler(
                        f.subList(4, f.size()), MpiKind.valueOf(f.get(1)), f.get(2), f.get(3)))
            .toList();
    MpiKind kind = kind(overrides, demanded, launchers, compilers);
    Optional<Compiler> first = compilers.stream().filter(c -> c.kind() == kind).findFirst();
    // Of two installations of one MPI, the launcher of the compiler's version comes first.
    String version = first.map(Compiler::version).orElse("");
    Optional<Launcher> launcher =
        launchers.stream()
            .filter(l -> l.kind() == kind)
            .min(Comparator.comparing(l -> !l.version().startsWith(version)));
    String jar = launcher.map(Launcher::mpiJar).orElse("");
    if (!overrides.mpiJar().isEmpty()) {
      jar = all("named-jar").isEmpty() ? "" : overrides.mpiJar();
    }
    List<String> system = all("system").get(0);
    return new Toolchain(
        overrides,
        demanded,
        system.get(1),
        count(system.get(2)),
        all("slots").stream().mapToInt(fields -> count(fields.get(1))).findFirst().orElse(0),
        java("java"),
        java("old-java"),
        kind,
        starter(target, kind, launcher),
        overrides.mpicc().isEmpty() ? first : compilers.stream().findFirst(),
        kind == MpiKind.OPEN_MPI ? jar : "");
  }

  private static int count(String text) {
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
  }

  private static String namedLauncher(Target target) {
    return target.attributes().getOrDefault(Definition.LAUNCHER, "").strip();
  }

  /** The launcher that the user named, or else the MPI's own, or else Slurm's. */
  private Optional<Launcher> starter(Target target, MpiKind kind, Optional<Launcher> own) {
    String command = namedLauncher(target);
    if (command.isEmpty()
        && own.isEmpty()
        && target.definition().isSlurm()
        && !all("srun").isEmpty()) {
      command = "srun";
    }
    Launcher facts = own.orElse(new Launcher("", kind, "", "", ""));
    return command.isEmpty() || kind == MpiKind.UNKNOWN
        ? own
        : Optional.of(
            new Launcher(command, kind, facts.version(), facts.libraries(), facts.mpiJar()));
  }

  private static MpiKind kind(
      ToolOverrides overrides,
      MpiKind demanded,
      List<Launcher> launchers,
      List<Compiler> compilers) {
    if (demanded != MpiKind.UNKNOWN) {
      return demanded;
    }
    if (!overrides.mpiJar().isEmpty() && overrides.mpicc().isEmpty()) {
      return MpiKind.OPEN_MPI;
    }
    if (!compilers.isEmpty()) {
      return compilers.get(0).kind();
    }
    return launchers.isEmpty() ? MpiKind.UNKNOWN : launchers.get(0).kind();
  }

  private Optional<Java> java(String key) {
    return all(key).stream().findFirst().map(f -> new Java(f.get(1), f.get(2)));
  }

  private List<List<String>> all(String key) {
    return answers.stream().filter(fields -> fields.get(0).equals(key)).toList();
  }
}
