package org.rankline.launch.toolchain;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.rankline.core.Progress;
import org.rankline.launch.connection.Prompter;
import org.rankline.launch.definition.request.MpiKind;
import org.rankline.launch.job.Program;
import org.rankline.launch.job.Site;
import org.rankline.launch.job.Target;

/**
 * The Java and the MPI of a target, as its set-up lines leave them.
 *
 * @param demanded the MPI that the definition is written for, or unknown if it takes any
 * @param system operating system and processor, as {@code Linux-x86_64}
 * @param cores of the machine that answered, which under a scheduler runs no rank; 0 if not known
 * @param slots how many ranks Open MPI places without oversubscribing; 0 if not known
 * @param oldJava a Java that was passed over for its age
 * @param mpiJar Open MPI's Java bindings, or empty
 */
public record Toolchain(
    ToolOverrides overrides,
    MpiKind demanded,
    String system,
    int cores,
    int slots,
    Optional<Java> java,
    Optional<Java> oldJava,
    MpiKind mpi,
    Optional<Launcher> launcher,
    Optional<Compiler> compiler,
    String mpiJar) {

  /** A java program. */
  public record Java(String path, String version) {}

  /** An {@code mpirun}; for Open MPI, with its library folder and its bindings or nothing. */
  public record Launcher(
      String command, MpiKind kind, String version, String libraries, String mpiJar) {}

  /** An {@code mpicc}. Its identity holds its real path and the flags that it adds. */
  public record Compiler(List<String> words, MpiKind kind, String version, String identity) {}

  /** Finds what is there, in one round trip. What is missing shows in the findings. */
  public static Toolchain probe(Site site, ToolOverrides overrides, Progress progress)
      throws IOException {
    return Probe.run(site, overrides, progress);
  }

  /** Connects and says, of each thing that a launch needs, whether it is there. Changes nothing. */
  public static List<Finding> check(
      Target target,
      ToolOverrides overrides,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress) {
    return check(target, overrides, TargetCheck::forJava, environment, prompter, progress);
  }

  /** The same for another kind of program: the connection, the scheduler, then what it needs. */
  public static List<Finding> check(
      Target target,
      ToolOverrides overrides,
      Function<Toolchain, List<Finding>> needs,
      Map<String, String> environment,
      Prompter prompter,
      Progress progress) {
    return TargetCheck.run(target, overrides, needs, environment, prompter, progress);
  }

  /** The MPI that a target's definition is written for, or unknown if it takes any. */
  public static MpiKind demandedBy(Target target) {
    return Probe.demandedBy(target.definition());
  }

  /** Such as {@code Open MPI 4.1.4}. */
  public String mpiName() {
    String version =
        compiler.map(Compiler::version).or(() -> launcher.map(Launcher::version)).orElse("");
    return (title(mpi) + " " + version).strip();
  }

  /** The command that starts this MPI's ranks, or nothing where only the scheduler does. */
  public String launcherCommand() {
    return launcher.map(Launcher::command).orElse("");
  }

  /** A program that this MPI starts. */
  public Program program(List<String> words, Map<String, String> environment) {
    return new Program(words, environment, mpi, launcherCommand(), slots, false);
  }

  /** Whether there is a Java for the ranks. */
  public Finding javaFinding() {
    if (java.isPresent()) {
      return Finding.present("Java", "Java " + java.get().version() + " at " + java.get().path());
    }
    String nowhere =
        "Java was not found" + (overrides.java().isEmpty() ? "." : " at " + overrides.java() + ".");
    return Finding.missing(
        "Java",
        oldJava
            .map(old -> old.path() + " is Java " + old.version() + ", which is too old.")
            .orElse(nowhere),
        "Load Java 11 or later in a set-up line, or name its java program (--java)."
            + (JavaRuntime.canCopy(this)
                ? " Or let Rankline copy a small runtime there, which a launch offers (--copy-java)."
                : ""));
  }

  /** Whether there is an MPI that the definition can start. */
  public Finding mpiFinding() {
    if (compiler.isPresent() && compiler.get().kind() != mpi) {
      return Finding.missing(
          "MPI",
          overrides.mpicc()
              + " belongs to "
              + title(compiler.get().kind())
              + ", but the launch is for "
              + title(mpi)
              + ".",
          "Choose the resource manager (--target) and the mpicc of one MPI.");
    }
    if (launcher.isPresent()) {
      return Finding.present("MPI", mpiName() + ", started by " + launcherCommand());
    }
    if (demanded == MpiKind.UNKNOWN && compiler.isPresent()) {
      return Finding.present("MPI", mpiName() + ", started by the scheduler");
    }
    return Finding.missing(
        "MPI",
        "No mpirun or mpiexec of " + title(mpi) + " is on the PATH.",
        "Install "
            + (mpi == MpiKind.MPICH
                ? "MPICH (on Debian or Ubuntu: sudo apt install mpich libmpich-dev)"
                : "Open MPI (on Debian or Ubuntu: sudo apt install openmpi-bin libopenmpi-dev)")
            + ", load its module in a set-up line, or choose the resource manager of another MPI (--target).");
  }

  /** Whether Open MPI's own Java bindings are there. */
  public Finding bindingsFinding() {
    if (!mpiJar.isEmpty()) {
      return Finding.present("Bindings", "Open MPI's Java bindings, at " + mpiJar);
    }
    if (mpi != MpiKind.OPEN_MPI) {
      return Finding.missing(
          "Bindings", mpiName() + " has no Java bindings.", "Use the native transport.");
    }
    if (!overrides.mpiJar().isEmpty()) {
      return Finding.missing(
          "Bindings",
          overrides.mpiJar() + ": no such file.",
          "Name the mpi.jar of " + mpiName() + ", or name none to have it looked for.");
    }
    return Finding.missing(
        "Bindings",
        mpiName() + " has no mpi.jar.",
        "Use the native transport, name your mpi.jar (--mpi-jar), or configure Open MPI with --enable-mpi-java.");
  }

  /** Whether C code can be built against this MPI. */
  public Finding compilerFinding() {
    if (compiler.isPresent()) {
      return Finding.present("Compiler", String.join(" ", compiler.get().words()));
    }
    return Finding.missing(
        "Compiler",
        overrides.mpicc().isEmpty()
            ? "No working mpicc of " + title(mpi) + " is on the PATH."
            : overrides.mpicc() + " was not found, or does not find mpi.h.",
        "Install the MPI's development package and a C compiler, load their modules in a set-up line, or name the MPI's C compiler (--mpicc).");
  }

  private static String title(MpiKind kind) {
    return switch (kind) {
      case OPEN_MPI -> "Open MPI";
      case MPICH -> "MPICH";
      case UNKNOWN -> "MPI";
    };
  }
}
